"""Play-or-pay as `steady` plays it, for a batch of hands: the only choice is what to lead."""

from functools import cache

import numpy as np

from fantan_bots.simulation import Array, Hands
from fantan_bots.simulation.masks import HOLDINGS, SUIT_SHIFTS, by_suit, lowest
from fantan_bots.strategies.steady import lead_score
from fantan_protocol.cards import SUIT_BITS

# A key is a score and then the card, counted down from here, so that a tie goes to the first.
_CARDS = 63


def steady_run_cards(hands: Hands) -> Array:
    cards = lowest(hands.legal_cards())
    if (leading := hands.layout.needs_lead.nonzero()[0]).size:
        own = hands.own.take(leading)
        keys = (lead_keys().take(by_suit(own)) - SUIT_SHIFTS).max(axis=0)
        cards[leading] = np.where(own, _CARDS - (keys & _CARDS), cards[leading])
    return cards


@cache
def lead_keys() -> Array:
    """By the holding of a suit: the key of its best lead."""
    keys = np.zeros(HOLDINGS, np.int64)
    for held in range(1, HOLDINGS):
        keys[held] = max(
            lead_score(held, rank) * (_CARDS + 1) + _CARDS - rank
            for rank in range(SUIT_BITS)
            if held >> rank & 1
        )
    return keys
