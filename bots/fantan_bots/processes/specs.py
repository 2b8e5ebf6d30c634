"""How a command names a strategy: built in, a file, or a program."""

import os
from pathlib import Path

from fantan_bots.processes.program import EXEC, command_of
from fantan_bots.strategies import BUILT_IN, StrategyError
from fantan_bots.strategies.files import read_source, split_spec

FORMS = f"{', '.join(BUILT_IN)}, path/to/file.py[:Name] or {EXEC}COMMAND"


def check_spec(spec: str) -> None:
    """Raises `StrategyError` unless there is such a strategy. It runs none of its code."""
    if spec not in BUILT_IN and not command_of(spec):
        read_source(file_of(spec)[0])


def file_of(spec: str) -> tuple[Path, str]:
    """The file and its class, which is "" if none is named. Raises `StrategyError`."""
    if spec.lower().endswith(".py"):
        return Path(spec).expanduser().absolute(), ""
    if place := split_spec(spec):
        return place
    # Not Path.is_file, which raises for a name that is too long.
    if os.path.isfile(spec):  # noqa: PTH113
        raise StrategyError(
            f'{spec} is not Python: give its command, in quotes, as in "{EXEC}node bot.mjs"'
        )
    raise StrategyError(f"there is no strategy {spec!r}; use {FORMS}")
