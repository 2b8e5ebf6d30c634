"""Who holds which cards, and what kind of player each is, going by their passes and choices.

A guess is as likely as the choices that were made would be with those cards. Which cards a player
prefers depends on its style, so that is guessed too, and a careless player's choices tell little.
"""

from functools import cache

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Evidence
from fantan_bots.simulation.evidence import Choice
from fantan_bots.simulation.masks import HOLDINGS, SUIT_OF, SUIT_SHIFTS, by_suit, count, flags
from fantan_bots.simulation.sampler import Walk, resample, weighted_deals
from fantan_bots.strategies.master.styles import OTHERS
from fantan_bots.strategies.master.tastes import (
    CARD_BITS,
    STEPS_A_NAT,
    STUCK,
    Part,
    Taste,
    Tastes,
)
from fantan_protocol.cards import BIT, RANKS, SUIT_BITS

# By style, before any move is seen.
PRIOR = np.array([0.15, 0.18, 0.32, 0.35])
# The chance that a player is of the table's usual style: people play their like, as do computers.
ALIKE = 0.8
# Each turn that a card was left unplayed makes it this much less likely to be proposed for a seat.
_PASSED_OVER = 0.7
_PASS_ON_A_WHIM = 0.05
# With no choices to read, a step is cheap, and so many more are taken.
_IDLE_HASTE = 5

_MARGINS = 128
_FITTING = 9
_TASTES = np.array([style.taste for style in OTHERS])


class Belief:
    """`size` guesses, chosen from `proposals`, which `draw` keeps moving. Raises `ValueError`."""

    def __init__(
        self,
        evidence: Evidence,
        tastes: Tastes | None,
        proposals: int,
        size: int,
        rng: np.random.Generator,
    ) -> None:
        self._evidence, self._rng = evidence, rng
        self._choices = _Choices(evidence, tastes)
        guesses, weights = weighted_deals(evidence, proposals, rng, self._choices.leaning)
        by_style = self._by_style(guesses)
        chosen = resample(weights + np.log(_usual(by_style).sum(axis=0)), size, rng)
        self._guess_styles(by_style.take(chosen, axis=2))
        self._walk = Walk(evidence, guesses.take(chosen, axis=1), rng, self._likelihood)

    def draw(self, batches: int, steps: int) -> tuple[Array, Array]:
        """Guesses by pile and styles by seat: that many times `size`, with `steps` before each."""
        guesses = []
        for _ in range(batches):
            self._walk.step(steps if self._choices.any else _IDLE_HASTE * steps)
            guesses.append(self._walk.guesses.copy())
        styles = self._usual[None].repeat(len(self._evidence.view.counts), axis=0)
        for pile, style in zip(self._evidence.piles, self._styles, strict=True):
            if not pile.face_down:
                styles[pile.seat] = style
        return np.concatenate(guesses, axis=1), np.tile(styles, batches)

    def rethink_styles(self) -> None:
        self._guess_styles(self._by_style(self._walk.guesses))
        self._walk.rescore()

    def _likelihood(self, piles: Array, cards: Array) -> Array:
        styles = self._styles[piles]
        outcomes = self._choices.outcomes(piles, cards, _TASTES.take(styles))
        outcomes += (styles * _log_chances().shape[1])[:, None]
        logs: Array = _log_chances().take(outcomes).sum(axis=1)
        return logs

    def _by_style(self, guesses: Array) -> Array:
        """By style, pile and guess: the chance of that seat's choices."""
        piles = np.arange(len(guesses))
        outcomes = {
            taste: self._choices.outcomes(piles, guesses, np.full((len(piles), 1), taste))
            for taste in set(_TASTES)
        }
        logs = [
            chances.take(outcomes[taste]).sum(axis=1)
            for chances, taste in zip(_log_chances(), _TASTES, strict=True)
        ]
        return np.exp(logs, dtype=np.float64)

    def _guess_styles(self, by_style: Array) -> None:
        self._usual = _pick(_usual(by_style), self._rng)
        is_usual = np.arange(len(OTHERS))[:, None] == self._usual
        prior = ALIKE * is_usual + (1 - ALIKE) * PRIOR[:, None]
        self._styles = _pick(by_style * prior[:, None], self._rng)


def _usual(by_style: Array) -> Array:
    """By the table's usual style, and guess: the chance of that and of all the choices."""
    any_style = (PRIOR[:, None, None] * by_style).sum(axis=0)
    chances: Array = PRIOR[:, None] * (ALIKE * by_style + (1 - ALIKE) * any_style).prod(axis=1)
    return chances


def _pick(weights: Array, rng: np.random.Generator) -> Array:
    """An index along the first axis, in proportion."""
    totals = weights.cumsum(axis=0)
    picked: Array = (totals[:-1] < rng.random(totals.shape[1:]) * totals[-1]).sum(axis=0)
    return picked


