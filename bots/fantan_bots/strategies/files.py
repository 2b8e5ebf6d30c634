"""A strategy in a user's file."""

import copy
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType, NoneType
from typing import Any, TypeVar, cast

from msgspec import Struct

from fantan_bots.strategies.strategy import Strategy, StrategyError, describe_failure
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.view import PastMove, View

T = TypeVar("T")
_FROZEN = frozenset({str, int, bool, NoneType, PastMove})


def load_file(spec: str) -> Callable[[], Strategy] | None:
    """What makes the strategy at `path/to/file.py:Name`; None if `spec` is not of that form."""
    # The last colon, since a Windows path has one of its own.
    file, _, name = spec.rpartition(":")
    if spec.endswith((".py", ".py:")):
        raise StrategyError(f"name the class as well as the file: {spec.rstrip(':')}:Name")
    if not file or not name.isidentifier():
        return None
    path = Path(file).expanduser().absolute()
    found = _find_class(_run_file(path), name)

    def make() -> Strategy:
        try:
            return _FromFile(found(), path)
        except (Exception, SystemExit) as error:
            raise StrategyError(f"{name}() raised {describe_failure(error, str(path))}") from error

    return make


class _FromFile:
    """A stranger's strategy, which is given copies to do with as it likes."""

    def __init__(self, strategy: Strategy, path: Path) -> None:
        self._strategy = strategy
        self._path = path

    def choose(self, prompt: Prompt, view: View) -> str | list[Bet]:
        try:
            return self._strategy.choose(_copy(prompt), _copy(view))
        except (Exception, SystemExit) as error:
            failure = describe_failure(error, str(self._path))
            raise StrategyError(f"choose raised {failure}") from error


def _copy(value: T) -> T:
    """As `copy.deepcopy`, several times faster: what is frozen is shared."""
    copied: Any = value
    if isinstance(value, list):
        mixed = not _FROZEN.issuperset(map(type, value))
        copied = list(map(_copy, value)) if mixed else value[:]
    elif isinstance(value, dict):
        copied = dict(value)
    elif isinstance(value, Struct) and not value.__struct_config__.frozen:
        copied = copy.copy(value)
        for name in value.__struct_fields__:
            if type(field := getattr(value, name)) not in _FROZEN:
                setattr(copied, name, _copy(field))
    return cast(T, copied)


@cache
def _run_file(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise StrategyError(f"cannot read {path}: {error.strerror}; check the path") from None
    # Dataclasses look their module up by name, and a file called random.py must shadow nothing.
    module = ModuleType(f"fantan_strategy_{len(sys.modules)}_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        failure = describe_failure(error, str(path))
        raise StrategyError(f"cannot load {path.name}: {failure}") from error
    return module


def _find_class(module: ModuleType, name: str) -> type[Strategy]:
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and callable(getattr(value, "choose", None))
    }
    if name not in classes:
        advice = "it has " + ", ".join(classes) if classes else "add one"
        raise StrategyError(
            f"{module.__file__} has no class {name} with a method choose(self, prompt, view); "
            + advice
        )
    try:
        inspect.signature(classes[name]).bind()
    except TypeError:
        raise StrategyError(f"{name}() must need no arguments: give them defaults") from None
    return classes[name]
