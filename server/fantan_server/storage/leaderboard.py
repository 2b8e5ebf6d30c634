"""Each person's matches, wins and chips."""

from typing import NamedTuple

from fantan_protocol.messages.replies import Leader
from fantan_server.storage.transaction import Transaction

_LEADERS = (
    "SELECT id, name, matches, wins, round(1.0 * chips_won / chip_hands, 2) AS gain"
    " FROM players WHERE matches > 0 AND NOT removed"
)


class Credit(NamedTuple):
    """What one match adds to a person's row."""

    won: bool
    chip_hands: int
    chips_won: int
    player: int


class Leaderboard:
    def __init__(self, transaction: Transaction) -> None:
        self._write, self._rows = transaction.write, transaction.rows

    def add(self, credit: Credit) -> None:
        self._write(
            "UPDATE players SET matches = matches + 1, wins = wins + ?,"
            " chip_hands = chip_hands + ?, chips_won = chips_won + ? WHERE id = ?",
            *credit,
        )

    def best(self, most: int) -> list[Leader]:
        query = f"{_LEADERS} ORDER BY wins DESC, matches, coalesce(gain, 0) DESC, id LIMIT ?"
        return [Leader(*row) for row in self._rows(query, most)]

    def row_of(self, player: int) -> Leader | None:
        rows = self._rows(f"{_LEADERS} AND id = ?", player)
        return Leader(*rows[0]) if rows else None
