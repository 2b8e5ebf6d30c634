"""Everyone who has been given a token."""

import time
from collections.abc import Container
from typing import NamedTuple

from fantan_server.storage.transaction import Transaction

# A token that never sat in a match is forgotten after this long unused.
_PASSER_BY_SECONDS = 30 * 24 * 3600


class StoredAccount(NamedTuple):
    id: int
    name: str
    last_match: str | None


class AccountStore:
    def __init__(self, transaction: Transaction) -> None:
        self._write, self._rows = transaction.write, transaction.rows
        self._last_id = transaction.number("SELECT seq FROM sqlite_sequence WHERE name = 'players'")

    def add(self, token_hash: bytes, name: str) -> int:
        self._last_id += 1
        self._write(
            "INSERT INTO players (id, token_hash, name, seen_at) VALUES (?, ?, ?, ?)",
            *(self._last_id, token_hash, name, int(time.time())),
        )
        return self._last_id

    def seen(self, player: int, name: str) -> None:
        self._write(
            "UPDATE players SET name = ?, seen_at = ? WHERE id = ?", name, int(time.time()), player
        )

    def began_match(self, player: int, match: str) -> None:
        self._write("UPDATE players SET last_match = ? WHERE id = ?", match, player)

    def forget_passers_by(self, keep: Container[int]) -> None:
        long_ago = int(time.time()) - _PASSER_BY_SECONDS
        query = "SELECT id FROM players WHERE last_match IS NULL AND seen_at < ?"
        for (player,) in self._rows(query, long_ago):
            if player not in keep:
                self._write("DELETE FROM players WHERE id = ?", player)

    def with_token(self, token_hash: bytes) -> StoredAccount | None:
        return self._where("token_hash", token_hash)

    def with_id(self, player: int) -> StoredAccount | None:
        return self._where("id", player)

    def _where(self, column: str, value: object) -> StoredAccount | None:
        rows = self._rows(f"SELECT id, name, last_match FROM players WHERE {column} = ?", value)
        return StoredAccount(*rows[0]) if rows else None
