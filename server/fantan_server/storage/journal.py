"""The live tables. Each saves one small row for a move, and a checkpoint for any other change."""

import logging
from collections.abc import Callable, Iterator

import msgspec

from fantan_server.storage.checkpoints import SavedMove, SavedTable, pack
from fantan_server.storage.transaction import Transaction

log = logging.getLogger(__name__)


class Journal:
    """`checkpoint_of` is asked for each changed table once, at the commit. None forgets it."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._changed: set[int] = set()
        self._last_table = transaction.number("SELECT max(id) FROM tables")
        self.checkpoint_of: Callable[[int], bytes | None] = lambda table_id: None

    def new_table_id(self) -> int:
        self._last_table += 1
        return self._last_table

    def table_changed(self, table_id: int) -> None:
        self._changed.add(table_id)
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
            table_id = self._changed.pop()
            write("DELETE FROM moves WHERE table_id = ?", table_id)
            if checkpoint := self.checkpoint_of(table_id):
                write("REPLACE INTO tables VALUES (?, ?)", table_id, checkpoint)
            else:
                write("DELETE FROM tables WHERE id = ?", table_id)

    def live_tables(self) -> Iterator[tuple[int, SavedTable]]:
        """Each table, with the moves since its checkpoint added to its hand."""
        rows, path = self._transaction.rows, self._transaction.path
        for table_id, checkpoint in rows("SELECT id, checkpoint FROM tables ORDER BY id"):
            later = rows("SELECT move FROM moves WHERE table_id = ? ORDER BY step", table_id)
            try:
                table = msgspec.msgpack.decode(checkpoint, type=SavedTable)
                moves = [msgspec.msgpack.decode(move, type=SavedMove) for (move,) in later]
            except (msgspec.DecodeError, UnicodeError, TypeError) as error:
                log.error("table %d in %s is damaged, and is skipped: %s", table_id, path, error)
                continue
            if moves and table.play and table.play.hand:
                table.play.hand.moves += moves
                table.play.seconds = moves[-1].seconds
                table.seq += len(moves)
            yield table_id, table
