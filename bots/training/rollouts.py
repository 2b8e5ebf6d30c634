"""Training examples: positions in which several actions were each played out to the end.

The actions of a position are tried on the same hidden cards and with the same luck, which takes
most of the noise out of their differences.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import Array
from fantan_bots.strategies.expert.actions import Arms
from fantan_bots.strategies.expert.features import Inputs, encode
from fantan_bots.strategies.expert.network import Weights, scores_of, spread
from fantan_bots.strategies.expert.observed import play_observed
from training.opponents import steady_actions
from training.practice_hands import PracticeHands

# The time goes to close calls: an action that looks this much worse is tried e times less often.
_CLOSE_CALL = 0.1
_LEAST_CHANCE = 0.08


class Examples(NamedTuple):
    """`tried` and `returns` are by position and action; `values` is the return of the choice."""

    inputs: Inputs
    tried: Array
    returns: Array
    values: Array

    def arrays(self) -> list[Array]:
        return [*self.inputs, self.tried, self.returns, self.values]

    @classmethod
    def of(cls, arrays: list[Array]) -> "Examples":
        return cls(Inputs(*arrays[:-3]), *arrays[-3:])

    def take(self, which: Array) -> "Examples":
        return self.of([array.take(which, axis=0) for array in self.arrays()])


class LearnerTurns(NamedTuple):
    """The hands in which the learner is choosing, their numbers in the batch, and its scores."""

    hands: PracticeHands
    numbers: Array
    inputs: Inputs
    scores: Array


def play_with_learner(
    hands: PracticeHands,
    learner: int,
    weights: Weights | None,
    observe: Callable[[LearnerTurns], None] | None = None,
) -> Array:
    """The results, by hand and seat. Without weights the learner plays as the others do."""

    def choose(going: PracticeHands, arms: Arms, numbers: Array) -> Array:
        actions = steady_actions(going, arms)
        if weights and (which := _with_a_choice(going, arms, learner)).size:
            inputs = encode(going.positions(arms, which))
            scores = scores_of(weights, inputs)
            actions[which] = scores.argmax(axis=1)
            if observe:
                observe(LearnerTurns(going.select(which), numbers[which], inputs, scores))
        return going.cards(arms, actions)

    return play_observed(hands, choose).T.astype(np.float32, order="C")


def gather_examples(
    hands: PracticeHands, learner: int, weights: Weights, rng: np.random.Generator
) -> Examples:
    met: list[LearnerTurns] = []
    rewards = _rewards(hands, play_with_learner(hands, learner, weights, met.append), learner)
    parts = [_try_others(each, rewards[each.numbers], learner, weights, rng) for each in met]
    by_field = zip(*(part.arrays() for part in parts), strict=True)
    return Examples.of([np.concatenate(arrays) for arrays in by_field])


def _try_others(
    choices: LearnerTurns, values: Array, learner: int, weights: Weights, rng: np.random.Generator
) -> Examples:
    """`values` is what the learner's own choices went on to bring."""
    hands, _, inputs, scores = choices
    chance = np.exp((scores - scores.max(axis=1, keepdims=True)) / _CLOSE_CALL)
    tried = inputs.legal & (rng.random(scores.shape) < np.maximum(chance, _LEAST_CHANCE))
    returns = tried * values[:, None]
    others = tried & (np.arange(scores.shape[1]) != scores.argmax(axis=1, keepdims=True))
    position, action = np.nonzero(others)
    if position.size:
        copies = hands.select(position)
        arms = copies.look()
        copies.move(arms, copies.cards(arms, action))
        returns[position, action] = _rewards(
            hands, play_with_learner(copies, learner, weights), learner
        )
    instructive = others.any(axis=1) | hands.choosing_foundation()
    return Examples(inputs, tried, returns, values).take(np.flatnonzero(instructive))


def _with_a_choice(hands: PracticeHands, arms: Arms, learner: int) -> Array:
    own = np.flatnonzero(hands.batch.turn == learner)
    which: Array = own[arms.legal[own].sum(axis=1) + hands.choosing_foundation()[own] > 1]
    return which


def _rewards(hands: PracticeHands, results: Array, learner: int) -> Array:
    """How far the learner did better than the table's mean, which for chips is 0."""
    rewards: Array = (results[:, learner] - results.mean(axis=1)) / spread(hands.game, hands.seats)
    return rewards
