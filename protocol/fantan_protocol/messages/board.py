"""What a client that asks for `boards` is given to draw, so that it needs no rules and no reducer.

Nothing here points into anything else by number, so a board cannot contradict itself.
"""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from fantan_protocol.fields import Card, Pattern, doc
from fantan_protocol.messages.record import Bet, Odds

Name = Annotated[str, doc("The player's name.")]
# Far above what any game needs. A client draws a sign for each.
Few = Annotated[int, Meta(ge=0, le=1000)]
Headline = Annotated[str, doc("The outcome in a line.")]
# New values for parts of a board, by their paths: `seats.2.count`. See `changes.py`.
Changes = dict[str, Any]


class Line(Struct, frozen=True):
    """A line for the log. Anyone at the table may read its text."""

    text: Annotated[str, doc("What happened, with cards named as in `10♥` or `11 of cups`.")]
    style: Annotated[str, doc("Empty for a move; `heading`; or `aim`, as a match begins.")] = ""
    card: Annotated[Card | None, doc("A card that the text keeps back, if you saw it.")] = None


class SeatBoard(Struct, frozen=True):
    """One seat."""

    name: Name
    total: Annotated[int, doc("The stack, or the points.")]
    role: Annotated[str, doc("`dealer`, `banker`, or empty.")]
    to_move: Annotated[bool, doc("The table is waiting for it.")]
    is_out: Annotated[bool, doc("It is out of the match, or has been put out of this hand.")]
    doing: Annotated[
        list[str], Meta(min_length=1), doc("Its last move or its bets in words, longest first.")
    ]
    count: Annotated[int | None, doc("The cards that it holds; null in the bank game.")] = None
    cards: Annotated[list[Card] | None, doc("Those cards, if they are yours or lie open.")] = None
    face_down: Annotated[int, doc("The cards that it has laid face down.")] = 0
    face_down_cards: Annotated[list[Card], doc("Those of them that you may see.")] = []
    passes_left: Annotated[Few | None, doc("Null unless the game counts passes.")] = None
    bets: Annotated[list[Bet], doc("Its bets in the bank game.")] = []
    has_joker: Annotated[bool, doc("Everyone saw it take the joker, which it still holds.")] = False


class CardBoard(Struct, frozen=True):
    """The middle of a card table, and your hand."""

    rows: Annotated[list[list[Card]], doc("Every card's place, row by row and left to right.")]
    laid: Annotated[list[Card], doc("The cards on the table, in the order laid.")]
    fits: Annotated[list[Card], doc("What may come next; none when any card may be led.")]
    stranded: Annotated[list[Card], doc("Laid cards that the run has not reached.")]
    last_card: Annotated[Card | None, doc("The card last played.")]
    hand: Annotated[list[Card], doc("Your cards, sorted; empty for a watcher.")]
    received: Annotated[
        Card | None, doc("A card that you have just drawn, or were given since your last move.")
    ]
    free_passes: Annotated[Few | None, doc("Each seat's passes at the deal, if they are counted.")]
    pattern: Pattern = "french"
    stock: Annotated[Few | None, doc("The cards left in the stock; null without one.")] = None


class BankBoard(Struct, frozen=True):
    """The square of the bank game."""

    numbers: Annotated[list[int], Meta(min_length=1), doc("The numbers to bet on.")]
    odds: Annotated[list[Odds], Meta(min_length=1), doc("The kinds of bet on offer.")]
    recent: Annotated[list[int], doc("The last winning numbers, oldest first.")]
    heap: Annotated[Few | None, doc("The beans; null until the bowl is lifted.")]
    number: Annotated[Few | None, doc("The winning number, likewise.")]
    outcome: Annotated[list[str], doc("Once paid: how you did in all, and then bet by bet.")]
    titles: Annotated[dict[str, str], doc("What to call each of `odds`, by its `kind`.")] = {}

    def title_of(self, odds: Odds) -> str:
        return self.titles.get(odds.kind, odds.kind)


