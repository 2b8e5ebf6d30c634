"""The standings of a table's evening, across its matches and games."""

from collections.abc import Sequence

from msgspec.structs import replace

from fantan_protocol.messages.table import EveningRow
from fantan_server.storage.league import StoredFinish

# Every change of the table carries them, so those who are gone must not pile up.
_MOST_ROWS = 24


def after_match(
    rows: list[EveningRow], finishes: Sequence[StoredFinish], counts: bool
) -> list[EveningRow]:
    """A match that does not count for the evening may have changed ratings all the same."""
    # A person is known by their number, and a computer by its name.
    by_who = {row.player or row.name: row for row in rows}
    for finish in finishes if counts else ():
        who = finish.player or finish.name
        row = by_who.pop(who, EveningRow(0, finish.player, finish.name, 0, 0, 0))
        by_who[who] = replace(
            row,
            name=finish.name,
            points=row.points + sum(other.place > finish.place for other in finishes),
            matches=row.matches + 1,
            wins=row.wins + finish.won,
        )
    kept = sorted([*by_who.values()][-_MOST_ROWS:], key=lambda row: (-row.points, -row.wins))
    points, changes = [row.points for row in kept], {f.player: f.rating_change for f in finishes}
    return [
        replace(row, place=points.index(row.points) + 1, rating_change=changes.get(row.player))
        for row in kept
    ]
