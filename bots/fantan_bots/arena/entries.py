"""The entrants in a folder. None of their code is run to find them."""

import ast
import os
import re
import shlex
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fantan_bots.processes.program import EXEC
from fantan_bots.strategies import StrategyError

_JAVASCRIPT = (".js", ".mjs", ".cjs")
_JAVASCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)\s*\(?\s*["'`]\./([^"'`]+)""")
_NOT_ENTRIES = (".", "_", "test_", "node_modules")


class _File(NamedTuple):
    """`spec` is None if it is no bot, and `doubt` then says why. `imports` are names of files.

    With a `spec` and a `doubt`, it enters only for want of a better, so that the ranking says what
    is wrong with it. If `stands_alone`, it enters even though another imports it.
    """

    spec: str | None
    doubt: str = ""
    imports: frozenset[str] = frozenset()
    stands_alone: bool = False


def entrants_in(folder: Path, note: Callable[[str], None]) -> list[str]:
    """Each bot in the folder, and one from each folder in it. `note` hears of what is left out.

    Raises `StrategyError` if the folder cannot be read.
    """
    try:
        paths = _contents(folder)
    except OSError as error:
        raise StrategyError(f"cannot read {folder}: {error.strerror}") from None
    files, entrants = _read_files(paths), []
    for path in paths:
        file = files.get(path) or _bot_in(path)
        if file.spec:
            entrants.append(file.spec)
        else:
            note(f"left out {path}: {file.doubt}")
    return entrants


def _contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith(_NOT_ENTRIES))


def _bot_in(folder: Path) -> _File:
    try:
        paths = _contents(folder)
    except OSError as error:
        return _File(None, str(error.strerror))
    bots = {path: file for path, file in _read_files(paths).items() if file.spec}
    # An archive often unpacks into a folder within a folder.
    if not bots and len(inner := [path for path in paths if path.is_dir()]) == 1:
        return _bot_in(inner[0])
    chosen = (
        [path for path in bots if path.stem.lower() == "bot"]
        or [path for path, file in bots.items() if not file.doubt]
        or list(bots)
    )
    if len(chosen) > 1:
        names = ", ".join(path.name for path in chosen)
        return _File(None, f"it has several bots ({names}): name one file bot")
    return bots[chosen[0]] if chosen else _File(None, "it has no bot")


def _read_files(paths: list[Path]) -> dict[Path, _File]:
    files = {path: _read(path) for path in paths if path.is_file()}
    for path, file in list(files.items()):
        importers = [other for other, each in files.items() if path.name in each.imports]
        if importers and not file.stands_alone:
            files[path] = file._replace(spec=None, doubt=f"{importers[0].name} imports it")
    return files


def _read(path: Path) -> _File:
    word, suffix = shlex.quote(str(path) if path.parent.name else f"./{path}"), path.suffix.lower()
    try:
        if suffix == ".py":
            return _read_python(path)
        if suffix in _JAVASCRIPT:
            named = _JAVASCRIPT_IMPORT.findall(path.read_text("utf-8", "replace"))
            imports = frozenset(name + end for name in named for end in ("", ".js"))
            return _File(f"{EXEC}node {word}", "", imports)
        if suffix in ("", ".exe", ".sh") and _is_program(path):
            if os.access(path, os.X_OK):
                return _File(EXEC + word, stands_alone=True)
            return _File(None, "it is not executable: use chmod +x", stands_alone=True)
    except OSError as error:
        return _File(None, str(error.strerror))
    return _File(None, "it is not Python, JavaScript or a program", stands_alone=True)


def _is_program(path: Path) -> bool:
    """By its contents, since on Windows and from a memory stick even a README is executable."""
    if os.name == "nt":
        return path.suffix.lower() == ".exe"
    with path.open("rb") as file:
        start = file.read(64)
    return path.suffix == ".sh" or start.startswith(b"#!") or b"\0" in start


def _read_python(path: Path) -> _File:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _File(str(path))
    modules = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    imports = frozenset(f"{module}.py" for module in modules) - {path.name}
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    chooses = any(isinstance(node, ast.FunctionDef) and node.name == "choose" for node in nodes)
    if classes and (chooses or any(each.bases for each in classes)):
        return _File(str(path), "", imports, stands_alone=chooses)
    doubt = f"it has no class with a method choose; enter a program as {EXEC}COMMAND"
    return _File(str(path) if classes or chooses else None, doubt, imports)
