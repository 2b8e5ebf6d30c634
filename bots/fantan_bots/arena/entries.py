"""The entrants in a folder. None of their code is run to find them."""

import ast
import os
import shlex
import warnings
from collections.abc import Callable
from pathlib import Path

from fantan_bots.processes.program import EXEC
from fantan_bots.strategies import StrategyError

_JAVASCRIPT = (".js", ".mjs", ".cjs")
_NOT_ENTRIES = (".", "_", "test_", "node_modules")


def entrants_in(folder: Path, note: Callable[[str], None]) -> list[str]:
    """Each bot in the folder, and one from each folder in it. `note` hears of what is left out.

    Raises `StrategyError` if the folder cannot be read.
    """
    try:
        paths = _contents(folder)
    except OSError as error:
        raise StrategyError(f"cannot read {folder}: {error.strerror}") from None
    bots, entrants = _bots_among(paths), []
    for path in paths:
        try:
            entrants.append(_bot_in(path) if path.is_dir() else bots[path])
        except KeyError:
            note(f"left out {path}: it is no bot")
        except (OSError, StrategyError) as error:
            note(f"left out {path}: {getattr(error, 'strerror', error)}")
    return entrants


def _contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith(_NOT_ENTRIES))


def _bot_in(folder: Path) -> str:
    bots = _bots_among(_contents(folder))
    chosen = [spec for path, spec in bots.items() if path.stem == "bot"] or list(bots.values())
    if len(chosen) != 1:
        raise StrategyError("it has several bots: name one file bot" if bots else "it has no bot")
    return chosen[0]


def _bots_among(paths: list[Path]) -> dict[Path, str]:
    files = [path for path in paths if path.is_file()]
    sources = {path: _nodes_of(path) for path in files if path.suffix == ".py"}
    imported = {name for nodes in sources.values() for name in _imports(nodes or [])}
    bots = {}
    for path in files:
        word = shlex.quote(str(path) if path.parent.name else f"./{path}")
        if path in sources:
            if _is_entry(sources[path], path.stem in imported):
                bots[path] = str(path)
        elif path.suffix in _JAVASCRIPT:
            bots[path] = f"{EXEC}node {word}"
        elif path.suffix in ("", ".exe", ".sh") and _is_executable(path):
            bots[path] = EXEC + word
    return bots


def _is_executable(path: Path) -> bool:
    # Windows says that every file is.
    return path.suffix == ".exe" if os.name == "nt" else os.access(path, os.X_OK)


def _nodes_of(path: Path) -> list[ast.AST] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(path.read_bytes())))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    except OSError:
        return []


def _imports(nodes: list[ast.AST]) -> list[str | None]:
    plain = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return [*plain, *(node.module for node in nodes if isinstance(node, ast.ImportFrom))]


def _is_entry(nodes: list[ast.AST] | None, is_imported: bool) -> bool:
    """A broken entry is one too, so that the ranking says what is wrong with it."""
    if nodes is None:
        return not is_imported
    chooses = any(isinstance(node, ast.FunctionDef) and node.name == "choose" for node in nodes)
    return any(isinstance(node, ast.ClassDef) for node in nodes) and (chooses or not is_imported)
