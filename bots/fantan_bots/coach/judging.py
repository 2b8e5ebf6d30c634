"""What each of a seat's choices cost. A turn is judged from the seat's view at that turn alone.

The best move is the one that a hint would name. The search that chose it would flatter it, as the
best of several noisy values, so what it is worth comes from other searches with other guesses.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from fantan_bots.coach.reasons import prompt_in
from fantan_bots.strategies.master import FULL, QUICK, Effort, Master, analyse
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.view import View
from fantan_protocol.records.finished import movers_of
from fantan_protocol.records.playback import Playback
from fantan_protocol.rules import Happening, Sight, parse_move, view_after

_GLANCE = replace(QUICK, play_outs=256, proposals=256, lines=128, steps=1)
# By the seat's turn. Only a hand with much passing or giving gets far into the lesser ones.
_EFFORTS = (*[FULL] * 16, *[QUICK] * 6, _GLANCE)
_CHECKS = 2
# Every check must find a loss to be this many of its standard errors, or it is noise.
_BEYOND_NOISE = 1.5
_LEAST_MISTAKE = 0.3


@dataclass(frozen=True)
class Turn:
    """If no move was clearly better than `played`, that is `best` too, and `loss` is 0."""

    index: int
    view: View
    is_choice: bool
    played: str
    best: str
    loss: float

    @property
    def is_mistake(self) -> bool:
        return self.loss >= _LEAST_MISTAKE


def judge_hand(record: Record, playback: Playback, seat: int) -> Iterator[Turn]:
    """The seat's turns in a legal hand of cards.

    While somebody stalls, a position may come round hundreds of times. It is searched only twice.
    """
    judged: dict[object, list[Turn]] = {}
    for number, (index, view) in enumerate(_views(record, playback, seat)):
        played = str(parse_move((record.moves or [])[index]))
        alike = judged.setdefault((len(view.layout), *view.hand, played), [])
        if len(alike) < 2:
            alike.append(_judge(index, view, played, _EFFORTS[min(number, len(_EFFORTS) - 1)]))
        yield _again(alike[-1], index, view)


def expected_result(turn: Turn) -> float:
    """Of the whole hand, before the turn's move."""
    return round(analyse(turn.view, QUICK, [turn.best], stalls=False).values[0].value, 2)


def _views(record: Record, playback: Playback, seat: int) -> Iterator[tuple[int, View]]:
    told: list[Happening] = []
    for index, mover in enumerate(movers_of(playback)):
        told += playback.steps[index]
        if mover == seat:
            yield index, view_after(record.game, record.options, Sight(seat), told)


def _judge(index: int, view: View, played: str, effort: Effort) -> Turn:
    prompt = prompt_in(view)
    best = str(Master(effort, stalls=False).choose(prompt, view))
    loss = 0.0 if best == played else _loss(view, played, best, effort)
    return Turn(index, view, len(prompt.moves) > 1, played, best if loss else played, loss)


def _loss(view: View, played: str, best: str, effort: Effort) -> float:
    losses = []
    for check in range(1, _CHECKS + 1):
        # A search is seeded by the view, and draws other guesses if it draws another number.
        other = replace(effort, rounds=1, proposals=effort.proposals + check)
        _, worse = analyse(view, other, [played, best], stalls=False).values
        if worse.move != played or worse.loss <= _BEYOND_NOISE * worse.loss_error:
            return 0.0
        losses.append(worse.loss)
    return round(fmean(losses), 2)


def _again(turn: Turn, index: int, view: View) -> Turn:
    """The same verdict at a later turn, unless the rules now leave no other move."""
    moves = prompt_in(view).moves
    best, loss = (turn.best, turn.loss) if turn.best in moves else (turn.played, 0.0)
    return Turn(index, view, len(moves) > 1, turn.played, best, loss)
