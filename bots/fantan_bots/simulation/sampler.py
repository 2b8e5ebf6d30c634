"""Guesses at the hidden cards that agree with the evidence. A guess has a mask for each pile.

Cards are dealt one by one to the piles that may have them, and each deal is weighted for the bias
in that. Deals drawn by weight then wander apart by swapping cards (Metropolis).
"""

from collections.abc import Callable

import numpy as np

from fantan_bots.simulation.evidence import Evidence
from fantan_bots.simulation.masks import BITS, Array, count, lowest

# Given some piles and their cards, by pile: the log of the chance of what their seats did.
Likelihood = Callable[[Array, Array], Array]

IMPOSSIBLE = -1e4
_ATTEMPTS = 50
_FEWEST_DEALS = 256


class NoSuchDeal(ValueError):
    """The view is of rules that differ from ours, or was made up."""


def sample(evidence: Evidence, size: int, rng: np.random.Generator) -> Array:
    """Guesses by the rules alone, with no reading of the players. Raises as `weighted_deals`."""
    guesses, weights = weighted_deals(evidence, max(2 * size, _FEWEST_DEALS), rng)
    walk = Walk(evidence, guesses[:, resample(weights, size, rng)], rng)
    walk.step(len(evidence.unseen))
    return walk.guesses


def weighted_deals(
    evidence: Evidence, size: int, rng: np.random.Generator, leaning: Array | None = None
) -> tuple[Array, Array]:
    """Up to that many guesses, and the logs of their weights.

    `leaning`, by pile and card, makes some likelier to be drawn; the weights undo it. Raises
    `NoSuchDeal` if no deal fits the evidence.
    """
    leaning = np.ones_like(evidence.odds) if leaning is None else leaning
    piles = np.arange(len(evidence.piles))
    for _ in range(_ATTEMPTS):
        guesses, weights = _deal(evidence, size, rng, leaning)
        weights += _limits(evidence, piles, guesses).sum(axis=0)
        if (possible := np.flatnonzero(weights > IMPOSSIBLE / 2)).size:
            return guesses.take(possible, axis=1), weights[possible]
    raise NoSuchDeal("no deal of the hidden cards agrees with the moves of this hand")


def resample(log_weights: Array, size: int, rng: np.random.Generator) -> Array:
    """Indices in proportion to the weights, at even steps, which wastes fewest. Shuffled."""
    totals = np.exp(log_weights - log_weights.max(), dtype=np.float64).cumsum()
    steps = (np.arange(size) + rng.random()) * (totals[-1] / size)
    return rng.permutation(np.minimum(totals.searchsorted(steps, "right"), len(totals) - 1))


class Walk:
    """Guesses that change by swaps, and stay as likely as the evidence and `likelihood` say."""

    def __init__(
        self,
        evidence: Evidence,
        guesses: Array,
        rng: np.random.Generator,
        likelihood: Likelihood | None = None,
    ) -> None:
        self.guesses: Array = guesses.copy()
        self._evidence, self._rng, self._likelihood = evidence, rng, likelihood
        self._sizes = np.array([pile.size for pile in evidence.piles], int)
        self._starts = self._sizes.cumsum() - self._sizes
        self._log_odds = _log(evidence.odds)
        # Each pile's cards in a list, so that one can be picked at random.
        self._cards = np.empty((len(evidence.unseen), guesses.shape[1]), np.int64)
        left = guesses.copy()
        for place in range(self._sizes.max(initial=0)):
            cards, longer = lowest(left), self._sizes > place
            self._cards[self._starts[longer] + place] = cards[longer]
            left ^= BITS.take(cards)
        self.rescore()

    def rescore(self) -> None:
        """Call it when `likelihood` has changed its mind."""
        self._scores = self._score(np.arange(len(self._sizes)), self.guesses)

    def step(self, times: int) -> None:
        """Each time, pair off the piles, and offer each pair a swap of one card."""
        pairs, size = len(self._sizes) // 2, self.guesses.shape[1]
        for _ in range(times if pairs else 0):
            piles = self._rng.permutation(len(self._sizes))[: 2 * pairs]
            chance = self._rng.random((3 * pairs, size))
            places = (chance[pairs:] * self._sizes[piles, None]).astype(np.int64)
            places = (places + self._starts[piles, None]) * size + np.arange(size)
            lost = self._cards.take(places)
            got = np.concatenate([lost[pairs:], lost[:pairs]])
            before, old_scores = self.guesses[piles], self._scores[piles]
            after = before ^ BITS.take(lost) ^ BITS.take(got)
            scores, rows = self._score(piles, after), piles[:, None] * self._log_odds.shape[1]
            gain = self._log_odds.take(rows + got) - self._log_odds.take(rows + lost)
            gain += scores - old_scores
            taken = np.log1p(-chance[:pairs]) < gain[:pairs] + gain[pairs:]
            taken = np.concatenate([taken, taken])
            self.guesses[piles] = np.where(taken, after, before)
            self._scores[piles] = np.where(taken, scores, old_scores)
            self._cards.reshape(-1)[places] = np.where(taken, got, lost)

    def _score(self, piles: Array, cards: Array) -> Array:
        scores = _limits(self._evidence, piles, cards)
        if self._likelihood:
            scores += self._likelihood(piles, cards)
        return scores


def _deal(
    evidence: Evidence, size: int, rng: np.random.Generator, leaning: Array
) -> tuple[Array, Array]:
    piles, odds = len(evidence.piles), evidence.odds * leaning
    room = np.array([pile.size for pile in evidence.piles], np.float32)[:, None].repeat(
        size, axis=1
    )
    guesses, weights = np.zeros((piles, size), np.int64), np.zeros(size, np.float32)
    running_total, hand = np.tri(piles, dtype=np.float32), np.arange(size)
    odds = (odds / np.maximum(odds.max(axis=0, initial=0), 1e-30)).astype(np.float32)
    log_leaning = np.log(leaning, dtype=np.float32)
    # The cards with the fewest places to go are dealt first, so that they find room.
    unseen = evidence.unseen[np.argsort(odds.sum(axis=0)[evidence.unseen], kind="stable")]
    for card, chance in zip(unseen, rng.random((len(unseen), size), np.float32), strict=True):
        totals = (running_total * odds[:, card]) @ room
        owners = (totals[:-1] <= chance * totals[-1]).sum(axis=0, dtype=np.int8).astype(np.int64)
        weights += np.log(np.maximum(totals[-1], 1e-30)) - log_leaning[:, card].take(owners)
        places = owners * size + hand
        room.reshape(-1)[places] -= 1
        guesses.reshape(-1)[places] |= BITS[card]
    barred = (evidence.odds == 0) @ BITS[:-1]
    weights[((room != 0) | (guesses & barred[:, None] != 0)).any(axis=0)] = IMPOSSIBLE
    return guesses, weights


def _limits(evidence: Evidence, piles: Array, cards: Array) -> Array:
    scores = np.zeros(cards.shape, np.float32)
    for limit in evidence.limits:
        for row, pile in enumerate(piles):
            if evidence.piles[pile].seat == limit.seat:
                held = count(cards[row] & limit.cards)
                scores[row, (held < limit.least) | (held > limit.most)] = IMPOSSIBLE
    return scores


def _log(odds: Array) -> Array:
    logs: Array = np.log(odds, out=np.full(odds.shape, IMPOSSIBLE), where=odds > 0)
    return logs.astype(np.float32)
