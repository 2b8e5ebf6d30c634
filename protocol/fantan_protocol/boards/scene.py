"""A view, with the rules that explain it and the names to tell it by."""

from collections.abc import Sequence
from functools import cached_property

from fantan_protocol.messages.view import View
from fantan_protocol.rules import CARD_GAMES, find_game, rules_of
from fantan_protocol.rules.card_hand import CardHand
from fantan_protocol.rules.layout import Layout
from fantan_protocol.rules.moves import MOVES, Lay
from fantan_protocol.rules.scoring import left_of


class Scene:
    """It is good until the view changes. Raises `Refusal` for a game that this release lacks."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view = view
        self.game = find_game(view.game)
        self.rules = rules_of(view)
        self.seats = range(len(view.totals))
        ending = view.match_ended
        known = ending.names if ending and ending.names else names
        self.names = [*known[: len(self.seats)]]
        self.names += [f"Seat {seat + 1}" for seat in self.seats[len(known) :]]

    @cached_property
    def layout(self) -> Layout:
        return CARD_GAMES[self.game.name].layout_after(self.rules, self.view.layout)

    @property
    def position(self) -> CardHand:
        """With the unseen cards just anywhere: good for what the rules say of the viewer's turn."""
        game = CARD_GAMES[self.game.name]
        return game.position(self.rules, self.view, game.unseen_cards(self.view))

    @cached_property
    def free_passes(self) -> int | None:
        return self.game.hand.free_passes(self.rules)

    @property
    def progress(self) -> str:
        of = f" of {self.rules.hands}" if self.rules.length == "hands" else ""
        replayed = " (same deck)" if self.view.replay else ""
        return f"{self.game.hand_word.capitalize()} {self.view.hand_number}{of}{replayed}"

    @property
    def last_card(self) -> str | None:
        moves = (MOVES[past.move] for past in reversed(self.view.history))
        return next((move.card for move in moves if isinstance(move, Lay)), None)

    def passes_left(self, seat: int) -> int | None:
        """None in a game that does not count passes; -1 for a seat that has passed out."""
        return None if self.free_passes is None else self.free_passes - self.view.passes[seat]

    def receiver(self, giver: int) -> int:
        return left_of(giver, self.names)
