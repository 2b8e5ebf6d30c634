"""The network's actions in a batch of hands: which are legal, and which card each one names."""

from typing import NamedTuple, Self

import numpy as np

from fantan_bots.simulation.masks import HOLDINGS, PASS_CARD, Array, by_suit, indices
from fantan_bots.simulation.rows import PATTERNS, RowTable
from fantan_bots.strategies.expert.features import ARMS, PASS_ACTION, legal_actions
from fantan_protocol.cards import SUIT_BITS

_HELD = [pattern - (1 << pattern.bit_length() >> 1) for pattern in range(PATTERNS)]
# By pattern: the place of the last card held.
FARTHEST = np.array([(held | 1).bit_length() - 1 for held in _HELD])


class Arms(NamedTuple):
    """What the mover of each hand faces. A pass is `legal` only where `expert` would weigh one.

    The second axis is by suit in `rows`, by action in `legal`, and by arm in the other two.
    """

    rows: Array
    patterns: Array
    joined: Array
    legal: Array

    @classmethod
    def of(
        cls,
        table: RowTable,
        foundation: Array,
        laid: Array,
        held: Array,
        kind: Array,
        passing: Array,
    ) -> Self:
        rows = table.number.take((foundation * HOLDINGS + by_suit(laid)).T)
        patterns = table.patterns(rows, by_suit(held).T).reshape(-1, ARMS)
        joined = table.joined.take(rows).repeat(2, axis=1)
        return cls(rows, patterns, joined, legal_actions(kind, patterns, joined, passing))

    def are_choices(self) -> Array:
        several: Array = self.legal.sum(axis=1) > 1
        return several

    def first_actions(self) -> Array:
        """The first legal action of each hand, or the pass if there is none."""
        return np.where(self.legal.any(axis=1), self.legal.argmax(axis=1), PASS_ACTION)

    def cards(self, table: RowTable, actions: Array, giving: Array | bool = False) -> Array:
        arm = actions % ARMS + ARMS * indices(len(actions))
        place = FARTHEST.take(self.patterns.take(arm)) * giving
        ranks = table.ranks.take((self.rows.take(arm >> 1) * 2 + (arm & 1)) * SUIT_BITS + place)
        return np.where(actions == PASS_ACTION, PASS_CARD, SUIT_BITS * (actions >> 1) + ranks)
