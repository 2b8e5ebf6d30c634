"""The strangers that `master` learns about: rules of thumb, and the habits of beginners.

A player is its score for each kind of arm. The players of tests/benchmarks/strangers.py are kept
out of this field, so that they can measure it.
"""

from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import Array
from fantan_bots.simulation.rows import PATTERNS

_KINDS, _PATTERNS = np.divmod(np.arange(4 * PATTERNS), PATTERNS)
_IS_FOUNDATION, _IS_UPPER = np.divmod(_KINDS, 2)
# By kind of arm, and by the steps from its first card to each card beyond.
_STEPS = np.arange(1, 13)
_EXISTS = _PATTERNS[:, None] >> _STEPS > 1
_OWN = _EXISTS & (_PATTERNS[:, None] >> _STEPS & 1 == 1)
_OTHERS = _EXISTS & ~_OWN
_LENGTH, _REACH = _EXISTS.sum(axis=1), (_OWN * _STEPS).max(axis=1)
_WAITS = _OTHERS.cumsum(axis=1) * _OWN
_GAPS = _WAITS.max(axis=1)

# Reasons that people give for playing a card, and for keeping it back.
_FOR = (
    _OWN.sum(axis=1),
    _REACH,
    _GAPS,
    _WAITS.sum(axis=1),
    _OWN @ _STEPS,
    _OWN @ _STEPS**2,
    _OWN @ 0.7**_STEPS + 0.2 * _REACH,
    (_REACH > 0) + 0.1 * _REACH,
    _REACH + 3 * (_REACH > 0) * (_REACH == _LENGTH),
)
_AGAINST = (
    _OTHERS.sum(axis=1),
    _LENGTH - _REACH,
    _LENGTH * (_REACH == 0),
    (_LENGTH > 0) * (_REACH == 0),
    _OTHERS @ 0.6**_STEPS,
)
_HEIGHT = (6 - _LENGTH) * (2 * _IS_UPPER - 1)
_HABITS = (
    0 * _LENGTH,  # The first card that it sees.
    _HEIGHT,
    -_HEIGHT,
    _LENGTH,  # Sevens first, and then the cards near them.
    -_LENGTH,
    _OWN[:, :2].sum(axis=1),
)
# The kinds of arm that Sevens has. Scores are scaled to spread over these by `_SPREAD`.
_USUAL, _SPREAD = (_PATTERNS & 1 == 1) & (_PATTERNS > 1) & (_LENGTH < 7), 12
_BEGINNERS = 0.15
_LAPSES = (0, 0, 0, 0, 0, 0.02, 0.05, 0.1)


class Field(NamedTuple):
    """By player: its `scores`, and the share of its moves that are `lapses`, made at random."""

    scores: Array
    lapses: Array


def draw_field(size: int, rng: np.random.Generator) -> Field:
    makers = [_beginner if rng.random() < _BEGINNERS else _sound_player for _ in range(size)]
    return Field(np.array([make(rng) for make in makers], np.float32), rng.choice(_LAPSES, size))


def _sound_player(rng: np.random.Generator) -> Array:
    """It weighs a reason or two for a card against one for keeping it, and has its whims."""
    first, second = rng.choice(len(_FOR), 2)
    scores = _scaled(_FOR[first]) + rng.random() * _scaled(_FOR[second])
    scores -= rng.uniform(0.2, 1.5) * _scaled(_AGAINST[rng.integers(len(_AGAINST))])
    whims = _IS_FOUNDATION * 2, _LENGTH == 0, _OWN[:, 0], _IS_UPPER / 10
    scores += rng.normal(0, 0.2, len(whims)) @ whims
    return np.asarray(np.rint(_SPREAD * _scaled(scores)))


def _beginner(rng: np.random.Generator) -> Array:
    habit: Array = _HABITS[rng.integers(len(_HABITS))]
    return habit


def _scaled(scores: Array) -> Array:
    scaled: Array = scores / scores[_USUAL].std()
    return scaled
