"""What a move is worth beside the coach's and an ordinary player's, from the seat's view alone.

The best move is the one that a hint would name. The search that chose it overrates it, because it
took the highest of several noisy values. So another search, with new guesses, measures the losses.
"""

from dataclasses import replace
from typing import NamedTuple

from fantan_bots.strategies.master import FULL, Master, MoveValue, analyse
from fantan_bots.strategies.steady import Steady
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_rules import find_game

# A search is seeded by the view. Asking for a different number of guesses makes new ones.
_CHECK = replace(FULL, rounds=2, proposals=FULL.proposals + 1)
# A loss under this many standard errors is noise. With a higher bar, the small real losses that are
# dropped outweigh the false ones that are kept, and a careless player is charged too little.
_BEYOND_NOISE = 1.0


class Measure(NamedTuple):
    """The losses are how far the move played, and `ordinary`, are behind `best`.

    `value` is the result that `best` can expect. It is None if all three are the same move.
    """

    best: str
    ordinary: str
    value: float | None = None
    loss: float = 0.0
    ordinary_loss: float = 0.0


def advice(view: View, prompt: Prompt) -> str:
    return str(Master(stalls=False).choose(prompt, view))


def measure(prompt: Prompt, view: View, played: str) -> Measure:
    best, ordinary = advice(view, prompt), str(Steady().choose(prompt, view))
    if len(moves := sorted({played, best, ordinary})) == 1:
        return Measure(best, ordinary)
    found = {each.move: each for each in analyse(view, _CHECK, moves, stalls=False).values}
    losses = (_loss(found[move], found[best], view) for move in (played, ordinary))
    return Measure(best, ordinary, round(found[best].value, 2), *losses)


def expected_result(view: View, move: str) -> float:
    """What the seat can expect from the whole hand, if it makes the move."""
    return round(analyse(view, FULL, [move], stalls=False).values[0].value, 2)


def _loss(worse: MoveValue, best: MoveValue, view: View) -> float:
    behind = worse.loss - best.loss
    # The parts of a hand add up to the seat's own result, so points put on others are left out.
    own = behind if find_game(view.game).unit == "chips" else best.value - worse.value
    noise = _BEYOND_NOISE * max(worse.loss_error, best.loss_error)
    return round(own, 2) if min(own, behind) > noise else 0.0
