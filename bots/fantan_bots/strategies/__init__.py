"""The computer players, and how a strategy is named, loaded and answered.

The built-in strategies keep nothing between calls, so any thread may hand one any seat's prompt.
"""

from fantan_bots.strategies.hurrying import choose_within, prepare
from fantan_bots.strategies.levels import stand_in_for
from fantan_bots.strategies.loading import BUILT_IN, BY_LEVEL, STRONGEST, load_strategy
from fantan_bots.strategies.ratings import OFFERED, RATINGS
from fantan_bots.strategies.strategy import Strategy, StrategyError, as_move

__all__ = [
    "BUILT_IN",
    "BY_LEVEL",
    "OFFERED",
    "RATINGS",
    "STRONGEST",
    "Strategy",
    "StrategyError",
    "as_move",
    "choose_within",
    "load_strategy",
    "prepare",
    "stand_in_for",
]
