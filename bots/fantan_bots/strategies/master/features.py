"""What a learned score depends on. It is a sum of weights, one from each of a few small groups."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fantan_bots.simulation import Array, Hands
from fantan_bots.simulation.chip_hands import ChipHands
from fantan_bots.simulation.layouts import RowLayouts
from fantan_bots.simulation.masks import by_suit, count, indices
from fantan_bots.simulation.point_hands import ShichiNarabeHands
from fantan_bots.simulation.rows import PATTERNS, RowTable
from fantan_bots.strategies.passes import MOST_CARDS_TO_PAY, MOST_PAID_PASSES, SAFE_STACK
from fantan_rules.options import PASSES

# A kind of pass is 0 if there is none to choose. The next kinds count the free passes left. A paid
# pass has one kind for each combination of the figures in `_PAID`.
FREE_KINDS = (PASSES.max or 0) + 1
_PAID = {
    "held": MOST_CARDS_TO_PAY,
    "fitting": 3,
    "others": 4,  # The others' cards that fit.
    "ahead": 5,  # How far the nearest rival is ahead.
    "paid": MOST_PAID_PASSES,  # The passes paid for so far.
    "needed": 3,  # The others' cards that the own ones wait on.
    "risk": 5,  # Their cards that wait on no own one, less the nearest rival's count.
    "harmless": 2,  # A card fits that opens nothing for them.
    "crowd": 4,
}
_CROWDS = {2: 0, 3: 0, 4: 1, 5: 2, 6: 2, 7: 3, 8: 3}
# Each group learns a weight for every combination of its figures.
_PAID_GROUPS = (
    "held fitting needed",
    "held others ahead",
    "held paid",
    "needed risk others",
    "needed risk ahead",
    "needed harmless held",
    "harmless others risk",
    "crowd needed others",
    "crowd risk ahead",
    "crowd held",
    "crowd",
    "needed",
)


def patterns_by_side(table: RowTable, numbers: Array, held: Array) -> Array:
    """As `RowTable.patterns`, but the axis by side comes first."""
    return np.moveaxis(table.patterns(numbers, held), -1, 0).astype(np.int64, order="C")


def playable_arms(patterns: Array, joined: Array) -> Array:
    """By side: whether the arm's first card is held. One that begins both counts for the lower."""
    playable: Array = (patterns & 1 == 1) & (patterns > 1)
    playable[1] &= ~joined
    return playable


def arm_kinds(patterns: Array, joined: Array) -> Array:
    """An index for the pattern, the side and `joined`. The first axis is by side."""
    kinds: Array = patterns + 2 * PATTERNS * joined
    kinds[1] += PATTERNS
    return kinds


def pass_kinds(hands: Hands, willing: Array | bool = True) -> Array:
    """Each mover's kind of pass. Those who are not `willing` to pay are skipped, to save work."""
    if isinstance(hands, ShichiNarabeHands):
        return np.maximum(hands.spare_passes.take(hands.mover), 0) * (count(hands.own) > 1)
    kinds, which, layout = np.zeros(len(hands), np.int64), may_pay(hands, willing), hands.layout
    if not which.size:
        return kinds
    assert isinstance(hands, ChipHands) and isinstance(layout, RowLayouts)
    own, fits = hands.own.take(which), layout.fits.take(which)
    # One less than each count, so that a seat with no cards wraps round to the most.
    rivals = count(hands.held.take(which, axis=1)).view(np.uint8) - np.uint8(1)
    rivals[hands.turn.take(which), indices(len(which))] = 255
    held, nearest = count(own).astype(np.int64), rivals.min(axis=0)
    rows = layout.table.simplified
    patterns = patterns_by_side(
        rows, rows.number.take(layout.rows.take(which, axis=1)), by_suit(own)
    )
    needed, free, harmless = _prospects().take(patterns, axis=1).sum(axis=(1, 2))
    parts = (
        held - 1,
        count(own & fits) - 1,
        count(fits & ~own),
        held + 1 - nearest,
        hands.paid_passes.take(hands.mover.take(which)),
        needed,
        free - nearest + 1 >> 1,
        harmless,
        _CROWDS[hands.players],
    )
    kinds[which] = FREE_KINDS + np.ravel_multi_index(parts, tuple(_PAID.values()), mode="clip")
    return kinds


def may_pass(hands: Hands, willing: Array) -> Array:
    """The hands in which a pass by choice, free or paid, is allowed and worth weighing."""
    if isinstance(hands, ShichiNarabeHands):
        return np.flatnonzero(pass_kinds(hands) * willing * (hands.legal_cards() != 0))
    return may_pay(hands, willing)


def may_pay(hands: Hands, willing: Array | bool) -> Array:
    """The hands in which a paid pass is allowed, and worth weighing."""
    if not isinstance(hands, ChipHands) or hands.rules.must_play:
        return np.zeros(0, np.int64)
    is_late = count(hands.own) <= MOST_CARDS_TO_PAY
    which: Array = (is_late & willing & (hands.legal_cards() != 0)).nonzero()[0]
    if not which.size:
        return which
    movers = hands.mover.take(which)
    allowed = hands.paid_passes.take(movers) < MOST_PAID_PASSES
    allowed &= hands.stacks.take(movers) > SAFE_STACK + hands.players
    if not hands.rules.stalling:
        allowed &= ~hands.would_stall().take(which)
    return which.compress(allowed)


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
    parts = dict(zip(_PAID, np.indices(tuple(_PAID.values()), np.int8), strict=True))
    groups = [tuple(parts[name].ravel() for name in group.split()) for group in _PAID_GROUPS]
    first = int(arm_features().max()) + 1
    free = np.tile(first + np.arange(FREE_KINDS), (len(groups), 1))
    return np.hstack([free, _numbered(groups, first + FREE_KINDS)])


@cache
def _prospects() -> Array:
    """By pattern, three counts that add up over the arms: see `needed`, `risk` and `harmless`."""
    patterns = np.maximum(np.arange(PATTERNS), 1)
    own = patterns - (1 << np.frexp(patterns)[1] - 1)
    needed, free = np.frexp(own)[1] - count(own), count(~patterns & patterns - 1)
    return np.array([needed, free, own & ((patterns < 4) | own >> 1) & 1], np.int8)


def weight_count() -> int:
    return int(pass_features().max()) + 1


def _numbered(groups: Sequence[tuple[Array, ...]], first: int) -> Array:
    numbers = []
    for group in groups:
        numbers.append(first + np.ravel_multi_index(group, [part.max() + 1 for part in group]))
        first = numbers[-1].max() + 1
    return np.array(numbers, np.int16)
