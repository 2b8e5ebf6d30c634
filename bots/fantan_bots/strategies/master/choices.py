"""How likely each past choice would have been, for a guess at the cards and a style of play.

That depends on how far the chosen move's score was ahead of the next best, and on how many cards
fitted. Together they are an *outcome*: a place in `log_chances`.
"""

from dataclasses import replace
from functools import cache
from itertools import chain, repeat

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Evidence
from fantan_bots.simulation.evidence import Choice
from fantan_bots.simulation.masks import BITS, HOLDINGS, SUIT_OF, SUIT_SHIFTS, by_suit, count, flags
from fantan_bots.strategies.master.policies import (
    CARD_BITS,
    LAST_CARD,
    STEPS_A_NAT,
    STUCK,
    Part,
    Policies,
    Policy,
)
from fantan_bots.strategies.master.styles import OTHERS
from fantan_protocol.cards import RANKS, SUIT_BITS

# Each turn that a card was left unplayed makes it this much less likely to be proposed for a seat.
_PASSED_OVER = 0.7
_RANDOM_PASSES = 0.05
# Only the best rival of a card is scored. Each other rival is taken to have this share of its odds.
_LESSER_RIVAL = 0.4

_MARGINS, _FITTING = 128, 9
_LEAST_MARGIN, _MOST_MARGIN = np.int16(-_MARGINS // 2), np.int16(_MARGINS // 2 - 1)
_SUIT_PLACES = SUIT_SHIFTS.astype(np.int16)
# This pads the choices of a seat that has fewer than another. A forced pass tells nothing.
_IDLE = Choice(0, 0, PASS_CARD, 0, 0, 0, None)


class Choices:
    """The past choices that could tell something, in arrays by pile and choice.

    `any` is whether there are some. `leaning` is a rough first reading of them, for the sampler.
    """

    def __init__(self, evidence: Evidence, policies: Policies | None) -> None:
        self._policies = policies
        cards, laid, fits, since, spare = _tabulate(
            evidence if policies else replace(evidence, choices=[])
        )
        self.any = bool(cards.size)
        self.leaning = _PASSED_OVER ** np.minimum(flags(fits).sum(axis=1), 5)
        self._fits, self._since, self._spare = fits[..., None], since[..., None], spare[..., None]
        self._passed, self._suits = (cards == PASS_CARD)[..., None], SUIT_OF.take(cards)
        self._has_passes = bool(spare.any())
        if policies and self.any:
            foundation = RANKS.index(evidence.view.layout[0][0])
            rows = policies.starts.take(foundation * HOLDINGS + by_suit(laid[..., None]))
            self._find_keys(policies, rows + by_suit(self._since), cards[..., None] % SUIT_BITS)

    def _find_keys(self, policies: Policies, rows: Array, ranks: Array) -> None:
        """Find where the keys of the chosen card and of its rivals are, apart from the guess's
        cards.

        The rivals are the best card of each other suit, and the other side of the chosen card's
        row.
        """
        in_suit = np.arange(len(SUIT_SHIFTS))[:, None] == self._suits[..., None, None]
        own = (rows * in_suit).sum(axis=2)
        lower = policies.keys[policies.start(Part.LOWER) + own, Policy.STEADY]
        is_lower = (lower > 0) & (~lower & LAST_CARD == ranks)
        self._chosen = own + policies.start(np.where(is_lower, Part.LOWER, Part.UPPER))
        other_side = policies.start(np.where(is_lower, Part.UPPER, Part.LOWER)) * ~self._passed
        self._rivals = rows + in_suit * other_side[:, :, None]

    def outcomes(self, piles: Array, cards: Array, policy: Array | None = None) -> Array:
        """By pile, choice, guess and policy. With a `policy` by pile and guess, only that one."""
        policies, passed = self._policies, self._passed[piles][..., None]
        if not (policies and self.any):
            return np.zeros((len(piles), 0, cards.shape[1], len(Policy)), np.int16)

        def read(table: Array, places: Array) -> Array:
            """`places` ends with the axes by pile, choice and guess."""
            if policy is None:
                return table.take(places, axis=0)
            keys: Array = table.take(places * len(Policy) + policy[:, None])
            return keys[..., None]

        held, suits = by_suit(cards), self._suits[piles]
        by_rival = held.swapaxes(0, 1)[:, :, None]
        rivals = read(policies.keys, np.moveaxis(self._rivals[piles], 2, 0) + by_rival)
        rivals -= _SUIT_PLACES[:, None, None, None]
        rival = rivals.max(axis=0)
        in_own_suit = held[np.arange(len(piles))[:, None], suits]
        chosen = read(policies.keys, self._chosen[piles] + in_own_suit)
        chosen -= _SUIT_PLACES[suits][..., None]
        passing = np.asarray(STUCK, np.int16)
        if self._has_passes:
            passing = read(policies.passes, self._spare[piles])
            rival = np.where(passed, rival, np.maximum(rival, passing))
        margins: Array = np.where(passed, passing, chosen) - rival >> CARD_BITS
        np.clip(margins, _LEAST_MARGIN, _MOST_MARGIN, out=margins)
        fitting = count((cards[:, None] | self._since[piles]) & self._fits[piles])[..., None]
        margins += (fitting + passed * np.int8(_FITTING)) * np.int16(_MARGINS) - _LEAST_MARGIN
        return margins


def _tabulate(evidence: Evidence) -> Array:
    """The fields of `Choice` after its seat, each by pile and choice."""
    by_pile = []
    for pile, may_hold in zip(evidence.piles, (evidence.odds > 0) @ BITS[:-1], strict=True):
        own = [] if pile.face_down else [c for c in evidence.choices if c.seat == pile.seat]
        by_pile.append([choice for choice in own if _tells(choice, int(may_hold))])
    table = np.zeros((len(_IDLE) - 2, len(by_pile), max(map(len, by_pile), default=0)), np.int64)
    for row, choices in enumerate(by_pile):
        for place, choice in zip(
            range(table.shape[2]), chain(choices, repeat(_IDLE)), strict=False
        ):
            table[:, row, place] = (*choice[2:-1], choice.spare_passes or 0)
    return table


def _tells(choice: Choice, may_hold: int) -> bool:
    """Whether the seat may have had a choice. A hand's first card is left out, as a special one."""
    options = (choice.fits & (may_hold | choice.laid_since)).bit_count()
    return bool(choice.laid) and options + (choice.spare_passes is not None) > 1


@cache
def log_chances() -> Array:
    """By style, and then by outcome: whether it was a pass, how many cards fitted, its margin."""
    margins, fitting = np.arange(_LEAST_MARGIN, _MOST_MARGIN + 1), np.arange(_FITTING)[:, None]
    at_random = np.array([1 / np.maximum(fitting, 1), np.where(fitting, _RANDOM_PASSES, 1)])
    rivals = 1 + _LESSER_RIVAL * np.maximum(fitting - 2, 0)
    softly, chances = 1 / (1 + rivals * np.exp(-(margins + 0.5) / STEPS_A_NAT)), []
    for style in OTHERS:
        by_policy = softly if style.is_soft else margins >= 0
        chance = (1 - style.lapses) * by_policy + style.lapses * at_random
        chance[1, 0] = 1
        chances.append(chance.ravel())
    return np.log(chances).astype(np.float32)
