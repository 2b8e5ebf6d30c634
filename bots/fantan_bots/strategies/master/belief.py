"""Who holds which cards, and what kind of player each is, going by their passes and choices.

A guess is likely if, with those cards, the players would probably have chosen as they did. Their
choices depend on their styles, so those are guessed too. A careless player's choices tell little.
"""

from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import Array, Evidence
from fantan_bots.simulation.sampler import Walk, resample, weighted_deals
from fantan_bots.strategies.master.choices import Choices, log_chances
from fantan_bots.strategies.master.policies import Policies, Policy
from fantan_bots.strategies.master.styles import NETWORK, OTHERS, STYLES

PRIOR = np.array([style.prior for style in OTHERS])
# The same, with the players like the network told apart from the other strong ones.
# They come last, since `NETWORK` is the style after `OTHERS`.
_FINER_PRIOR = np.append(
    [style.prior - STYLES[NETWORK].prior * (style.policy == Policy.STRONG) for style in OTHERS],
    STYLES[NETWORK].prior,
)
# Weights are raised to this power, which adds a little bias and removes much noise.
_TEMPER = 0.6
# The chance that a player has the table's usual style. Players tend to sit with their equals.
ALIKE = 0.8
# With no choices to read, a step is cheap, and so many more are taken.
_STEPS_WITHOUT_CHOICES = 5
# When the choices have told much, few proposals fit them. If their effective number is less than
# this share of the guesses wanted, more are made. Failing that, the guesses are varied for longer.
_ENOUGH = 0.25
_FEWEST_FAMILIES = 12
_MOST_PROPOSINGS, _SETTLINGS, _SETTLING_STEPS = 3, 2, 8

_POLICIES = np.array([style.policy for style in OTHERS])


class Sample(NamedTuple):
    """Guesses by pile, and styles by seat. Guesses that grew from one proposal share a family."""

    guesses: Array
    styles: Array
    families: Array


