"""A card is its place in the deck, and a set of cards is the engine's mask, in an int64."""

import copy
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fantan_protocol.cards import BIT, DECK_WITH_JOKER, INDEX, JOKER, SUIT_BITS, SUITS, WHOLE_SUIT
from fantan_rules.moves import MOVES, CardMove

Array = NDArray[Any]

# A move is a card: the position tells whether it is laid, given, discarded or named by the joker.
# This one is no card. It is a pass or, while there is a stock, a draw.
PASS_CARD = len(DECK_WITH_JOKER)
CARDS = np.arange(len(DECK_WITH_JOKER))
# A multiplier for hashing. It is odd, and its bits are well mixed.
HASH = np.int64(0x5851F42D4C957F2D)
JOKER_BIT = BIT[JOKER]
# By card, and nothing for the pass. The joker is no move, so its suit and rank are never read.
BITS = np.append(1 << CARDS, 0)
SUIT_OF = np.append(CARDS // SUIT_BITS % len(SUITS), 0)
RANK_BITS = np.append(1 << CARDS % SUIT_BITS, 0)

SUIT_SHIFTS = SUIT_BITS * np.arange(len(SUITS))[:, None]
HOLDINGS = WHOLE_SUIT + 1
_ALL_CARDS = (1 << len(CARDS)) - 1


@lru_cache(maxsize=64)
def indices(size: int) -> Array:
    """Shared, so never to be changed."""
    return np.arange(size)


class Batch:
    """Something whose arrays all have the hands as their last axis."""

    def select(self, which: Array) -> Self:
        """Copies of the hands with these indices, which may repeat."""
        chosen = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(which, axis=-1))
            elif isinstance(value, Batch):
                setattr(chosen, name, value.select(which))
        return chosen


def card_of(move: str) -> int:
    """A move of a prompt, as the simulator takes it."""
    parsed = MOVES[move]
    return INDEX[parsed.card] if isinstance(parsed, CardMove) else PASS_CARD


def by_suit(masks: Array) -> Array:
    """Adds an axis before the last, with each suit shifted to the lowest bits."""
    suits: Array = masks[..., None, :] >> SUIT_SHIFTS
    suits &= WHOLE_SUIT
    return suits


def count(masks: Array) -> Array:
    return np.bitwise_count(masks).view(np.int8)


def lowest(masks: Array) -> Array:
    """The first card of each mask, or the pass if it is empty."""
    return count(~masks & masks - 1 & _ALL_CARDS).astype(np.int64)


def flags(masks: Array | int) -> Array:
    """Adds a last axis, by card."""
    found: Array = np.asarray(masks)[..., None] >> CARDS & 1 == 1
    return found
