"""Steps forwards and backwards through a file or a folder of records, however large."""

import os
import pickle
import tempfile
from pathlib import Path

from fantan_protocol.records.files import Entry, read_path

# So that the count of an ordinary match is known from the start.
_READ_AHEAD = 200
_BYTES_IN_MEMORY = 1024 * 1024
_LENGTH_BYTES = 4


class RecordCursor:
    """`entry` is the `number`th, from 1. If there are none at all, they are None and 0.

    `count` is None until the end is near. The caller closes the cursor. Opening it raises
    `OSError`, and so does `forward` if the temporary folder is full.

    The source is read once, so it may be a pipe. What has been read goes to a temporary file, each
    entry followed by its length, by which the one before is found.
    """

    def __init__(self, path: Path) -> None:
        self._unread = read_path(path)
        self._kept = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._kept_count = 0
        self._start = self._end = 0  # Of `entry`, in that file.
        self.entry: Entry | None = None
        self.number = 0
        self.count: int | None = None
        self.forward()

    def forward(self) -> bool:
        """False, having stayed put, at the last entry."""
        while self.count is None and self._kept_count <= self.number + _READ_AHEAD:
            self._keep_another()
        if self.number == self.count:
            return False
        self._load(self._end)
        self.number += 1
        return True

    def back(self) -> bool:
        """False, having stayed put, at the first entry."""
        if self.number <= 1:
            return False
        end_of_previous = self._kept.seek(self._start - _LENGTH_BYTES)
        self._load(end_of_previous - int.from_bytes(self._kept.read(_LENGTH_BYTES)))
        self.number -= 1
        return True

    def close(self) -> None:
        self._unread.close()
        self._kept.close()

    def _keep_another(self) -> None:
        entry = next(self._unread, None)
        if entry is None:
            self.count = self._kept_count
            return
        data = pickle.dumps(entry)
        self._kept.seek(0, os.SEEK_END)
        self._kept.write(data + len(data).to_bytes(_LENGTH_BYTES))
        self._kept_count += 1

    def _load(self, start: int) -> None:
        self._start = self._kept.seek(start)
        self.entry = pickle.load(self._kept)
        self._end = self._kept.tell() + _LENGTH_BYTES