class Belief:
    """Holds `size` guesses, chosen from `proposals`, and varied by `draw`. Raises `NoSuchDeal`."""

    def __init__(
        self,
        evidence: Evidence,
        policies: Policies | None,
        proposals: int,
        size: int,
        rng: np.random.Generator,
    ) -> None:
        self._evidence, self._rng = evidence, rng
        self._choices = Choices(evidence, policies)
        guesses, by_style, weights = self._propose(proposals, size)
        # Weights are capped, so that one proposal cannot become every guess. The extra steps below
        # make up for the bias.
        ceiling = np.sort(weights)[-min(_FEWEST_FAMILIES, len(weights))]
        chosen = resample(np.minimum(weights, ceiling), size, rng)
        self._usual, self._styles = _guess_styles(by_style.take(chosen, axis=2), PRIOR, rng)
        self._walk = Walk(evidence, guesses.take(chosen, axis=1), rng, self._likelihood)
        self._families = np.unique(chosen, return_inverse=True)[1]
        if _effective_size(weights) < _ENOUGH * size:
            for _ in range(_SETTLINGS):
                self._walk.step(_SETTLING_STEPS)
                self.resample_styles()

    def _propose(self, proposals: int, size: int) -> tuple[Array, Array, Array]:
        """Returns guesses, their `_by_style`, and the logs of their weights.

        It proposes more if a few guesses outweigh the rest.
        """
        parts = []
        for _ in range(_MOST_PROPOSINGS):
            leaning = self._choices.leaning
            guesses, weights = weighted_deals(self._evidence, proposals, self._rng, leaning)
            by_style = self._by_style(guesses)
            parts.append((guesses, by_style, weights + _log_chance(by_style, PRIOR)))
            guesses, by_style, weights = (
                np.concatenate(a, axis=-1) for a in zip(*parts, strict=True)
            )
            if _effective_size(weights) >= _ENOUGH * size:
                break
        return guesses, by_style, weights

    def draw(self, batches: int, steps: int) -> Sample:
        """Returns `batches` times `size` guesses, varying them by `steps` before each batch."""
        guesses = []
        for _ in range(batches):
            self._walk.step(steps if self._choices.any else _STEPS_WITHOUT_CHOICES * steps)
            guesses.append(self._walk.guesses.copy())
        styles = np.tile(self._by_seat(self._usual, self._styles), batches)
        return Sample(np.concatenate(guesses, axis=1), styles, np.tile(self._families, batches))

    @property
    def chance_of_strong_table(self) -> float:
        return float(np.mean(_POLICIES.take(self._usual) == Policy.STRONG))

    def reweigh(self, sample: Sample, by_network: Array, size: int) -> Sample:
        """Draw again with one more style. `by_network` says how well it fits the first guesses."""
        by_style = self._by_style(sample.guesses[:, : by_network.shape[1]])
        finer = np.concatenate([by_style, by_network[None]])
        weights = _log_chance(finer, _FINER_PRIOR) - _log_chance(by_style, PRIOR)
        chosen = resample(_TEMPER * weights, size, self._rng)
        styles = self._by_seat(*_guess_styles(finer.take(chosen, axis=2), _FINER_PRIOR, self._rng))
        return Sample(sample.guesses.take(chosen, axis=1), styles, sample.families.take(chosen))

    def resample_styles(self) -> None:
        by_style = self._by_style(self._walk.guesses)
        self._usual, self._styles = _guess_styles(by_style, PRIOR, self._rng)
        self._walk.rescore()

    def _likelihood(self, piles: Array, cards: Array) -> Array:
        styles = self._styles[piles]
        outcomes = self._choices.outcomes(piles, cards, _POLICIES.take(styles))[..., 0]
        outcomes = outcomes + (styles * log_chances().shape[1])[:, None]
        logs: Array = log_chances().take(outcomes).sum(axis=1)
        return logs

    def _by_style(self, guesses: Array) -> Array:
        """By style, pile and guess: the chance of that seat's choices."""
        outcomes = self._choices.outcomes(np.arange(len(guesses)), guesses)
        logs = [
            chances.take(outcomes[..., policy]).sum(axis=1)
            for chances, policy in zip(log_chances(), _POLICIES, strict=True)
        ]
        return np.exp(logs, dtype=np.float64)

    def _by_seat(self, usual: Array, by_pile: Array) -> Array:
        styles = usual[None].repeat(len(self._evidence.view.counts), axis=0)
        for pile, style in zip(self._evidence.piles, by_pile, strict=True):
            if not pile.face_down:
                styles[pile.seat] = style
        return styles


def _guess_styles(by_style: Array, prior: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """For each guess: the table's usual style, and each pile's."""
    usual = _pick(_usual(by_style, prior), rng)
    is_usual = np.arange(len(prior))[:, None] == usual
    return usual, _pick(by_style * (ALIKE * is_usual + (1 - ALIKE) * prior[:, None])[:, None], rng)


def _effective_size(log_weights: Array) -> float:
    """How many guesses of equal weight would tell as much."""
    weights = np.exp(log_weights - log_weights.max())
    return float(weights.sum() ** 2 / (weights @ weights))


def _log_chance(by_style: Array, prior: Array) -> Array:
    """By guess: the log of the chance of all the choices, whatever the styles."""
    logs: Array = np.log(_usual(by_style, prior).sum(axis=0))
    return logs


def _usual(by_style: Array, prior: Array) -> Array:
    """By the table's usual style, and guess: the chance of that and of all the choices."""
    any_style = (prior[:, None, None] * by_style).sum(axis=0)
    chances: Array = prior[:, None] * (ALIKE * by_style + (1 - ALIKE) * any_style).prod(axis=1)
    return chances


def _pick(weights: Array, rng: np.random.Generator) -> Array:
    """A random index along the first axis, in proportion to the weights."""
    totals = weights.cumsum(axis=0)
    picked: Array = (totals[:-1] < rng.random(totals.shape[1:]) * totals[-1]).sum(axis=0)
    return picked
