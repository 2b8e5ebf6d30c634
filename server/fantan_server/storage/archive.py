"""The records of finished hands."""

from collections.abc import Iterator

import msgspec

from fantan_protocol.messages.record import Record
from fantan_server.storage.transaction import Transaction

_ROWS_AT_A_TIME = 50


class _Dated(msgspec.Struct):
    time: str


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

    def ended_before(self, time: str, now: str) -> Iterator[list[str]]:
        """The matches with no hand since that time, a few at a go.

        Rows are in order of time, except any that a wrong clock has put in the future.
        """
        query = "SELECT rowid, match, record FROM records WHERE rowid > ? ORDER BY rowid LIMIT ?"
        latest = "SELECT record FROM records WHERE match = ? ORDER BY hand_number DESC LIMIT 1"
        read, done = self._transaction.rows, 0
        while rows := read(query, done, _ROWS_AT_A_TIME):
            if all(time <= _time_of(record) <= now for *_, record in rows):
                return
            done, matches = rows[-1][0], {match for _, match, _ in rows}
            yield [match for match in matches if _time_of(read(latest, match)[0][0]) < time]

    def forget(self, match: str, hands_kept: int) -> None:
        statement = "DELETE FROM records WHERE match = ? AND hand_number > ?"
        self._transaction.write(statement, match, hands_kept)


def _time_of(record: str) -> str:
    return msgspec.json.decode(record, type=_Dated).time
