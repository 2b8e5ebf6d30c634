"""The kinds of player that `master` reckons with, and how they play a batch of hands out."""

from functools import cache
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Hands
from fantan_bots.simulation.layouts import RowLayouts
from fantan_bots.simulation.masks import SUIT_SHIFTS, by_suit, lowest
from fantan_bots.simulation.point_hands import PaiQiHands
from fantan_bots.strategies.leads import steady_run_cards
from fantan_bots.strategies.master.features import may_pay, pass_kinds
from fantan_bots.strategies.master.tastes import (
    CARD_BITS,
    LAST_CARD,
    STEPS_A_NAT,
    STUCK,
    Part,
    Taste,
    Tastes,
    dead_cards,
    key_of,
)


class Style(NamedTuple):
    """`lapses` is the share of moves made on a whim. One that `wavers` takes scores as log odds.

    `prior` is its share of players, before any move is seen.
    """

    taste: Taste
    lapses: float
    prior: float = 0
    wavers: bool = False


OTHERS = (
    Style(Taste.STEADY, 1.0, prior=0.15),
    Style(Taste.STEADY, 0.5, prior=0.18),
    Style(Taste.STEADY, 0.01, prior=0.32),
    Style(Taste.STRONG, 0.02, prior=0.35, wavers=True),
)
# In an endgame the network chooses these two's cards, and their tastes do the rest.
STYLES = (*OTHERS, Style(Taste.STRONG, 0.0, prior=0.2), Style(Taste.OWN, 0.0))
NETWORK, SELF = len(OTHERS), len(OTHERS) + 1

# A player's luck is a place in its style's stretch of moods, and moves on with each turn.
_MOODS = 1024


class Players:
    """Chooses for every seat. `styles` is by seat and the hands' `numbers`.

    Copies of a hand have the same luck, so they differ by the moves that are tried and little else.
    """

    def __init__(self, tastes: Tastes | None, styles: Array, rng: np.random.Generator) -> None:
        self._tastes, self.styles = tastes, styles
        self._luck = 2 * _MOODS * styles + rng.integers(_MOODS, size=styles.shape)
        self._taste, self._noise = _moods()
        if tastes:
            self._starts = tastes.start(self._taste)

    def __call__(self, hands: Hands) -> Array:
        moods = self._luck.take(hands.turn * self._luck.shape[1] + hands.numbers)
        moods += hands.time % _MOODS
        if self._tastes:
            return self._in_rows(hands, moods, self._tastes)
        cards = steady_run_cards(hands)
        if hands.passes_by_choice:
            # Nobody else can move, and the last card brings back the fine with the pool.
            last = (hands.own == hands.layout.fits) & self._would_pay(hands, moods)
            cards[may_pay(hands, last & ~hands.layout.needs_lead)] = PASS_CARD
        return cards

    def _would_pay(self, hands: Hands, moods: Array) -> Array:
        """Of the others, only strong players are expected to, and only where they may stall."""
        least = Taste.STRONG if hands.rules.stalling else Taste.OWN
        willing: Array = self._taste.take(moods) >= least
        return willing

    def _in_rows(self, hands: Hands, moods: Array, tastes: Tastes) -> Array:
        layout, own = hands.layout, hands.own
        assert isinstance(layout, RowLayouts)
        starts, floor = self._starts.take(moods), np.asarray(STUCK, np.int16)
        if hands.parts_with_cards:
            starts += tastes.start(0, Part.PARTED_WITH) * hands.parting()
        if isinstance(hands, PaiQiHands):
            own, floor = _spare_the_living(hands, layout)
        elif hands.passes_by_choice:
            kinds = pass_kinds(hands, self._would_pay(hands, moods))
            floor = tastes.passes.take(self._taste.take(moods) * tastes.passes.shape[1] + kinds)
        places = by_suit(own)
        places += tastes.starts.take(layout.rows)
        places += starts
        keys = tastes.keys.take(places)
        keys += self._noise.take(moods, axis=0).T
        cards: Array = (~np.maximum(keys.max(axis=0), floor) & LAST_CARD).astype(np.int64)
        if not layout.all_opened and (layout.needs_lead.any() or len(layout.opening_ranks) > 1):
            return np.where(layout.laid, cards, lowest(hands.legal_cards()))
        return cards


def _spare_the_living(hands: PaiQiHands, layout: RowLayouts) -> tuple[Array, Array]:
    """The mover's cards that wait on none of its discards, and the key of discarding another."""
    table = dead_cards(layout.shape, layout.opening_ranks)
    dead = (table.take(by_suit(hands.face_down.take(hands.mover))) << SUIT_SHIFTS).sum(axis=0)
    dead &= hands.own
    floor = np.where(hands.parting() & (dead != 0), key_of(0, lowest(dead)), STUCK)
    return hands.own ^ dead, floor


@cache
def _moods() -> tuple[Array, Array]:
    """By mood: the taste, and by suit what is added to a key: noise, and the suit's place."""
    rng = np.random.default_rng(0)
    tastes, noises = [], []
    for style in STYLES:
        whim = rng.random(2 * _MOODS) < style.lapses
        wavering = STEPS_A_NAT * rng.gumbel(-np.euler_gamma, size=(2 * _MOODS, 4)) * style.wavers
        noise = np.where(whim[:, None], rng.integers(64, size=wavering.shape), wavering)
        tastes.append(np.where(whim, Taste.WHIM, style.taste))
        noises.append((np.clip(np.rint(noise), -20, 64).astype(int) << CARD_BITS) - SUIT_SHIFTS.T)
    return np.concatenate(tastes), np.concatenate(noises).astype(np.int16)
