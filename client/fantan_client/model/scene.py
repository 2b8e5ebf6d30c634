"""One moment of a match, live or replayed: all that is needed to show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import msgspec

from fantan_client.model.words import counted
from fantan_client.trouble import Trouble
from fantan_protocol.cards import GIVE, PASS, cards_in, in_order
from fantan_protocol.messages.table import SeatInfo, Snapshot
from fantan_protocol.messages.view import PastMove, View
from fantan_protocol.rules import CARD_GAMES, GAMES, Game, Rules
from fantan_protocol.rules.layout import Layout, Rows
from fantan_protocol.rules.point_hands import FREE_PASSES, ShichiNarabeHand


def known_game(name: str) -> Game:
    if name not in GAMES:
        raise Trouble(f"this release does not know the game {name}: upgrade Fan Tan to play it")
    return GAMES[name]


def absence(sitter: SeatInfo | None) -> str:
    """In a word, why a seat's owner is not playing it; empty if they are."""
    if sitter is None:
        return ""
    return {"dropped": "offline", "left": "left"}.get(sitter.presence) or sitter.stand_in or ""


@dataclass(frozen=True)
class Scene:
    view: View
    names: Sequence[str]
    absences: Sequence[str]

    @classmethod
    def at(cls, table: Snapshot) -> Self | None:
        """None before the first deal."""
        if table.view is None:
            return None
        seats, ending = table.table.seats, table.view.match_ended
        names = [sitter.name if sitter else f"Seat {n}" for n, sitter in enumerate(seats, 1)]
        played_by = ending.names if ending and ending.names else names
        return cls(table.view, played_by, [absence(sitter) for sitter in seats])

    @property
    def game(self) -> Game:
        return known_game(self.view.game)

    @cached_property
    def settings(self) -> Rules:
        return msgspec.convert(self.view.options, Rules)

    @cached_property
    def layout(self) -> Layout:
        return CARD_GAMES[self.view.game].layout_after(self.settings, self.view.layout)

    @property
    def seats(self) -> range:
        return range(len(self.view.totals))

    @property
    def hand_word(self) -> str:
        return "hand" if self.game.has_cards else "round"

    @property
    def progress(self) -> str:
        of = f" of {self.settings.hands}" if self.settings.length == "hands" else ""
        replayed = " (same deck)" if self.view.replay else ""
        return f"{self.hand_word.capitalize()} {self.view.hand_number}{of}{replayed}"

    @property
    def has_pool(self) -> bool:
        return self.game.has_cards and self.game.unit == "chips"

    @property
    def next_cards(self) -> list[str]:
        """The cards that fit; none are singled out when any card may be led."""
        fits = cards_in(self.layout.fits)
        any_card = self.layout.needs_lead and len(fits) > 1
        return [] if any_card or self.view.hand_ended else fits

    @property
    def stranded(self) -> list[str]:
        return in_order(self.layout.stranded()) if isinstance(self.layout, Rows) else []

    @property
    def last_card(self) -> str | None:
        moves = (past.move for past in reversed(self.view.history))
        return next((move for move in moves if move != PASS and not is_gift(move)), None)

    def amount(self, total: int) -> str:
        return counted(total, self.game.unit.removesuffix("s"))

    def last_move(self, seat: int) -> PastMove | None:
        return next((past for past in reversed(self.view.history) if past.seat == seat), None)

    def passes_left(self, seat: int) -> int | None:
        """None in a game that does not count passes; -1 for a seat that has passed out."""
        counts_passes = self.game.hand is ShichiNarabeHand
        return FREE_PASSES - self.view.passes[seat] if counts_passes else None

    def left_of(self, seat: int) -> str:
        return self.names[(seat + 1) % len(self.seats)]

    def rows(self) -> list[list[str]]:
        """Each suit's 13 places, turned so that the cards laid in a ring or a run are unbroken."""
        return self.layout.rows()


def is_gift(move: str) -> bool:
    return move.startswith(GIVE.strip())
