"""What each of a seat's choices cost. A turn is judged from the seat's view at that turn alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fantan_bots.coach.reasons import prompt_in
from fantan_bots.strategies.master import FULL, MOST_CARDS_TO_PAY, QUICK, MoveValue, analyse
from fantan_bots.strategies.passes import would_stall
from fantan_protocol.cards import PASS
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.view import View
from fantan_protocol.records.finished import movers_of
from fantan_protocol.records.playback import Playback
from fantan_protocol.rules import Happening, Sight, parse_move, view_after

_THOROUGH = replace(FULL, rounds=2, thorough=True)
_BRIEF = replace(QUICK, thorough=True)
# Only a hand with much passing has more turns than this. They get less thought.
_THOROUGH_TURNS = 20
# A mistake is this many standard errors from nothing, and costs at least so much.
_SURE, _LEAST_MISTAKE = 2.5, 0.3
# The best of several noisy values is too high. This many errors are taken off each loss for that.
_FLATTERY = 0.5


@dataclass(frozen=True)
class Turn:
    """`value` is the result that the best move could expect."""

    index: int
    view: View
    is_choice: bool
    played: str
    best: str
    value: float
    loss: float
    is_mistake: bool


def judge_hand(record: Record, playback: Playback, seat: int) -> Iterator[Turn]:
    """The seat's turns in a legal hand of cards.

    A position that comes round again and again, while somebody stalls, is searched only twice.
    """
    searched: dict[object, list[list[MoveValue]]] = {}
    for number, (index, view) in enumerate(_views(record, playback, seat)):
        prompt = prompt_in(view)
        is_choice = len(prompt.moves) > 1
        known = searched.setdefault((len(view.layout), *view.hand, *prompt.moves), [])
        if len(known) < 2:
            effort = _THOROUGH if is_choice and number < _THOROUGH_TURNS else _BRIEF
            known.append(analyse(view, effort, stalls=False).values)
        played = str(parse_move((record.moves or [])[index]))
        yield Turn(index, view, is_choice, played, *_verdict(known[-1], played, prompt, view))


def _views(record: Record, playback: Playback, seat: int) -> Iterator[tuple[int, View]]:
    told: list[Happening] = []
    for index, mover in enumerate(movers_of(playback)):
        told += playback.steps[index]
        if mover == seat:
            yield index, view_after(record.game, record.options, Sight(seat), told)


def _verdict(
    values: list[MoveValue], played: str, prompt: Prompt, view: View
) -> tuple[str, float, float, bool]:
    best = next(each for each in values if _may_advise(each.move, prompt, view))
    made = next(each for each in values if each.move == played)
    gap, error = made.loss - best.loss, max(made.loss_error, best.loss_error)
    loss = round(max(gap - _FLATTERY * error, 0.0), 2)
    is_mistake = gap > _SURE * error and loss >= _LEAST_MISTAKE
    return best.move if loss else played, round(best.value, 2), loss, is_mistake


def _may_advise(move: str, prompt: Prompt, view: View) -> bool:
    """Like the top level, the coach never stalls, and pays to pass only near the end."""
    if move != PASS or len(prompt.moves) == 1 or not prompt.pass_cost:
        return True
    return len(prompt.hand) <= MOST_CARDS_TO_PAY and not would_stall(view)
