"""The nine levels. The weak ones make a person's mistakes, not random ones, and none stalls.

1 to 4 are `steady` with short sight and little attention. 6 and 7 are `expert`, and 8 and 9
`master`: first inattentive or forgetful, and then at their best. Where a game leaves two levels
much alike, its option `level` says so, and the menus skip one.
"""

from fantan_bots.arms import shape_of
from fantan_bots.strategies.steady import Steady
from fantan_bots.strategies.strategy import Answer, Strategy
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View

LEVELS = tuple(f"level-{number}" for number in range(1, 10))
# By level: the sight and the attention of `Steady`.
_BEGINNERS = {1: (0, 0), 2: (2, 0.25), 3: (3, 0.4), 4: (4, 0.6)}
_STEADY = 5


class _Late:
    """Plays by rule of thumb, and begins to think only once the hand is under way."""

    # In play-or-pay, thinking about the last four cards is already all that `expert` gains.
    _FEW_WITH_ROWS, _FEW_WITH_RUNS = 10, 3

    def __init__(self, with_rows: Strategy, with_runs: Strategy) -> None:
        self._with_rows = with_rows, self._FEW_WITH_ROWS
        self._with_runs = with_runs, self._FEW_WITH_RUNS

    def choose(self, prompt: Prompt, view: View) -> Answer:
        thinker, few = self._with_rows if shape_of(view) else self._with_runs
        is_late = len(prompt.hand) <= few and not prompt.betting
        return (thinker if is_late else Steady()).choose(prompt, view)


def at_level(level: int) -> Strategy:
    """Those above `steady` bring in numpy."""
    if level <= _STEADY:
        return Steady(*_BEGINNERS[level]) if level in _BEGINNERS else Steady()
    if level <= 7:
        from fantan_bots.strategies.expert import Expert

        expert = Expert(stalls=False)
        return expert if level == 7 else _Late(Expert(stalls=False, watches=False), expert)
    from fantan_bots.strategies.master import FORGETFUL, FULL, Master

    return Master(FULL if level == 9 else FORGETFUL, stalls=False)


def stand_in_for(level: int) -> str:
    """It plays at the table's level, up to `steady`, so it never pays to pass."""
    return LEVELS[min(level, _STEADY) - 1]
