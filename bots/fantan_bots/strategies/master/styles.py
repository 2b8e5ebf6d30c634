"""The kinds of player that `master` expects, and how they play a batch of hands out."""

from functools import cache
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Hands
from fantan_bots.simulation.layouts import RowLayouts
from fantan_bots.simulation.masks import JOKER_BIT, SUIT_SHIFTS, by_suit, count, lowest
from fantan_bots.simulation.point_hands import PaiQiHands, ShichiNarabeHands
from fantan_bots.strategies.leads import steady_run_cards
from fantan_bots.strategies.master.features import may_pay, pass_kinds
from fantan_bots.strategies.master.policies import (
    CARD_BITS,
    LAST_CARD,
    SCHOOLS,
    STEPS_A_NAT,
    STUCK,
    Part,
    Policies,
    Policy,
    dead_cards,
    key_of,
)


class Style(NamedTuple):
    """`lapses` is the share of moves made at random, and `prior` the share of players.

    A style that `is_soft` takes the scores as log odds. Any other plays the highest.
    """

    policy: Policy
    lapses: float
    prior: float = 0
    is_soft: bool = False


OTHERS = (
    Style(Policy.STEADY, 1.0, prior=0.13),
    Style(Policy.STEADY, 0.5, prior=0.11),
    Style(Policy.STEADY, 0.01, prior=0.16),
    Style(Policy.STRONG, 0.02, prior=0.2, is_soft=True),
    *(Style(school, 0.02, prior=0.1, is_soft=True) for school in SCHOOLS),
)
# Some strong players choose exactly as the network of `expert` does: see `endgame`.
STYLES = (*OTHERS, Style(Policy.STRONG, 0.0, prior=0.1), Style(Policy.OWN, 0.0))
NETWORK, SELF = len(OTHERS), len(OTHERS) + 1

# Each style has a list of random draws. A player starts somewhere in it, and moves on each turn.
_DRAWS = 1024


class Players:
    """Chooses for every seat. `styles` is by seat and by the hands' `numbers`.

    Copies of a hand get the same random draws, so they differ by little but the move being tried.
    """

    def __init__(self, policies: Policies | None, styles: Array, rng: np.random.Generator) -> None:
        self._policies, self._styles = policies, styles
        self._luck = 2 * _DRAWS * styles + rng.integers(_DRAWS, size=styles.shape)
        self._policy, self._noise = _noise_table()

    def __call__(self, hands: Hands) -> Array:
        draws = self._luck.take(hands.turn * self._luck.shape[1] + hands.numbers)
        draws += hands.time % _DRAWS
        if self._policies:
            return self._in_rows(hands, draws, self._policies)
        cards = steady_run_cards(hands)
        if hands.passes_by_choice:
            # Nobody else can move, and the last card brings back the fine with the pool.
            last = (hands.own == hands.layout.fits) & self._would_pay(hands, draws)
            cards[may_pay(hands, last & ~hands.layout.needs_lead)] = PASS_CARD
        return cards

    def style_of_movers(self, hands: Hands) -> Array:
        styles: Array = self._styles[hands.turn, hands.numbers]
        return styles

    def _would_pay(self, hands: Hands, draws: Array) -> Array:
        """Among the opponents, only strong ones pay to pass, and only where they may stall."""
        least = Policy.STRONG if hands.rules.stalling else Policy.OWN
        return self._policy.take(draws) >= least

    def _in_rows(self, hands: Hands, draws: Array, policies: Policies) -> Array:
        layout, own = hands.layout, hands.own
        assert isinstance(layout, RowLayouts)
        rows, floor = policies.starts.take(layout.rows), np.asarray(STUCK, np.int16)
        if hands.parts_with_cards:
            rows += policies.start(Part.PARTED_WITH) * hands.parting()
        if isinstance(hands, PaiQiHands):
            own, floor = _without_dead_cards(hands, layout)
        elif hands.passes_by_choice:
            kinds = pass_kinds(hands, self._would_pay(hands, draws))
            floor = policies.passes.take(kinds * len(Policy) + self._policy.take(draws))
        cards = self._best(policies, rows, own, draws, floor)
        if hands.rules.joker:
            self._mind_the_joker(policies, hands, rows, draws, cards)
        has_choice_of_rank = len(layout.table.opening_ranks) > 1
        if not layout.all_opened and (layout.needs_lead.any() or has_choice_of_rank):
            return np.where(layout.laid, cards, lowest(hands.legal_cards()))
        return cards

    def _best(
        self, policies: Policies, rows: Array, own: Array, draws: Array, floor: Array | int
    ) -> Array:
        """The card with the highest key, unless `floor` is higher. `rows` is where keys start."""
        places = by_suit(own)
        places += rows
        places *= len(Policy)
        places += self._policy.take(draws)
        keys = policies.keys.take(places)
        keys += self._noise.take(draws, axis=0).T
        cards: Array = (~np.maximum(keys.max(axis=0), floor) & LAST_CARD).astype(np.int64)
        return cards

    def _mind_the_joker(
        self, policies: Policies, hands: Hands, rows: Array, draws: Array, cards: Array
    ) -> None:
        """Change `cards` as `Steady.minding_the_joker` would."""
        assert isinstance(hands, ShichiNarabeHands)
        which = (hands.own & JOKER_BIT).nonzero()[0]
        own, fits = hands.own[which], hands.layout.fits[which]
        waiting = (count(own) == 2) & (hands.spare_passes.take(hands.mover[which]) > 0)
        # The others' cards that fit are scored as if they were held in place of its own that do.
        named = self._best(policies, rows[:, which], own ^ fits, draws[which], STUCK)
        cards[which] = np.where((named != PASS_CARD) | waiting, named, cards[which])


def _without_dead_cards(hands: PaiQiHands, layout: RowLayouts) -> tuple[Array, Array]:
    """The mover's cards that can still be played, and the key of discarding one that cannot."""
    table = dead_cards(layout.table.shape, layout.table.opening_ranks)
    dead = (table.take(by_suit(hands.face_down.take(hands.mover))) << SUIT_SHIFTS).sum(axis=0)
    dead &= hands.own
    floor = np.where(hands.parting() & (dead != 0), key_of(0, lowest(dead)), STUCK)
    return hands.own ^ dead, floor


@cache
def _noise_table() -> tuple[Array, Array]:
    """By draw: the policy, and by suit what is added to a key (noise, and the suit's place)."""
    rng = np.random.default_rng(0)
    policies, noises = [], []
    for style in STYLES:
        is_random = rng.random(2 * _DRAWS) < style.lapses
        gumbel = STEPS_A_NAT * rng.gumbel(-np.euler_gamma, size=(2 * _DRAWS, 4)) * style.is_soft
        noise = np.where(is_random[:, None], rng.integers(64, size=gumbel.shape), gumbel)
        policies.append(np.where(is_random, Policy.RANDOM, style.policy))
        noises.append((np.clip(np.rint(noise), -20, 64).astype(int) << CARD_BITS) - SUIT_SHIFTS.T)
    return np.concatenate(policies), np.concatenate(noises).astype(np.int16)
