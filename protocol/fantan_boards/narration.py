"""The lines of the log, and whom the table is waiting for. No sentence names a hidden card."""

from collections.abc import Iterator, Sequence

from fantan_boards.results import account, match_headline
from fantan_boards.scene import Scene
from fantan_boards.words import bet_in_words, passage_in_words, spelt_out
from fantan_protocol.cards import PASS, pretty
from fantan_protocol.language import listed, tr, trn
from fantan_protocol.messages.board import Board, Line
from fantan_protocol.messages.game import (
    BetsChanged,
    CardMoveEvent,
    Counted,
    Covered,
    Dealt,
    GameEvent,
    HandEnded,
    MatchEnded,
    Passed,
)
from fantan_rules.chip_hand import STUCK_FINE
from fantan_rules.moves import MOVES, Discard, Draw, Force, Give, Lay, TurnKind

_MOST_BETS_LISTED = 4


def news_of(event: GameEvent, scene: Scene, before: Board | None) -> Iterator[Line]:
    """`scene` is as the event left it."""
    match event:
        case _ if isinstance(event, CardMoveEvent):
            laid = event.laid if isinstance(event, Passed) else []
            passes = scene.view.passes[event.seat]
            yield from _move_lines(scene, len(scene.view.history) - 1, passes, laid)
        case Dealt() | Covered():
            if event.hand_number == 1:
                yield Line(tr(scene.game.aim), "aim")
                yield from _differences(scene)
            yield _opening(scene)
        case BetsChanged():
            unchanged = before is not None and before.seats[event.seat].bets == event.bets != []
            name, is_done = scene.names[event.seat], event.ready and unchanged
            yield Line(tr("{name} is ready", name=name) if is_done else _betting(event, name))
        case Counted():
            yield Line(
                trn(
                    "{count} bean leaves {number}",
                    "{count} beans leave {number}",
                    event.heap,
                    number=event.number,
                )
            )
        case HandEnded():
            yield Line(account(scene, event).headline, "heading")
        case MatchEnded():
            yield Line(match_headline(scene, event), "heading")


def recap(scene: Scene) -> Iterator[Line]:
    """The hand so far, for somebody who has just come to it."""
    view = scene.view
    yield _opening(scene)
    passes = [0] * len(scene.seats)
    for index, past in enumerate(view.history):
        passes[past.seat] += past.move == PASS
        yield from _move_lines(scene, index, passes[past.seat])
    for ended in (view.hand_ended, view.match_ended):
        if ended:
            yield from news_of(ended, scene, None)


def status(scene: Scene) -> str:
    view, names = scene.view, scene.names
    if view.turn is None:
        betting = [name for name, ready in zip(names, view.ready, strict=False) if not ready]
        return tr("Waiting for {names} to bet.", names=listed(betting)) if betting else ""
    name = names[view.turn]
    if view.turn_kind == TurnKind.GIVE:
        receiver = names[scene.receiver(view.turn)]
        return tr("{name} is giving {receiver} a card.", name=name, receiver=receiver)
    if view.turn_kind == TurnKind.DISCARD:
        return tr("{name} to discard.", name=name)
    return tr("{name} to play.", name=name)


def _differences(scene: Scene) -> Iterator[Line]:
    """From the standard game."""
    for passage in scene.game.passages:
        if passage.differs and passage.applies(scene.view.options, len(scene.seats)):
            yield Line(passage_in_words(passage, scene.game), "aim")


def _opening(scene: Scene) -> Line:
    view, heading = scene.view, scene.progress
    if view.dealer is not None:
        heading = tr("{progress}: {name} dealt", progress=heading, name=scene.names[view.dealer])
    elif view.banker is not None:
        heading = tr("{progress}: {name} banks", progress=heading, name=scene.names[view.banker])
    return Line(heading, "heading")


def _move_lines(scene: Scene, index: int, passes: int, laid: Sequence[str] = ()) -> Iterator[Line]:
    """`passes` counts the mover's passes in this hand, this one included."""
    yield move_line(scene, index, passes, laid)
    if (past := scene.view.history[index]).joker_shown:
        yield Line(tr("{name} is left with the joker, and is out", name=scene.names[past.layer]))


def move_line(scene: Scene, index: int, passes: int, laid: Sequence[str] = ()) -> Line:
    past = scene.view.history[index]
    name = scene.names[past.seat]
    # A class pattern is slow, and most moves are this one.
    if type(move := MOVES[past.move]) is Lay:
        return Line(tr("{name} played {card}", name=name, card=pretty(move.card, scene.pattern)))
    match move:
        case Discard(card):
            return Line(tr("{name} discarded a card", name=name), card=card or None)
        case Force(card):
            text = tr(
                "{name} used the joker: {victim} had to play {card}, and took the joker",
                name=name,
                victim=scene.names[past.layer],
                card=scene.card_name(card),
            )
            return Line(text)
        case Draw():
            return Line(tr("{name} drew a card", name=name), card=past.drawn or None)
        case Give(card):
            receiver = scene.names[scene.receiver(past.seat)]
            text = tr("{name} gave {receiver} a card", name=name, receiver=receiver)
            return Line(text, card=card or None)
    if scene.free_passes is not None:
        return Line(_counted_pass(name, scene.free_passes - passes, laid))
    if past.paid > STUCK_FINE:
        return Line(tr("{name} could play, and held back: paid {paid}", name=name, paid=past.paid))
    if past.paid:
        return Line(tr("{name} passed, paid {paid}", name=name, paid=past.paid))
    if index and scene.view.history[index - 1].seat == past.seat:
        return Line(tr("{name} did not play on", name=name))
    return Line(tr("{name} passed", name=name))


def _counted_pass(name: str, left: int, laid: Sequence[str]) -> str:
    if left >= 0:
        return trn("{name} passed ({count} left)", "{name} passed ({count} left)", left, name=name)
    if laid:
        return tr("{name} passed out and laid {cards}", name=name, cards=spelt_out(laid))
    return tr("{name} passed out", name=name)


def _betting(event: BetsChanged, name: str) -> str:
    if not event.bets and event.ready:
        return tr("{name} sits this one out", name=name)
    if not event.bets:
        return tr("{name} withdrew all bets", name=name)
    if len(event.bets) > _MOST_BETS_LISTED:
        return trn(
            "{name} has {stake} on {count} bet",
            "{name} has {stake} on {count} bets",
            len(event.bets),
            name=name,
            stake=sum(bet.stake for bet in event.bets),
        )
    bets = listed(map(bet_in_words, event.bets))
    if event.ready:
        return tr("{name} bet {bets}", name=name, bets=bets)
    return tr("{name} has {bets}", name=name, bets=bets)
