"""The records of finished hands."""

import msgspec

from fantan_protocol.messages.record import Record
from fantan_server.storage.transaction import Transaction


class Archive:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def add(self, record: Record) -> None:
        row = record.match, record.hand_number, msgspec.json.encode(record).decode()
        self._transaction.write("INSERT INTO records VALUES (?, ?, ?)", *row)

    def count(self, match: str) -> int:
        query = "SELECT max(hand_number) FROM records WHERE match = ?"
        return self._transaction.number(query, match)

    def records(self, match: str, skip: int, most: int) -> list[Record]:
        query = "SELECT record FROM records WHERE match = ? AND hand_number > ?"
        rows = self._transaction.rows(f"{query} ORDER BY hand_number LIMIT ?", match, skip, most)
        return [msgspec.json.decode(text, type=Record) for (text,) in rows]