class AccountRow(Struct, frozen=True):
    """One seat's part in a hand's payments."""

    name: Name
    won: Annotated[bool, doc("It won the hand.")]
    cards: Annotated[list[Card], doc("The cards that count against it.")]
    figures: Annotated[list[int], doc("By column: changes with their signs, and last the total.")]


class Account(Struct, frozen=True):
    """Who paid what for a hand."""

    headline: Headline
    cards_title: Annotated[str, doc("A heading for `cards`; empty in the bank game.")]
    columns: Annotated[list[str], Meta(min_length=2), doc("The headings of `figures`.")]
    rows: Annotated[list[AccountRow], Meta(min_length=1), doc("By seat.")]

    def __post_init__(self) -> None:
        if any(len(row.figures) != len(self.columns) for row in self.rows):
            raise ValueError("a row's figures do not match the columns")


class Standing(Struct, frozen=True):
    """One seat's finish in a match."""

    place: Annotated[int, doc("From 1. Ties share one, and whoever gave up comes last.")]
    name: Name
    won: Annotated[bool, doc("It won the match, alone or shared.")]
    total: Annotated[int, doc("Its final stack, or points.")]
    course: Annotated[list[int], Meta(min_length=1), doc("Its total from hand to hand.")]
    note: Annotated[str, doc("What else to say of it: that a stand-in played, say.")] = ""


class Standings(Struct, frozen=True):
    """How a match came out."""

    headline: Headline
    hands: Annotated[int, doc("The number of hands played.")]
    rows: Annotated[list[Standing], Meta(min_length=1), doc("Best first.")]
    score: Annotated[int | None, doc("The winner's high score, if the match counts.")]


class Tip(Struct, frozen=True):
    """What the coach says at a practice table."""

    title: Annotated[str, doc("A heading of a few words.")]
    text: Annotated[str, doc("A few sentences.")]
    move: Annotated[str | None, doc("The move that it asks of you now, if any.")] = None


class Target(Struct, frozen=True):
    """How near a match is to its end."""

    points: Annotated[int, Meta(ge=1), doc("The match ends when a seat's `total` reaches this.")]
    text: Annotated[str, doc("How near it is; empty once it is reached or the match is over.")]


class Board(Struct, frozen=True):
    """The match as you may see it, ready to draw. Each replaces the last."""

    progress: Annotated[str, doc("`Hand 3 of 10`.")]
    unit: Annotated[str, doc("What a total counts: `chips` or `points`.")]
    pool: Annotated[int | None, doc("Null in a game without one.")]
    status: Annotated[str, doc("Whom the table is waiting for; empty if nobody.")]
    news: Annotated[list[Line], doc("What this event adds to the log; in a snapshot, the hand's.")]
    seats: Annotated[list[SeatBoard], Meta(min_length=1), doc("By seat.")]
    cards: Annotated[CardBoard | None, doc("Null except in a card game.")]
    bank: Annotated[BankBoard | None, doc("Null except in the bank game.")]
    account: Annotated[Account | None, doc("From the end of a hand until the next.")]
    standings: Annotated[Standings | None, doc("Once the match is over.")]
    tip: Annotated[Tip | UnsetType, doc("Only at a practice table.")] = UNSET
    points_won: Annotated[
        bool, doc("Points are won, and the most win. A board shows them without their minus.")
    ] = False
    target: Annotated[Target | UnsetType, doc("Only in a match to a target.")] = UNSET


class Choice(Struct, frozen=True):
    """One of a prompt's moves."""

    move: Annotated[str, doc("What to send.")]
    card: Annotated[Card | None, doc("The card of your hand that it uses, if any.")]
    label: Annotated[str, doc("For a button: `Play 7♥`, `Pass (costs 5 chips)`.")]
    question: Annotated[str | None, doc("What to ask first, if the move costs by choice.")]
    place: Annotated[Card | UnsetType, doc("The place in `rows` that the joker names.")] = UNSET


class Guide(Struct, frozen=True):
    """A prompt in words."""

    instruction: Annotated[str, doc("What is asked of you.")]
    choices: Annotated[list[Choice], Meta(min_length=1), doc("One for each of `moves`.")]
    why_not: Annotated[dict[str, str], doc("For each other card in your hand, and for `pass`.")]
