"""From a strategy's name, or its file, to something that makes one."""

import importlib
from collections.abc import Callable

from fantan_bots.strategies.files import load_file
from fantan_bots.strategies.strategy import Strategy, StrategyError

# Weakest first. Each is a module of this package, imported on demand: expert brings in numpy.
BUILT_IN: tuple[str, ...] = ("random", "novice", "steady", "expert", "master")
BY_LEVEL: tuple[str, ...] = ("novice",) * 3 + ("steady",) * 3 + ("expert",) * 3
# For a league, as `python -m tests.benchmarks.ratings` measures them.
RATINGS = {"random": 1062, "novice": 1241, "steady": 1500, "expert": 1603}
STRONGEST = "expert"


def load_strategy(spec: str) -> Callable[[], Strategy]:
    """What makes the strategy called `spec`: a built-in name, or `path/to/file.py:Name`.

    Loading, making and choosing all raise `StrategyError`, and nothing else, if a file is at fault.
    """
    if spec in BUILT_IN:
        module = importlib.import_module(f"{__package__}.{spec}")
        built_in: type[Strategy] = getattr(module, spec.title())
        return built_in
    if made := load_file(spec):
        return made
    raise StrategyError(
        f"there is no strategy {spec!r}; use {', '.join(BUILT_IN)} or path/to/file.py:Name"
    )
