"""The one transaction that all the stores write in."""

import shutil
import sqlite3
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from fantan_server.clock import Wakeup
from fantan_server.storage.database import (
    FILE_NAME,
    LOG_PAGES,
    JournalError,
    explain,
    open_database,
)
from fantan_server.storage.migrations import MIGRATIONS

_LEAST_LOG_PAGES = 8


class Transaction:
    """Writes wait for `commit`, but a read sees them. All but `write` raise `JournalError`.

    The task that commits waits on `wakeup`.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.connection = open_database(folder)
        self.wakeup = Wakeup()
        self.commits = 0
        self._is_held = False
        self._log_pages = LOG_PAGES
        self._writes: list[tuple[str, tuple[object, ...]]] = []
        self._failure: JournalError | None = None

    def write(self, statement: str, *values: object) -> None:
        self._writes.append((statement, values))
        self.wakeup.wake()

    def rows(self, query: str, *values: object) -> list[Any]:
        self._apply()
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def number(self, query: str, *values: object) -> int:
        rows = self.rows(query, *values)
        return int(rows[0][0] or 0) if rows else 0

    def commit(self) -> None:
        self._apply(and_commit=True)

    def run(self, script: str) -> None:
        """Upkeep of the file, which cannot be part of a transaction. Commit first."""
        try:
            self.connection.executescript(script)
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def hold_still(self, is_held: bool) -> None:
        """While held, the main file has all that was committed before, and nothing changes it."""
        self._is_held = is_held
        if is_held:
            self.run("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA wal_autocheckpoint = 0")
        else:
            self.connection.execute(f"PRAGMA wal_autocheckpoint = {self._log_pages}")

    def fit_log_to_disk(self) -> None:
        """Empty the log, and from now on fold it before it takes a quarter of the free space."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")
        free_pages = shutil.disk_usage(self.path.parent).free // self.number("PRAGMA page_size")
        self._log_pages = min(max(free_pages // 4, _LEAST_LOG_PAGES), LOG_PAGES)
        self.run(f"PRAGMA wal_autocheckpoint = {self._log_pages}")

    def fold_log(self) -> None:
        """Now, so that no commit has to. A log's first write waits for the disk too."""
        if not (self._is_held or self.connection.in_transaction):
            self.run(f"PRAGMA wal_checkpoint; PRAGMA user_version = {len(MIGRATIONS)}")

    def size(self) -> int:
        return self.number("PRAGMA page_count") * self.number("PRAGMA page_size")

    def _apply(self, and_commit: bool = False) -> None:
        # Once writes are lost, no later commit may pass for theirs.
        if self._failure:
            raise self._failure
        connection, writes, self._writes = self.connection, self._writes, []
        try:
            if writes and not connection.in_transaction:
                connection.execute("BEGIN")
            for statement, alike in groupby(writes, itemgetter(0)):
                connection.executemany(statement, map(itemgetter(1), alike))
            if and_commit and connection.in_transaction:
                connection.execute("COMMIT")
                self.commits += 1
        except sqlite3.Error as error:
            self._failure = explain(error, self.path)
            raise self._failure from error
