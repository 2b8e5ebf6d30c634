"""The standings of a table's evening, across its matches and games."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from fantan_protocol.messages.league import Rated
from fantan_protocol.messages.table import EveningRow
from fantan_server.storage.league import StoredFinish

# Every change of the table carries them, so those who are gone must not pile up.
_MOST_ROWS = 24


def after_match(
    rows: list[EveningRow], finishes: Sequence[StoredFinish], ratings: Mapping[int | None, Rated]
) -> list[EveningRow]:
    """A person is known by their number, and a computer by its name."""
    by_who = {row.player or row.name: replace(row, rating=None, rating_change=None) for row in rows}
    for finish in finishes:
        who = finish.player or finish.name
        row = by_who.pop(who, EveningRow(0, finish.player, finish.name, 0, 0, 0))
        by_who[who] = replace(
            row,
            name=finish.name,
            points=row.points + sum(other.place > finish.place for other in finishes),
            matches=row.matches + 1,
            wins=row.wins + (finish.place == 1),
            rating=ratings.get(finish.player),
            rating_change=finish.rating_change,
        )
    kept = sorted([*by_who.values()][-_MOST_ROWS:], key=lambda row: (-row.points, -row.wins))
    points = [row.points for row in kept]
    return [replace(row, place=points.index(row.points) + 1) for row in kept]
