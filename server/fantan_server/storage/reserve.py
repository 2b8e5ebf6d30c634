"""A file that holds some disk space back, so that a server on a full disk can dig itself out.

SQLite needs free space for every safe write, even for one that deletes.
"""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

FILE_NAME = "journal.sqlite3-reserve"
# More than the main file grows when a full log is folded into it.
_MOST_BYTES = 2 << 20
_CHUNK_BYTES = 1 << 14


def release(folder: Path) -> int:
    """Returns how many bytes that has freed. Call it only while holding the journal's lock."""
    try:
        size = (folder / FILE_NAME).stat().st_size
        (folder / FILE_NAME).unlink()
    except OSError:
        return 0
    return size


def set_aside(folder: Path, at_least: int) -> int:
    """Hold back half of the free space, up to a limit, or `at_least` bytes if that is more.

    Returns how many bytes are known to be still free. It finds that out by writing them, because
    a file system's own figure leaves out quotas.
    """
    private, room, size = partial(os.open, mode=0o600), 0, 0
    with suppress(OSError), open(folder / FILE_NAME, "wb", buffering=0, opener=private) as file:
        with suppress(OSError):
            while room < 2 * _MOST_BYTES:
                # Zeros would take no space on a file system that compresses.
                room += file.write(os.urandom(_CHUNK_BYTES))
        size = file.truncate(max(room // 2, min(room, at_least)))
    return room - size
