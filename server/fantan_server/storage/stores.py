"""The stores of one data folder."""

from copy import copy
from pathlib import Path
from typing import Self

from fantan_protocol.messages.record import Record
from fantan_server.storage.accounts import AccountStore
from fantan_server.storage.archive import Archive
from fantan_server.storage.checkpoints import SavedMove
from fantan_server.storage.journal import Journal
from fantan_server.storage.leaderboard import Leaderboard
from fantan_server.storage.league import LeagueStore
from fantan_server.storage.transaction import Transaction


class _NoJournal(Journal):
    def table_changed(self, table_id: int) -> None:
        pass

    def add_move(self, table_id: int, step: int, move: SavedMove) -> None:
        pass


class _NoArchive(Archive):
    def add(self, record: Record) -> None:
        pass


class Stores:
    """It holds the folder's lock until `close`. Opening and `commit` raise `JournalError`."""

    def __init__(self, folder: Path) -> None:
        self.transaction = transaction = Transaction(folder)
        try:
            self.journal = Journal(transaction)
            self.accounts = AccountStore(transaction)
            self.league = LeagueStore(transaction)
        except BaseException:
            self.close()
            raise
        self.leaderboard = Leaderboard(transaction)
        self.archive = Archive(transaction)

    def keeping_no_play(self) -> Self:
        """A twin, for a table whose moves and hands are to be forgotten."""
        twin = copy(self)
        twin.journal, twin.archive = _NoJournal(self.transaction), _NoArchive(self.transaction)
        return twin

    def commit(self) -> None:
        """All that was written since the last, or none of it. Call it before telling anyone."""
        self.journal.write_checkpoints()
        self.transaction.commit()

    def close(self) -> None:
        self.transaction.connection.close()
