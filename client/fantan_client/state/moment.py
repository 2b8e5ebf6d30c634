"""One moment of a match, live or replayed: a board, and what else it takes to show it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from fantan_client.text import describe
from fantan_protocol.messages.board import Board, CardBoard
from fantan_protocol.messages.catalogue import GameInfo

_NO_CARDS = CardBoard([], [], [], [], None, [], None, None)


def game_named(name: str, games: Sequence[GameInfo]) -> GameInfo:
    """Of one that is not on offer, only the name is known."""
    return next((g for g in games if g.name == name), GameInfo(name, name, "", "", 1, 1, ()))


@dataclass(frozen=True)
class Moment:
    """`seat` is the viewer's. `absences` say, by seat, why its owner is not playing it."""

    game: GameInfo
    board: Board
    seat: int | None
    absences: list[str]

    @property
    def cards(self) -> CardBoard:
        return self.board.cards or _NO_CARDS

    @property
    def open_hands(self) -> list[tuple[str, list[str]]]:
        seats = enumerate(self.board.seats)
        return [(each.name, each.cards) for seat, each in seats if each.cards and seat != self.seat]

    def in_words(self) -> list[str]:
        return describe.position(self.game.title, self.board, self.seat, self.absences)

    def without_own_discards(self) -> Self:
        seats = [
            structs.replace(each, face_down_cards=[]) if seat == self.seat else each
            for seat, each in enumerate(self.board.seats)
        ]
        return replace(self, board=structs.replace(self.board, seats=seats))
