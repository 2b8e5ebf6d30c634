"""Copies the journal's main file, while somebody else holds it still."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from fantan_server.storage.database import FILE_NAME, JournalError
from fantan_server.storage.syncing import force_to_disk

_CHUNK_BYTES = 1 << 20
# SQLite keeps its locks on these bytes, and no data. On Windows nobody else may read them.
_LOCKS_AT, _LOCK_BYTES = 1 << 30, 512


@contextmanager
def new_copy(folder: Path, target: Path) -> Iterator[Callable[[], None]]:
    """Gives the step that copies. `target` is replaced only by a whole copy, after the block.

    Only its owner can read it. Raises `JournalError`.
    """
    _check_target(folder, target)
    try:
        descriptor, name = tempfile.mkstemp(".part", f".{target.name}.", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as copy:
                yield partial(_copy, folder / FILE_NAME, copy)
                copy.flush()
                force_to_disk(copy.fileno())
            _verify(name)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise JournalError(f"cannot write {target} ({error.strerror}): no copy was made") from None


def _check_target(folder: Path, target: Path) -> None:
    if target.is_dir():
        raise JournalError(f"{target} is a folder: name a file, such as {target / FILE_NAME}")
    real = target.resolve()
    is_ours = real.parent == folder.resolve() and real.name.startswith(FILE_NAME)
    # SQLite would apply another server's log to our copy.
    if is_ours or Path(f"{real}-wal").exists():
        raise JournalError(f"{target} is a server's own journal: name another file")


def _copy(source: Path, copy: BinaryIO) -> None:
    with source.open("rb", buffering=0) as journal:
        while True:
            if journal.tell() == _LOCKS_AT:
                copy.write(bytes(_LOCK_BYTES))
                journal.seek(_LOCK_BYTES, os.SEEK_CUR)
            if not (chunk := journal.read(_CHUNK_BYTES - journal.tell() % _CHUNK_BYTES)):
                return
            copy.write(chunk)


def _verify(name: str) -> None:
    try:
        with closing(sqlite3.connect(name)) as copy:
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise JournalError(
            f"the journal is damaged ({' '.join(verdict.split())}): no copy was made"
        )
