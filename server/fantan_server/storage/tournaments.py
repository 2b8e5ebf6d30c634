"""Tournaments. Each has a checkpoint, and one more for each table of each round.

The structs are part of the journal's format, so a field may only be added, with a default.
"""

import logging
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum

import msgspec
from msgspec import Struct

from fantan_protocol.fields import Options
from fantan_protocol.messages.league import TournamentResult
from fantan_protocol.text import name_key
from fantan_server.storage.checkpoints import pack
from fantan_server.storage.transaction import Transaction

log = logging.getLogger(__name__)


class Settings(Struct, frozen=True):
    """`minutes` is a round's time limit, or 0."""

    game: str
    options: Options
    seats: int
    rounds: int
    scoring: str
    has_final: bool
    minutes: int


class Entrant(Struct):
    """One who `was_added` was entered by the director, and one who `is_barred` was withdrawn."""

    name: str
    is_withdrawn: bool = False
    was_added: bool = False
    is_barred: bool = False


class Correction(Struct):
    player: int
    change: float
    note: str


class ScoredHand(Struct, array_like=True):
    """Each list is by seat. `par` is None until it has been worked out."""

    changes: list[int]
    by_stand_in: list[bool]
    par: list[float] | None = None


class Sitting(Struct, eq=False):
    """One table in one round. `players` has None for a computer, whose name is in `names`.

    `table_id` is None once the table has closed. `places` is None until its match is over.
    """

    round: int
    number: int
    players: list[int | None]
    names: list[str] = []
    table_id: int | None = None
    match: str = ""
    hands: list[ScoredHand] = []
    places: list[int] | None = None


class CallKind(StrEnum):
    PAUSE = "pause"
    PLAY_ON = "play_on"
    TIME = "time"


class Call(Struct, frozen=True, array_like=True):
    """What a table of the latest round is to be told. `by` is the director's name, for a pause."""

    table: int
    kind: CallKind
    by: str


class SavedTournament(Struct):
    """`seconds` have been played of the latest round. `ended_at` is empty until it is finished.

    `calls` are those that have not reached their tables yet, in order.
    """

    name: str
    settings: Settings
    director: int
    director_name: str
    password_hash: bytes | None = None
    entrants: dict[int, Entrant] = {}
    corrections: list[Correction] = []
    seconds: float = 0.0
    time_was_called: bool = False
    ended_at: str = ""
    idle_hours: int = 0
    calls: list[Call] = []


Stored = tuple[int, SavedTournament, list[Sitting]]


class TournamentStore:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._changed: dict[int, Callable[[], SavedTournament]] = {}
        self._last = transaction.number("SELECT max(id) FROM tournaments")

    def add(self, tournament: SavedTournament) -> int:
        """Returns its number."""
        self._last += 1
        row = self._last, name_key(tournament.name), pack(tournament)
        self._transaction.write("INSERT INTO tournaments VALUES (?, ?, 1, ?)", *row)
        return self._last

    def save(self, number: int, checkpoint: Callable[[], SavedTournament]) -> None:
        """The checkpoint is made once, at the commit."""
        self._changed[number] = checkpoint
        self._transaction.wakeup.wake()

    def write_checkpoints(self) -> None:
        while self._changed:
            number, checkpoint = self._changed.popitem()
            statement = "UPDATE tournaments SET checkpoint = ? WHERE id = ?"
            self._transaction.write(statement, pack(checkpoint()), number)

    def save_sitting(self, number: int, sitting: Sitting) -> None:
        row = number, sitting.round, sitting.number, pack(sitting)
        self._transaction.write("REPLACE INTO tournament_tables VALUES (?, ?, ?, ?)", *row)

    def save_places(self, number: int, places: Mapping[int, int]) -> None:
        self._transaction.write("DELETE FROM tournament_places WHERE tournament = ?", number)
        for row in places.items():
            self._transaction.write("INSERT INTO tournament_places VALUES (?, ?, ?)", number, *row)

    def unlist(self, number: int) -> None:
        self._transaction.write("UPDATE tournaments SET is_listed = 0 WHERE id = ?", number)

    def forget(self, number: int) -> None:
        """For one that had no round."""
        self._transaction.write("DELETE FROM tournaments WHERE id = ?", number)

    def listed(self) -> Iterator[Stored]:
        return self._where("is_listed ORDER BY id")

    def find(self, name: str, number: int | None) -> Stored | None:
        """By default, the latest of that name."""
        condition = "name_key = ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1"
        return next(self._where(condition, name_key(name), number), None)

    def past_of(self, player: int) -> Iterator[Stored]:
        """Those that they played in, and that are listed no more."""
        played = "SELECT tournament FROM tournament_places WHERE player = ?"
        return self._where(f"NOT is_listed AND id IN ({played})", player)

    def results_of(self, player: int, most: int) -> list[TournamentResult]:
        """The latest first."""
        self.write_checkpoints()
        rows = self._transaction.rows(
            "SELECT id, checkpoint, place,"
            " (SELECT count(*) FROM tournament_places AS field WHERE field.tournament = id)"
            " FROM tournament_places JOIN tournaments ON id = tournament"
            " WHERE player = ? ORDER BY tournament DESC LIMIT ?",
            *(player, most),
        )
        return [_result(*row) for row in rows]

    def _where(self, condition: str, *values: object) -> Iterator[Stored]:
        self.write_checkpoints()
        rows, decode = self._transaction.rows, msgspec.msgpack.decode
        query = f"SELECT id, checkpoint FROM tournaments WHERE {condition}"
        tables = "SELECT checkpoint FROM tournament_tables WHERE tournament = ?"
        tables += " ORDER BY round, number"
        for number, checkpoint in rows(query, *values):
            try:
                sittings = [decode(each, type=Sitting) for (each,) in rows(tables, number)]
                yield number, decode(checkpoint, type=SavedTournament), sittings
            except msgspec.DecodeError as error:
                log.error("tournament %d is damaged, and is skipped: %s", number, error)


def _result(number: int, checkpoint: bytes, place: int, entrants: int) -> TournamentResult:
    saved = msgspec.msgpack.decode(checkpoint, type=SavedTournament)
    return TournamentResult(
        saved.name, number, saved.settings.game, saved.ended_at, place, entrants
    )
