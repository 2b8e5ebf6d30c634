"""The computer players, and how a strategy is named, loaded and answered.

The built-in strategies keep nothing between calls, so any thread may hand one any seat's prompt.
"""

from fantan_bots.strategies.loading import BUILT_IN, BY_LEVEL, RATINGS, STRONGEST, load_strategy
from fantan_bots.strategies.strategy import Strategy, StrategyError, as_move

__all__ = [
    "BUILT_IN",
    "BY_LEVEL",
    "RATINGS",
    "STRONGEST",
    "Strategy",
    "StrategyError",
    "as_move",
    "load_strategy",
]
