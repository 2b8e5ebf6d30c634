"""What a table plays, and how."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import msgspec

from fantan_protocol.fields import Options
from fantan_protocol.rules import Game, Rules, find_game
from fantan_protocol.rules.table_options import TableOptions


@dataclass(frozen=True, slots=True)
class Terms:
    """`options` has all that are in force; `rules` and `table` are its two parts."""

    game: Game
    options: Options
    rules: Rules
    table: TableOptions

    @classmethod
    def of(cls, name: str, given: Mapping[str, object], seats: int) -> Self:
        """Raises `Refusal`."""
        game = find_game(name)
        options, rules = game.options_in_force(given), game.rules(given)
        game.check_seats(seats, rules)
        return cls(game, options, rules, msgspec.convert(options, TableOptions))
