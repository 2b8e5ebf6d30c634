"""The players that the network learns against: `steady`, with any amount of noise in its scores.

The noise comes from the hand's `luck` and the time alone, so that copies of a hand differ by the
learner's choices and by nothing else.
"""

from functools import cache

import numpy as np

from fantan_bots.arms import beyond_first
from fantan_bots.simulation import Array
from fantan_bots.simulation.masks import count
from fantan_bots.simulation.rows import PATTERNS
from fantan_bots.strategies.expert.actions import FARTHEST, Arms
from fantan_bots.strategies.expert.features import ARMS, PASS_ACTION, Kind
from fantan_bots.strategies.steady import WORTH_A_PASS, opening_term
from fantan_rules.layout import Shape
from training.practice_hands import PracticeHands

# How sloppy an opponent is: the bits of noise that are added to the scores of `steady`.
STEADY, RANDOM = 0, 16

_SIDES = np.arange(ARMS) % 2
# The low six bits of a key break ties, in deck order.
_DECK_ORDER = np.array([63 - 13 * (arm // 2) for arm in range(ARMS)], np.int32)
# Multipliers that hash a hand's luck, by time and arm. No hand lasts that many moves.
_NOISE = np.random.default_rng(0).integers(1 << 32, size=(1024, ARMS), dtype=np.uint32) | 1


def steady_actions(hands: PracticeHands, arms: Arms) -> Array:
    """What `steady` would do, made as sloppy as the mover is."""
    mover, table = hands.movers(), hands.table
    scores = _play_scores(table.shape).take(arms.patterns)
    scores[:, ::2] += scores[:, 1::2] * arms.joined[:, ::2]
    ranks = table.ranks[:, :, 0].take(arms.rows, axis=0).reshape(-1, ARMS)
    if (giving := np.flatnonzero(hands.kind == Kind.GIVE)).size:
        patterns = arms.patterns[giving]
        farthest, held = FARTHEST[patterns], np.maximum(count(patterns) - 1, 1)
        scores[giving] = 13 * (farthest + 1 - held) + farthest
        ranks[giving] = table.ranks[arms.rows[giving].repeat(2, axis=1), _SIDES, farthest]
    sloppiness = hands.sloppiness.take(mover)
    noise = hands.luck[:, None] * _NOISE[hands.batch.time] >> 16 >> (16 - sloppiness)[:, None]
    keys = (scores + noise.view(np.int32) + 64 << 6) + _DECK_ORDER - ranks
    keys *= arms.legal[:, :ARMS]
    actions: Array = keys.argmax(axis=1)
    best = actions + ARMS * np.arange(len(hands))
    passing = keys.take(best) == 0
    if hands.free_passes:
        spare = arms.legal[:, PASS_ACTION] & (sloppiness < RANDOM)
        passing |= spare & (scores.take(best) <= WORTH_A_PASS)
    actions[passing] = PASS_ACTION
    return actions


@cache
def _play_scores(shape: Shape) -> Array:
    """By pattern."""
    arms = (tuple(range(pattern.bit_length() - 1)) for pattern in range(PATTERNS))
    terms = [opening_term(beyond_first(shape, arm), held) for held, arm in enumerate(arms)]
    return np.array(terms, np.int32)
