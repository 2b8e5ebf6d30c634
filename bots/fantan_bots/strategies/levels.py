"""The nine levels. The weak ones make a person's mistakes, not random ones, and none stalls.

1 to 4 are `steady` with short sight. 6 and 7 are `expert`, and 8 and 9 `master`: first inattentive
or forgetful, and then at their best.
"""

from fantan_bots.strategies.steady import Steady
from fantan_bots.strategies.strategy import Answer, Strategy
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View

LEVELS = tuple(f"level-{number}" for number in range(1, 10))
# By level: how many cards beyond its play it looks.
_SIGHT = {1: 0, 2: 2, 3: 3, 4: 4}
_STEADY = 5


class _Late:
    """Plays by rule of thumb, and begins to think only once the hand is under way."""

    _FEW = 10

    def __init__(self, thinker: Strategy) -> None:
        self._thinker = thinker

    def choose(self, prompt: Prompt, view: View) -> Answer:
        is_late = len(prompt.hand) <= self._FEW and not prompt.betting
        return (self._thinker if is_late else Steady()).choose(prompt, view)


def at_level(level: int) -> Strategy:
    """Those above `steady` bring in numpy."""
    if level <= _STEADY:
        return Steady(_SIGHT[level]) if level in _SIGHT else Steady()
    if level <= 7:
        from fantan_bots.strategies.expert import Expert

        return Expert(stalls=False) if level == 7 else _Late(Expert(stalls=False, watches=False))
    from fantan_bots.strategies.master import FORGETFUL, FULL, Master

    return Master(FULL if level == 9 else FORGETFUL, stalls=False)


def stand_in_for(level: int) -> str:
    """It plays at the table's level, up to `steady`, so it never pays to pass."""
    return LEVELS[min(level, _STEADY) - 1]
