"""The events of a match, in words."""

from collections.abc import Iterator

from fantan_client.model.results import hand_headline, match_headline
from fantan_client.model.scene import Scene, is_gift
from fantan_client.model.words import Paragraph, bet_in_words, counted, listed, spelt_out
from fantan_protocol.cards import PASS, pretty
from fantan_protocol.messages.game import (
    BetsChanged,
    Counted,
    Covered,
    Dealt,
    Gave,
    HandEnded,
    MatchEnded,
    Passed,
    Played,
)


def narrate(event: object, scene: Scene, discreet: bool = False) -> Paragraph | None:
    """`scene` is as the event left it. `discreet` keeps a given card from other eyes."""
    names = scene.names
    match event:
        case Dealt():
            return Paragraph(f"{scene.progress}: {names[event.dealer]} dealt", "heading")
        case Played():
            return Paragraph(f"{names[event.seat]} played {pretty(event.card)}")
        case Passed():
            return Paragraph(f"{names[event.seat]} {_passing(event, scene)}")
        case Gave():
            card = pretty(event.card) if event.card and not discreet else "a card"
            return Paragraph(f"{names[event.seat]} gave {names[event.receiver]} {card}")
        case Covered():
            banks = "" if event.banker is None else f": {names[event.banker]} banks"
            return Paragraph(scene.progress + banks, "heading")
        case BetsChanged():
            return Paragraph(f"{names[event.seat]} {_betting(event)}")
        case Counted():
            return Paragraph(f"{event.heap} beans leave {event.number}")
        case HandEnded():
            return Paragraph(hand_headline(scene, event), "heading")
        case MatchEnded():
            return Paragraph(match_headline(scene, event), "heading")
    return None


def recap(scene: Scene) -> Iterator[Paragraph]:
    """The hand so far, for somebody who has just come to it."""
    yield Paragraph(scene.progress, "heading")
    for past in scene.view.history:
        if past.move == PASS:
            did = f"passed, paid {past.paid}" if past.paid else "passed"
        else:
            did = "gave a card" if is_gift(past.move) else f"played {pretty(past.move)}"
        yield Paragraph(f"{scene.names[past.seat]} {did}")


def _passing(event: Passed, scene: Scene) -> str:
    if event.laid:
        return f"passed out and laid {spelt_out(event.laid)}"
    if (left := scene.passes_left(event.seat)) is not None:
        return f"passed ({left} left)"
    if event.paid:
        return f"passed, paid {event.paid}"
    earlier = scene.view.history[-2:-1]
    return "did not play on" if earlier and earlier[0].seat == event.seat else "passed"


def _betting(event: BetsChanged) -> str:
    if not event.bets:
        return "sits this one out" if event.ready else "withdrew all bets"
    bets = listed(map(bet_in_words, event.bets))
    if len(event.bets) > 4:
        bets = f"{counted(sum(bet.stake for bet in event.bets), 'chip')} in {len(event.bets)} ways"
    return f"bet {bets}" if event.ready else f"has {bets}"
