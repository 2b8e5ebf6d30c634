"""What the server keeps on disk: live tables, players, and the records of finished hands.

Writes wait in memory until `commit`, which the outbox calls before it sends anything. A table
saves one small row for a move, and a whole checkpoint for any other change.
"""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Leader
from fantan_server.storage.checkpoints import SavedMove, SavedTable, pack
from fantan_server.storage.database import FILE_NAME, explain, open_database

log = logging.getLogger(__name__)

# A token that never sat in a match is forgotten after this long unused.
_PASSER_BY_SECONDS = 30 * 24 * 3600
_LEADER = "SELECT id, name, matches, wins, round(1.0 * chips_won / chip_hands, 2) FROM players"


class KnownPlayer(NamedTuple):
    id: int
    name: str
    last_match: str | None


class Journal:
    """Opening, reading and `commit` raise `JournalError`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._database = open_database(folder)
        self._statements: list[tuple[str, tuple[object, ...]]] = []
        self._moves: list[tuple[int, int, bytes]] = []
        self._checkpoints: dict[int, Callable[[], bytes | None] | None] = {}
        self.on_write: Callable[[], None] = lambda: None
        try:
            self._last_player = self._number("SELECT seq FROM sqlite_sequence")
            self._last_table = self._number("SELECT max(id) FROM tables")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    def commit(self) -> None:
        if not (self._moves or self._statements or self._checkpoints):
            return
        checkpoints: dict[int, bytes | None] = {}
        # First, and one at a time: a table that fails to make its checkpoint writes again.
        while self._checkpoints:
            table_id, make = self._checkpoints.popitem()
            checkpoints[table_id] = make() if make else None
        statements, self._statements = self._statements, []
        moves, self._moves = self._moves, []
        execute = self._database.execute
        try:
            execute("BEGIN")
            for statement in statements:
                execute(*statement)
            self._database.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)
            for table_id, checkpoint in checkpoints.items():
                execute("DELETE FROM moves WHERE table_id = ?", (table_id,))
                if checkpoint is None:
                    execute("DELETE FROM tables WHERE id = ?", (table_id,))
                else:
                    execute("REPLACE INTO tables VALUES (?, ?)", (table_id, checkpoint))
            execute("COMMIT")
        except sqlite3.Error as error:
            raise explain(error, self._path) from error

    def new_table_id(self) -> int:
        self._last_table += 1
        return self._last_table

    def save_table(self, table_id: int, checkpoint: Callable[[], bytes | None] | None) -> None:
        """`checkpoint` is called once, at the commit. None forgets the table."""
        self._checkpoints[table_id] = checkpoint
        self.on_write()

    def save_move(self, table_id: int, step: int, move: SavedMove) -> None:
        if table_id not in self._checkpoints:
            self._moves.append((table_id, step, pack(move)))
            self.on_write()

    def live_tables(self) -> Iterator[tuple[int, SavedTable]]:
        """Each table, with the moves since its checkpoint added to its hand."""
        for table_id, checkpoint in self._rows("SELECT id, checkpoint FROM tables ORDER BY id"):
            later = self._rows("SELECT move FROM moves WHERE table_id = ? ORDER BY step", table_id)
            try:
                table = msgspec.msgpack.decode(checkpoint, type=SavedTable)
                moves = [msgspec.msgpack.decode(move, type=SavedMove) for (move,) in later]
            except (msgspec.DecodeError, UnicodeError, TypeError) as error:
                log.error(
                    "table %d in %s is damaged, and is skipped: %s", table_id, self._path, error
                )
                continue
            if moves and table.play and table.play.hand:
                table.play.hand.moves += moves
                table.play.seconds = moves[-1].seconds
                table.seq += len(moves)
            yield table_id, table

    def add_player(self, token_hash: bytes, name: str) -> int:
        self._last_player += 1
        self._write(
            "INSERT INTO players (id, token_hash, name, seen_at) VALUES (?, ?, ?, ?)",
            *(self._last_player, token_hash, name, int(time.time())),
        )
        return self._last_player

    def saw_player(self, player: int, name: str) -> None:
        self._write(
            "UPDATE players SET name = ?, seen_at = ? WHERE id = ?", name, int(time.time()), player
        )

    def forget_passers_by(self, keep: set[int]) -> None:
        long_ago = int(time.time()) - _PASSER_BY_SECONDS
        query = "SELECT id FROM players WHERE last_match IS NULL AND seen_at < ?"
        for (player,) in self._rows(query, long_ago):
            if player not in keep:
                self._write("DELETE FROM players WHERE id = ?", player)

    def player_with_token(self, token_hash: bytes) -> KnownPlayer | None:
        return self._player("token_hash", token_hash)

    def player_with_id(self, player: int) -> KnownPlayer | None:
        return self._player("id", player)

    def began_match(self, player: int, match: str) -> None:
        self._write("UPDATE players SET last_match = ? WHERE id = ?", match, player)

    def finished_match(self, player: int, won: bool, chip_hands: int, chips_won: int) -> None:
        self._write(
            "UPDATE players SET matches = matches + 1, wins = wins + ?,"
            " chip_hands = chip_hands + ?, chips_won = chips_won + ? WHERE id = ?",
            *(won, chip_hands, chips_won, player),
        )

    def leaders(self, most: int) -> list[Leader]:
        query = f"{_LEADER} WHERE matches > 0 ORDER BY wins DESC, matches, id LIMIT ?"
        return [Leader(*row) for row in self._rows(query, most)]

    def leader(self, player: int) -> Leader | None:
        rows = self._rows(f"{_LEADER} WHERE matches > 0 AND id = ?", player)
        return Leader(*rows[0]) if rows else None

    def add_record(self, record: Record) -> None:
        text = msgspec.json.encode(record).decode()
        self._write("INSERT INTO records VALUES (?, ?, ?)", record.match, record.hand_number, text)

    def count_records(self, match: str) -> int:
        return self._number("SELECT max(hand_number) FROM records WHERE match = ?", match)

    def records(self, match: str, skip: int, most: int) -> list[Record]:
        query = "SELECT record FROM records WHERE match = ? AND hand_number > ?"
        rows = self._rows(f"{query} ORDER BY hand_number LIMIT ?", match, skip, most)
        return [msgspec.json.decode(text, type=Record) for (text,) in rows]

    def _player(self, column: str, value: object) -> KnownPlayer | None:
        rows = self._rows(f"SELECT id, name, last_match FROM players WHERE {column} = ?", value)
        return KnownPlayer(*rows[0]) if rows else None

    def _write(self, statement: str, *values: object) -> None:
        self._statements.append((statement, values))
        self.on_write()

    def _number(self, query: str, *values: object) -> int:
        rows = self._rows(query, *values)
        return int(rows[0][0] or 0) if rows else 0

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise explain(error, self._path) from error
