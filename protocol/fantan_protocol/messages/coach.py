"""The coach: reviews of finished hands, lessons, and trying a position again.

A figure is in the game's unit, and more is better: chips won, or minus points.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from fantan_protocol.fields import Card, doc
from fantan_protocol.messages.base import Reply, Request
from fantan_protocol.messages.board import Board
from fantan_protocol.messages.record import Record

LESSON, RETRY = "lesson", "retry"
FIRST_LESSON = "sevens"
GAMES_WITH_LESSONS = (FIRST_LESSON, "bank")

Figure = Annotated[float, Meta(ge=-1e15, le=1e15)]
Count = Annotated[int, Meta(ge=0, le=2**31)]
Index = Annotated[int, Meta(ge=0), doc("The move's place in the record's `moves`, from 0.")]
HandNumber = Annotated[int | None, doc("Which of the match's hands, from 1; by default, the last.")]
WhichMatch = Annotated[str | None, doc("By default, your table's, or else your last.")]
OwnRecord = Annotated[Record | None, doc("A hand of your own, in place of one of a match.")]
WhichSeat = Annotated[int | None, doc("By default, the one that has your name.")]


class Parts(Struct, frozen=True):
    """A result in three parts, which add up to it."""

    deal: Annotated[Figure, doc("The seat's par: what ordinary players make of its cards.")]
    play: Annotated[Figure, doc("The sum of the decisions' `gain`.")]
    rest: Annotated[Figure, doc("Chance, and how the others played.")]


class Habit(Struct, frozen=True):
    """The mistakes of one kind. `hand` and `index` lead to the worst, which is a `Mistake`."""

    kind: Annotated[str, doc("A name, such as `far_cards`. More may be added.")]
    loss: Annotated[Figure, doc("What they cost in all.")]
    times: Annotated[Count, doc("How many of the tally's mistakes they are.")]
    hand: Annotated[Count, doc("Which of the tally's hands has the worst, from 1.")]
    index: Index
    worst: Annotated[Figure, doc("What that one cost.")]


class Tally(Struct, frozen=True):
    """One or more hands. Luck and skill add up to the result, and so do the `parts`."""

    hands: Annotated[Count, doc("How many hands.")]
    unit: Annotated[str, doc("`chips` or `points`.")]
    luck: Annotated[Figure, doc("The part of the result that the choices do not explain.")]
    skill: Annotated[Figure, doc("Minus the sum of the losses.")]
    mistakes: Annotated[Count, doc("How many choices were mistakes.")]
    sentence: Annotated[str, doc("All this in words.")] = ""
    points_won: Annotated[bool, doc("The points are won, and are no penalty.")] = False
    parts: Annotated[Parts | None, doc("Null if the request's `so_far` had none.")] = None
    good_moves: Annotated[Count, doc("How many choices were good moves.")] = 0
    habits: Annotated[list[Habit], doc("The costliest first.")] = []
    advice: Annotated[str, doc("The costliest habit in words, if there is any.")] = ""


class ReviewHand(Request):
    """Anyone: judge one seat's choices in a finished hand of cards. Reply: `hand_review`."""

    hand_number: HandNumber = None
    match: WhichMatch = None
    record: OwnRecord = None
    seat: WhichSeat = None
    so_far: Annotated[Tally | None, doc("That of the review before, to sum up a match.")] = None


class TryAgain(Request):
    """From the lobby: play on from before a move, at a practice table. Reply: `ok`."""

    index: Index
    hand_number: HandNumber = None
    match: WhichMatch = None
    record: OwnRecord = None
    best: Annotated[str | None, Meta(description="The coach's move, to compare yours with.")] = None


class Learn(Request):
    """From the lobby: a guided hand, at a practice table. Reply: `ok`."""

    game: Annotated[str, doc("One with `about.has_lesson`.")] = FIRST_LESSON


class Decision(Struct, frozen=True):
    """A turn with more than one legal move."""

    index: Index
    played: Annotated[str, doc("The move made.")]
    best: Annotated[str, doc("The coach's; the same, if none was clearly better.")]
    loss: Annotated[float, Meta(ge=0), doc("Its expected cost, less any that was charged before.")]
    is_mistake: Annotated[bool, doc("The loss is large enough to matter.")]
    text: Annotated[str, doc("All this in a line.")]
    gain: Annotated[float, doc("How much better it is than an ordinary player's move.")] = 0.0
    is_good: Annotated[bool, doc("The gain matters, and no move was much better.")] = False


class GoodMove(Struct, frozen=True):
    """A move that beat an ordinary player's."""

    index: Index
    title: Annotated[str, doc("When it was and what it gained, in a short line.")]
    text: Annotated[str, doc("What was played, in place of what, and why it was good.")]


class Mistake(Struct, frozen=True):
    """A moment that mattered."""

    index: Index
    title: Annotated[str, doc("When it was and what it cost, in a short line.")]
    text: Annotated[str, doc("What was played, what was better, and why.")]
    board: Annotated[Board, doc("As the seat saw it, before the move.")]
    played_card: Annotated[Card | None, doc("The card that was used; null for a pass.")]
    best_card: Annotated[Card | None, doc("The card of the coach's move; null for a pass.")]
    try_again: Annotated[dict[str, Any], doc("That request, ready to be sent as it is.")]


class Expectation(Struct, frozen=True):
    """A point of a hand's chart. A mistake repeated in one position has only one."""

    index: Annotated[int, Meta(ge=0), doc("How many moves had been made.")]
    value: Annotated[float, doc("The result that the seat could expect; at the end, the result.")]
    is_mistake: Annotated[bool, doc("It then made a mistake.")] = False


class HandReview(Reply):
    """The answer to `review_hand`. Later requests may be answered before it."""

    title: Annotated[str, doc("Which hand and whose, as a heading.")]
    seat: Annotated[int, doc("The seat judged.")]
    tally: Annotated[Tally, doc("This hand, summed up.")]
    so_far: Annotated[Tally, doc("The same, added to the request's.")]
    decisions: Annotated[list[Decision], doc("In order of play.")]
    mistakes: Annotated[list[Mistake], doc("The costliest first.")]
    chart: Annotated[
        list[Expectation], Meta(min_length=1), doc("At most of its turns, and the end.")
    ]
    chart_title: Annotated[str, doc("What the chart shows.")]
    notes: Annotated[list[str], doc("What else to say: that a stand-in played, say.")] = []
    hands: Annotated[int, doc("How many of the match's hands are finished; 0 for a `record`.")] = 0
    good_moves: Annotated[list[GoodMove], doc("The best few, the best first.")] = []


class Practice(Struct, frozen=True):
    """What a practice table is for. It is unlisted, and nothing played at it counts or is kept."""

    kind: Annotated[str, doc("`lesson` or `retry`.")]
    index: Annotated[int, doc("How many moves were made before you took over.")] = 0
    played: Annotated[str | None, doc("In a retry, the move that came next the first time.")] = None
    best: Annotated[str | None, doc("In a retry, the coach's move.")] = None
    result: Annotated[int, doc("In a retry, the seat's result the first time.")] = 0
