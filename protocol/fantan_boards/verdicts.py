"""A review's figures in words. They name the player, so that they suit any reader."""

import math

from msgspec.structs import astuple, replace

from fantan_boards.habits import ADVICE, by_kind
from fantan_protocol.cards import FRENCH, pretty
from fantan_protocol.language import decimal, marked, sentences, tr, trn
from fantan_protocol.messages.coach import Habit, Parts, Tally
from fantan_rules.moves import MOVES, Discard, Draw, Force, Give, Lay


def about_move(
    move: str | None,
    lay: str,
    give: str,
    discard: str,
    pass_: str,
    pattern: str = FRENCH,
    force: str = marked("The move was to use the joker for {card}."),
    /,
    **values: object,
) -> str:
    """Whichever of the marked messages suits the kind of move, with its `card` filled in."""
    match MOVES.get(move or ""):
        case Lay(card):
            return tr(lay, card=pretty(card, pattern), **values)
        case Give(card) if card:
            return tr(give, card=pretty(card, pattern), **values)
        case Force(card):
            return tr(force, card=pretty(card, pattern), **values)
        case Draw():
            return tr("The move was to draw a card.")
        case Discard(card) if card:
            return tr(discard, card=pretty(card, pattern), **values)
    return tr(pass_, **values)


def tenths(figure: float) -> str:
    """Without its sign. It always has a decimal, so the noun after it needs only one form."""
    return decimal(abs(figure), "0.0")


def parts_as_read(parts: Parts) -> dict[str, str]:
    """Signed, and rounded so that they still add up. Halves go up, as they do on the page."""
    deal, play = (math.floor(10 * part + 0.5) for part in (parts.deal, parts.play))
    rest = 10 * round(sum(astuple(parts))) - deal - play
    figures = {"deal": deal, "play": play, "rest": rest}
    return {name: decimal(figure / 10, "+0.0;-0.0") for name, figure in figures.items()}


def summed(before: Tally | None, hand: Tally, name: str) -> Tally:
    """Add a hand to a tally, and word it. A change in what is counted starts a new one."""
    if before and (before.unit, before.points_won) == (hand.unit, hand.points_won):
        hand = _added(before, hand)
    habits = by_kind(hand.habits)
    advice = _advice(habits[0], hand.unit) if habits else ""
    return replace(hand, sentence=_in_words(hand, name), habits=habits, advice=advice)


def _added(before: Tally, hand: Tally) -> Tally:
    parts = None
    if before.parts and hand.parts:
        pairs = zip(astuple(before.parts), astuple(hand.parts), strict=True)
        parts = Parts(*(round(sum(pair), 2) for pair in pairs))
    later = [replace(habit, hand=before.hands + habit.hand) for habit in hand.habits]
    return replace(
        hand,
        hands=before.hands + hand.hands,
        luck=round(before.luck + hand.luck, 2),
        skill=round(before.skill + hand.skill, 2),
        mistakes=before.mistakes + hand.mistakes,
        parts=parts,
        good_moves=before.good_moves + hand.good_moves,
        habits=before.habits + later,
    )


def _in_words(tally: Tally, name: str) -> str:
    span = trn(
        "That is the total for {count} hand.", "That is the total for {count} hands.", tally.hands
    )
    good = trn("There was {count} good move.", "There were {count} good moves.", tally.good_moves)
    return sentences(
        _outcome(name, round(tally.luck + tally.skill), tally),
        span if tally.hands > 1 else "",
        _in_three_parts(tally),
        # A client that leaves the parts out of its tally has left out the good moves too.
        good if tally.good_moves and tally.parts else "",
        _shortfall(tally),
    )


def _outcome(name: str, result: int, tally: Tally) -> str:
    if tally.points_won:
        return trn("{name} won {count} point.", "{name} won {count} points.", result, name=name)
    if tally.unit == "points":
        if not result:
            return tr("{name} took no points.", name=name)
        return trn("{name} took {count} point.", "{name} took {count} points.", -result, name=name)
    if result > 0:
        return trn("{name} won {count} chip.", "{name} won {count} chips.", result, name=name)
    if result < 0:
        return trn("{name} lost {count} chip.", "{name} lost {count} chips.", -result, name=name)
    return tr("{name} broke even.", name=name)


def _in_three_parts(tally: Tally) -> str:
    if not tally.parts:
        return ""
    is_penalty = tally.unit == "points" and not tally.points_won
    return sentences(
        tr("Points taken count as a minus.") if is_penalty else "",
        tr(
            "The deal was worth {deal}, play {play} against an ordinary player's, and the rest "
            "{rest}.",
            **parts_as_read(tally.parts),
        ),
    )


def _shortfall(tally: Tally) -> str:
    if not tally.mistakes:
        return tr("There was no clear mistake.")
    loss = tenths(tally.skill)
    return sentences(
        trn("There was {count} mistake.", "There were {count} mistakes.", tally.mistakes),
        tr("In all, the coach's moves would do about {loss} points better.", loss=loss)
        if tally.unit == "points"
        else tr("In all, the coach's moves would do about {loss} chips better.", loss=loss),
    )


def _advice(habit: Habit, unit: str) -> str:
    loss = tenths(habit.loss)
    return sentences(
        tr(ADVICE[habit.kind]),
        trn("There was {count} such mistake.", "There were {count} such mistakes.", habit.times),
        tr("That cost about {loss} points.", loss=loss)
        if unit == "points"
        else tr("That cost about {loss} chips.", loss=loss),
    )
