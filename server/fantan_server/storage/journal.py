"""The live tables. Each saves one small row for a move, and a checkpoint for any other change."""

import logging
from collections.abc import Callable, Iterator

import msgspec

from fantan_server.storage.checkpoints import SavedMove, SavedTable, pack
from fantan_server.storage.transaction import Transaction
from fantan_server.storage.upgrading import upgraded

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._changed: dict[int, Callable[[], bytes | None]] = {}
        self._last_table = transaction.number("SELECT max(id) FROM tables")

    def new_table_id(self) -> int:
        self._last_table += 1
        return self._last_table

    def save(self, table_id: int, checkpoint: Callable[[], bytes | None]) -> None:
        """The checkpoint is made once, at the commit. None forgets the table."""
        self._changed[table_id] = checkpoint
        self._transaction.wakeup.wake()

    def add_move(self, table_id: int, step: int, move: SavedMove) -> None:
        """`step` must only grow between two checkpoints."""
        if table_id not in self._changed:
            self._transaction.write(
                "INSERT INTO moves VALUES (?, ?, ?)", table_id, step, pack(move)
            )

    def write_checkpoints(self) -> None:
        write = self._transaction.write
        # One at a time: a table that fails to make its checkpoint changes again.
        while self._changed:
            table_id, make_checkpoint = self._changed.popitem()
            write("DELETE FROM moves WHERE table_id = ?", table_id)
            if checkpoint := make_checkpoint():
                write("REPLACE INTO tables (id, checkpoint) VALUES (?, ?)", table_id, checkpoint)
            else:
                write("DELETE FROM tables WHERE id = ?", table_id)

    def live_tables(self) -> Iterator[tuple[int, SavedTable, bool]]:
        """Each table with the moves since its checkpoint, and whether it comes from a backup."""
        rows, path = self._transaction.rows, self._transaction.path
        for table_id, checkpoint, from_backup in rows("SELECT * FROM tables ORDER BY id"):
            later = rows("SELECT move FROM moves WHERE table_id = ? ORDER BY step", table_id)
            try:
                table = msgspec.convert(upgraded(msgspec.msgpack.decode(checkpoint)), SavedTable)
                moves = [msgspec.msgpack.decode(move, type=SavedMove) for (move,) in later]
            except (msgspec.DecodeError, ValueError, TypeError, LookupError) as error:
                log.error("table %d in %s is damaged, and is skipped: %s", table_id, path, error)
                continue
            if moves and table.match and table.match.hand:
                table.match.hand.moves += moves
                table.match.seconds = moves[-1].seconds
                table.seq += len(moves)
            yield table_id, table, from_backup
