"""What a learned score depends on. It is a sum of weights, one from each of a few small groups."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fantan_bots.simulation import Array, Hands
from fantan_bots.simulation.chip_hands import ChipHands
from fantan_bots.simulation.masks import count, indices
from fantan_bots.simulation.point_hands import ShichiNarabeHands
from fantan_bots.strategies.passes import MOST_PAID_PASSES, SAFE_STACK
from fantan_protocol.rules.options import PASSES

# An arm, as far as a player looks along it: a bit for each card held, and one to mark the length.
PATTERNS = 1 << 14
# With more cards than this, the pool is too far off for a paid pass to be worth weighing.
MOST_CARDS_TO_PAY = 4

# A kind of pass is 0 if there is none to choose, then the number of free ones left, and then one
# to be paid for, by: the cards held; how many fit; how many cards of others fit; how far the
# nearest rival is ahead; and the passes paid for so far.
FREE_KINDS = (PASSES.max or 0) + 1
_PAID = (MOST_CARDS_TO_PAY, 3, 4, 5, MOST_PAID_PASSES)


def arm_kinds(patterns: Array, joined: Array) -> Array:
    """An index for the pattern, the side and `joined`. The first axis is by side."""
    kinds: Array = patterns + 2 * PATTERNS * joined
    kinds[1] += PATTERNS
    return kinds


def pass_kinds(hands: Hands, willing: Array | bool = True) -> Array:
    """For each mover. `willing` spares the work for those who would never pay."""
    if isinstance(hands, ShichiNarabeHands):
        spare: Array = np.maximum(hands.spare_passes.take(hands.mover), 0) * (count(hands.own) > 1)
        return spare
    kinds = np.zeros(len(hands), np.int64)
    if not isinstance(hands, ChipHands) or hands.rules.must_play:
        return kinds
    is_late = count(hands.own) <= MOST_CARDS_TO_PAY
    which = (is_late & willing & (hands.legal_cards() != 0)).nonzero()[0]
    if not which.size:
        return kinds
    own, fits, movers = (
        hands.own.take(which),
        hands.layout.fits.take(which),
        hands.mover.take(which),
    )
    # One less than each count, so that a seat with no cards wraps round to the most.
    rivals = count(hands.held.take(which, axis=1)).view(np.uint8) - np.uint8(1)
    rivals[hands.turn.take(which), indices(len(which))] = 255
    held, paid = count(own).astype(np.int64), hands.paid_passes.take(movers)
    parts = (
        held - 1,
        count(own & fits) - 1,
        count(fits & ~own),
        held + 1 - rivals.min(axis=0),
        paid,
    )
    allowed = (paid < MOST_PAID_PASSES) & (hands.stacks.take(movers) > SAFE_STACK + hands.players)
    if not hands.rules.stalling:
        allowed &= ~hands.would_stall().take(which)
    kinds[which] = (FREE_KINDS + np.ravel_multi_index(parts, _PAID, mode="clip")) * allowed
    return kinds


@cache
def arm_features() -> Array:
    """By group and kind of arm: the weight that it adds."""
    kind, pattern = np.divmod(np.arange(4 * PATTERNS), PATTERNS)
    joined, side = np.divmod(kind, 2)
    length = np.frexp(np.maximum(pattern, 1))[1] - 1
    own = pattern & (1 << length) - 1
    reach, held, run = np.frexp(own)[1], count(own).astype(int), count(own & ~(own + 1)).astype(int)
    gaps, blocked, near = reach - held, length - reach, np.minimum(length, 7)
    groups = [
        (gaps, blocked),
        (held, reach),
        (run, length),
        (own & (1 << near) - 1 | 1 << near,),
        (joined, np.minimum(gaps, 4), np.minimum(blocked, 6)),
        (side, np.minimum(held, 4), np.minimum(length, 7)),
        (np.minimum(gaps, 4), side, np.minimum(reach, 7)),
    ]
    return _numbered(groups, 0)


@cache
def pass_features() -> Array:
    """By group and kind of pass. These weights come after the arms'."""
    held, fitting, others, ahead, paid = np.indices(_PAID).reshape(len(_PAID), -1)
    groups = [(held, fitting), (held, others, ahead), (held, paid), (held, others), (ahead, paid)]
    first = int(arm_features().max()) + 1
    free = np.tile(first + np.arange(FREE_KINDS), (len(groups), 1))
    return np.hstack([free, _numbered(groups, first + FREE_KINDS)])


def weight_count() -> int:
    return int(pass_features().max()) + 1


def _numbered(groups: Sequence[tuple[Array, ...]], first: int) -> Array:
    numbers = []
    for group in groups:
        numbers.append(first + np.ravel_multi_index(group, [part.max() + 1 for part in group]))
        first = numbers[-1].max() + 1
    return np.array(numbers, np.int16)
