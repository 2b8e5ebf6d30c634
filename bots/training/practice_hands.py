"""Freshly dealt hands for the network to learn from, with the luck and habits of its opponents."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from fantan_bots.simulation import Array, dealt, shuffled
from fantan_bots.simulation.masks import flags
from fantan_bots.strategies.expert.observed import ObservedHands
from fantan_bots.strategies.passes import MOST_PAID_PASSES
from fantan_bots.strategies.steady import distance
from fantan_protocol.cards import DECK, INDEX, RANKS
from fantan_protocol.fields import OptionValue
from fantan_rules import CARD_GAMES, Rules
from fantan_rules.layout import Rows, Shape


@dataclass(frozen=True)
class Variant:
    game: str
    seats: int
    options: tuple[tuple[str, OptionValue], ...] = ()

    @property
    def rules(self) -> Rules:
        return CARD_GAMES[self.game].rules(dict(self.options))

    def shuffled(self, size: int, rng: np.random.Generator) -> Array:
        return shuffled(CARD_GAMES[self.game], self.seats, size, rng)


class PracticeHands(ObservedHands):
    def __init__(self, variant: Variant, held: Array, rng: np.random.Generator) -> None:
        """`held` is by seat and hand. Seat 0 is to the dealer's left."""
        game, rules = CARD_GAMES[variant.game], variant.rules
        layout = game.layout(game.deck, rules)
        assert isinstance(layout, Rows)
        self.free_passes = game.hand.free_passes(rules) or 0
        paid = MOST_PAID_PASSES * (game.unit == "chips" and not rules.must_play)
        super().__init__(dealt(game, rules, held), self.free_passes or paid)

        self.opener: Array = (held & layout.foundations != 0).argmax(axis=0)
        if len(self.table.opening_ranks) > 1:
            distances = _distances(self.table.shape, self.table.opening_ranks)
            self.foundation = self._cheapest_opening(self._openers_cards().sum(axis=1) @ distances)
        # See `opponents` for these two.
        self.sloppiness: Array = np.zeros((len(self), self.seats), np.uint32)
        self.luck: Array = rng.integers(1 << 32, size=len(self), dtype=np.uint32)
        if layout.lead:
            self.move(self.look(), np.full(len(self), INDEX[layout.lead]))

    def open_at_random(self, which: Array, rng: np.random.Generator) -> None:
        """Where the first card decides the foundation, that is settled here, before any move."""
        if len(self.table.opening_ranks) > 1:
            self.foundation[which] = self._cheapest_opening(rng.random((len(self), 13)))[which]

    def choosing_foundation(self) -> Array:
        untouched: Array = self.batch.layout.laid == 0
        return untouched & (len(self.table.opening_ranks) > 1)

    def _openers_cards(self) -> Array:
        """By hand, suit and rank."""
        held = self.batch.held[self.opener, np.arange(len(self))]
        return flags(held)[:, : len(DECK)].reshape(-1, 4, 13)

    def _cheapest_opening(self, costs: Array) -> Array:
        """`costs` is by hand and rank. A tie goes to the first card in deck order."""
        opens = self._openers_cards() & [rank in self.table.opening_ranks for rank in RANKS]
        by_card = np.where(opens, costs[:, None], np.inf).reshape(len(self), -1)
        ranks: Array = by_card.argmin(axis=1) % 13
        return ranks


@cache
def _distances(shape: Shape, foundations: str) -> Array:
    """By rank and foundation."""
    return np.array(
        [
            [distance(shape, rank, 1 << card) if rank in foundations else 0 for rank in RANKS]
            for card in range(len(RANKS))
        ]
    )