class _Choices:
    """The past choices that could tell something, in arrays by pile and choice."""

    def __init__(self, evidence: Evidence, tastes: Tastes | None) -> None:
        self._tastes = tastes
        may_hold = (evidence.odds > 0) @ np.array(list(BIT.values()))
        by_pile = [
            [
                choice
                for choice in evidence.choices
                if tastes
                and choice.seat == pile.seat
                and not pile.face_down
                and _tells(choice, cards)
            ]
            for pile, cards in zip(evidence.piles, may_hold.tolist(), strict=True)
        ]
        # A seat with fewer choices is given passes with nothing to play, which tell nothing.
        most, idle = max(map(len, by_pile), default=0), Choice(0, PASS_CARD, 0, 0, 0, None)
        table = [
            [
                (*choice[1:5], choice.spare_passes or 0)
                for choice in [*choices, *[idle] * most][:most]
            ]
            for choices in by_pile
        ]
        cards, laid, fits, since, spare = (
            np.array(table, np.int64).reshape(len(table), most, 5).transpose(2, 0, 1)
        )
        self.leaning = _PASSED_OVER ** np.minimum(flags(fits).sum(axis=1), 5)
        self._fits, self._since = fits[..., None], since[..., None]
        self._passed, self._suits = (cards == PASS_CARD)[..., None], SUIT_OF.take(cards)
        self._spare = spare[..., None]
        self._has_passes = bool(spare.any())
        self.any = bool(most)
        if not (tastes and most):
            return
        foundation = RANKS.index(evidence.view.layout[0][0])
        rows = tastes.starts.take(foundation * HOLDINGS + by_suit(laid[..., None]))
        rows += by_suit(self._since)
        in_suit = np.arange(len(SUIT_SHIFTS))[:, None] == self._suits[..., None, None]
        own = (rows * in_suit).sum(axis=2)
        lower = tastes.keys.take(tastes.start(Taste.STEADY, Part.LOWER) + own)
        is_lower = (lower > 0) & (~lower & (1 << CARD_BITS) - 1 == cards[..., None] % SUIT_BITS)
        self._chosen = own + tastes.start(0, np.where(is_lower, Part.LOWER, Part.UPPER))
        other_side = tastes.start(0, np.where(is_lower, Part.UPPER, Part.LOWER)) * ~self._passed
        self._rivals = rows + in_suit * other_side[:, :, None]

    def outcomes(self, piles: Array, cards: Array, taste: Array) -> Array:
        """By pile, choice and guess: a place in `_log_chances`."""
        tastes, passed = self._tastes, self._passed[piles]
        if not (tastes and self.any):
            return np.zeros((len(piles), 0, cards.shape[1]), np.int64)
        held, suits = by_suit(cards) + tastes.start(taste)[:, None], self._suits[piles]
        rivals = tastes.keys.take(self._rivals[piles] + held[:, None])
        rivals -= _SUIT_PLACES
        rival = rivals.max(axis=2)
        chosen = tastes.keys.take(self._chosen[piles] + held[np.arange(len(piles))[:, None], suits])
        chosen -= _SUIT_PLACES[suits]
        passing = np.asarray(STUCK, np.int16)
        if self._has_passes:
            passing = tastes.passes.take(
                taste[:, None] * tastes.passes.shape[1] + self._spare[piles]
            )
            rival = np.where(passed, rival, np.maximum(rival, passing))
        margins = np.where(passed, passing, chosen) - rival >> CARD_BITS
        np.clip(margins, _LEAST_MARGIN, _MOST_MARGIN, out=margins)
        fitting = count((cards[:, None] | self._since[piles]) & self._fits[piles])
        margins += (fitting + passed * np.int8(_FITTING)) * np.int16(_MARGINS) - _LEAST_MARGIN
        places: Array = margins.astype(np.int64)
        return places


_SUIT_PLACES = SUIT_SHIFTS.astype(np.int16)
_LEAST_MARGIN, _MOST_MARGIN = np.int16(-_MARGINS // 2), np.int16(_MARGINS // 2 - 1)


def _tells(choice: Choice, may_hold: int) -> bool:
    """The first card of a hand does not: it may be a choice of foundation, or none at all."""
    options = (choice.fits & (may_hold | choice.laid_since)).bit_count()
    return bool(choice.laid) and options + (choice.spare_passes is not None) > 1


@cache
def _log_chances() -> Array:
    """By style; then by whether it was a pass, the cards that fitted, and its lead in score."""
    margins, fitting = np.arange(_LEAST_MARGIN, _MOST_MARGIN + 1), np.arange(_FITTING)[:, None]
    on_a_whim = np.array([1 / np.maximum(fitting, 1), np.where(fitting, _PASS_ON_A_WHIM, 1)])
    chances = []
    for style in OTHERS:
        by_taste = (
            1 / (1 + np.exp(-(margins + 0.5) / STEPS_A_NAT)) if style.wavers else margins >= 0
        )
        chance = (1 - style.lapses) * by_taste + style.lapses * on_a_whim
        chance[1, 0] = 1
        chances.append(chance.ravel())
    logs: Array = np.log(chances).astype(np.float32)
    return logs
