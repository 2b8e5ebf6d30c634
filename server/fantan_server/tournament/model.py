"""A tournament's state.

open --> playing <--> between
  |         |            |
  +----> finished <------+
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fantan_protocol.messages.tournament import BETWEEN, FINISHED, OPEN, PAR, PLAYING
from fantan_rules import Game, find_game
from fantan_server.storage.tournaments import Entrant, SavedTournament, Settings, Sitting, Stored


@dataclass(eq=False, slots=True)
class Tournament:
    """`rounds` has the tables of each round that has begun."""

    number: int
    saved: SavedTournament
    rounds: list[list[Sitting]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.saved.name

    @property
    def settings(self) -> Settings:
        return self.saved.settings

    @property
    def game(self) -> Game:
        return find_game(self.settings.game)

    @property
    def entrants(self) -> dict[int, Entrant]:
        """By player, in order of entry, with those who are barred, or played and withdrew."""
        return self.saved.entrants

    @property
    def entered(self) -> list[int]:
        return [player for player, entrant in self.entrants.items() if not entrant.is_withdrawn]

    @property
    def ranked(self) -> list[int]:
        """Those in the standings: all but whoever was withdrawn before they had played."""
        return [p for p in self.entrants if self.is_entered(p) or self.has_played(p)]

    @property
    def in_play(self) -> list[Sitting]:
        return [each for each in self.latest if each.places is None]

    @property
    def unopened(self) -> list[Sitting]:
        """Those whose seats have been given out, and that have no table yet."""
        return [each for each in self.in_play if each.table_id is None]

    @property
    def latest(self) -> list[Sitting]:
        return self.rounds[-1] if self.rounds else []

    @property
    def rounds_left(self) -> int:
        """Those that have not begun."""
        return 0 if self.saved.ended_at else self.settings.rounds - len(self.rounds)

    @property
    def state(self) -> str:
        if self.in_play:
            return PLAYING
        if not self.rounds_left:
            return FINISHED
        return BETWEEN if self.rounds else OPEN

    @property
    def final_is_next(self) -> bool:
        return self.settings.has_final and self.rounds_left == 1

    def is_entered(self, player: int) -> bool:
        return player in self.entrants and not self.entrants[player].is_withdrawn

    def has_played(self, player: int) -> bool:
        """Whether they have had a seat, or a correction."""
        is_corrected = any(each.player == player for each in self.saved.corrections)
        return is_corrected or any(player in sitting.players for sitting in self.sittings())

    def is_inside(self, player: int) -> bool:
        """Whether they need no password."""
        is_known = player in self.entrants and not self.entrants[player].is_barred
        return is_known or player == self.saved.director or self.saved.password_hash is None

    def rename(self, player: int, name: str) -> bool:
        """It keeps copies of names, since people need not be connected. False if it has none."""
        if player == self.saved.director:
            self.saved.director_name = name
        if player in self.entrants:
            self.entrants[player].name = name
        return player == self.saved.director or player in self.entrants

    def sitting_of(self, player: int) -> Sitting | None:
        """In the latest round."""
        return next((each for each in self.latest if player in each.players), None)

    def sittings(self) -> Iterator[Sitting]:
        return (sitting for tables in self.rounds for sitting in tables)

    def without_par(self) -> Iterator[tuple[Sitting, int]]:
        """Each hand that is waiting for its par, by its table and its number there."""
        for sitting in self.sittings() if self.settings.scoring == PAR else ():
            yield from ((sitting, n) for n, hand in enumerate(sitting.hands, 1) if not hand.par)


def restored(stored: Stored) -> Tournament:
    number, saved, sittings = stored
    last = max((sitting.round for sitting in sittings), default=0)
    rounds = [[each for each in sittings if each.round == n] for n in range(1, last + 1)]
    return Tournament(number, saved, rounds)
