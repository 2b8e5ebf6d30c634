"""From a strategy's name, or its file, to something that makes one."""

import importlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from fantan_bots.strategies.strategy import Strategy, StrategyError, describe_failure

# Weakest first. Each is a module of this package, imported on demand: expert brings in numpy.
BUILT_IN: tuple[str, ...] = ("random", "novice", "steady")
BY_LEVEL: tuple[str, ...] = ("novice",) * 3 + ("steady",) * 3 + (BUILT_IN[-1],) * 3
STRONGEST = BUILT_IN[-1]


def load_strategy(spec: str) -> Callable[[], Strategy]:
    """What makes the strategy called `spec`: a built-in name, or `path/to/file.py:Name`.

    Loading and making both raise `StrategyError`, and nothing else, if the file is at fault.
    """
    if spec in BUILT_IN:
        module = importlib.import_module(f"{__package__}.{spec}")
        built_in: type[Strategy] = getattr(module, spec.title())
        return built_in
    path, name = split_spec(spec)
    found = _find_class(_run_file(path), name)

    def make() -> Strategy:
        try:
            return found()
        except (Exception, SystemExit) as error:
            raise StrategyError(f"{name}() raised {describe_failure(error, str(path))}") from error

    return make


def split_spec(spec: str) -> tuple[Path, str]:
    """The file and the class that a spec names."""
    # The last colon, since a Windows path has one of its own.
    path, _, name = spec.rpartition(":")
    if spec.endswith((".py", ".py:")):
        raise StrategyError(f"name the class as well as the file: {spec.rstrip(':')}:Name")
    if not path or not name.isidentifier():
        raise StrategyError(
            f"there is no strategy {spec!r}; use {', '.join(BUILT_IN)} or path/to/file.py:Name"
        )
    return Path(path).expanduser().absolute(), name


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
