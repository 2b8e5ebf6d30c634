"""Look-up tables that turn a row and a holding into arms, patterns and the scores of `steady`."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from fantan_bots.simulation import Array
from fantan_bots.strategies.arms import arms
from fantan_bots.strategies.expert.features import PATTERNS
from fantan_bots.strategies.steady import beyond_first, distance, opening_term
from fantan_protocol.cards import RANKS
from fantan_protocol.rules.layout import Shape

ROWS = 1 << 13
LOW_RANKS = 7


@dataclass(frozen=True)
class RowTables:
    """A row's `number` is found at `foundation * ROWS + laid`. Most of the rest is by that."""

    number: Array
    ranks: Array  # By side and place in the arm.
    first_ranks: Array  # By side.
    joined: Array  # By side.
    # A holding is looked up in two halves, since one table for all 13 ranks would be too large.
    low_patterns: Array
    high_patterns: Array
    play_scores: Array  # By pattern.
    give_scores: Array  # By pattern.
    farthest: Array  # By pattern: the place of the last card held.
    distances: Array  # By rank and foundation.


@cache
def row_tables(shape: Shape, foundations: str, stranded: bool) -> RowTables:
    rows = [(rank, laid) for rank in foundations for laid in _reachable(shape, rank, stranded)]
    number = np.zeros(13 * ROWS, np.int32)
    ranks = np.full((len(rows), 2, 13), 13)
    for index, (foundation, laid) in enumerate(rows):
        number[RANKS.index(foundation) * ROWS + laid] = index
        for side, arm in enumerate(arms(shape, foundation, laid)):
            ranks[index, side, : len(arm)] = arm
    lengths = (ranks < 13).sum(axis=2)
    halves = np.arange(1 << LOW_RANKS)
    joined = (ranks[:, 0, 0] == ranks[:, 1, 0]) & (lengths[:, 0] > 0)
    places = [tuple(range(pattern.bit_length() - 1)) for pattern in range(PATTERNS)]
    own = [[place for place in arm if held >> place & 1] or [0] for held, arm in enumerate(places)]
    distances = [
        [distance(shape, rank, 1 << card) if rank in foundations else 0 for rank in RANKS]
        for card in range(13)
    ]
    return RowTables(
        number,
        ranks,
        ranks[:, :, 0].astype(np.int32),
        np.column_stack([joined, joined]),
        (_patterns(ranks, halves) | 1 << lengths[:, None]).astype(np.uint16).reshape(-1, 2),
        _patterns(ranks, halves << LOW_RANKS & ROWS - 1).astype(np.uint16).reshape(-1, 2),
        np.array(
            [opening_term(beyond_first(shape, arm), held) for held, arm in enumerate(places)], "i4"
        ),
        np.array([13 * (held[-1] + 1 - len(held)) + held[-1] for held in own], "i4"),
        np.array([held[-1] for held in own]),
        np.array(distances),
    )


def _patterns(ranks: Array, holdings: Array) -> Array:
    """By row, holding and side."""
    patterns = np.zeros((len(ranks), len(holdings), 2), np.int64)
    for place in range(13):
        patterns |= (holdings[None, :, None] >> ranks[:, None, :, place] & 1) << place
    return patterns


def _reachable(shape: Shape, foundation: str, stranded: bool) -> list[int]:
    if stranded:
        return [laid for laid in range(ROWS) if laid >> RANKS.index(foundation) & 1]
    found = [0]
    for laid in found:
        after = {laid | 1 << arm[0] for arm in arms(shape, foundation, laid) if arm}
        found += sorted(after.difference(found))
    return found
