"""How a server asks the built-in strategies: many seats at once, in the time that it can spare."""

from collections.abc import Sequence

from fantan_bots.strategies.levels import LEVELS
from fantan_bots.strategies.loading import STRONGEST, load_strategy
from fantan_bots.strategies.strategy import CanHurry, Chosen, Strategy, Turn
from fantan_protocol.messages.view import View


def prepare(name: str, view: View) -> None:
    """Do ahead what would slow the first decision of a game: imports, and look-up tables."""
    if isinstance(strategy := _at_a_table(name), CanHurry):
        strategy.prepare(view)


def choose_within(name: str, turns: Sequence[Turn], seconds_each: float) -> list[Chosen]:
    """An answer for each turn, of any tables and games, with at most the usual effort."""
    if isinstance(strategy := _at_a_table(name), CanHurry):
        return strategy.choose_within(turns, seconds_each)
    return [Chosen(strategy.choose(prompt, view)) for prompt, view in turns]


def _at_a_table(name: str) -> Strategy:
    """The strongest is the top level's default opponent, so here it does not stall."""
    return load_strategy(LEVELS[-1] if name == STRONGEST else name)()
