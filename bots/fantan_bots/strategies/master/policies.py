"""A policy scores each card that fits, looking only at the card's own suit.

That makes a play-out cheap: a move is four look-ups and their maximum. Each look-up gives a *key*,
which holds a score and then the card. So the highest key is the move, and a tie goes to the first
card in the deck.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from fantan_bots.arms import arms
from fantan_bots.simulation import PASS_CARD, Array
from fantan_bots.simulation.masks import HOLDINGS, count
from fantan_bots.simulation.point_hands import face_values
from fantan_bots.simulation.positions import row_table_for
from fantan_bots.simulation.rows import PATTERNS, RowTable
from fantan_bots.strategies.expert.features import STEADY_TERMS
from fantan_bots.strategies.expert.position import counts_faces, nearest_known
from fantan_bots.strategies.master.features import (
    FREE_KINDS,
    arm_features,
    arm_kinds,
    pass_features,
    patterns_by_side,
    playable_arms,
)
from fantan_bots.strategies.steady import RIVALS_SHARE, WORTH_A_PASS, waiting_on
from fantan_protocol.cards import RANKS, SUIT_BITS
from fantan_protocol.messages.view import View
from fantan_rules import CARD_GAMES, Rules, rules_of
from fantan_rules.layout import Shape
from fantan_rules.point_hands import PaiQiHand, RistiseiskaHand

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

CARD_BITS = 6
LAST_CARD = (1 << CARD_BITS) - 1
# Scores are clipped to `MOST_SCORE`, and `_ZERO` is added to them, which leaves room for noise.
MOST_SCORE, _ZERO = 120, 256
# A learned score of this much more makes a card e times as likely.
STEPS_A_NAT = 8
# The key of a forced pass. Whatever the noise, it is below every card's key, and above that of a
# suit with no card to play.
STUCK = (100 << CARD_BITS) + LAST_CARD - PASS_CARD


class Policy(IntEnum):
    RANDOM = 0
    STEADY = 1
    # Each is learned from a group of players in the field, who follow similar rules of thumb.
    SCHOOL_A, SCHOOL_B, SCHOOL_C, SCHOOL_D = range(2, 6)
    STRONG = 6  # Learned from the choices of `expert`.
    OWN = 7  # Learned from results.


SCHOOLS = tuple(Policy)[Policy.SCHOOL_A : Policy.STRONG]
# The name of their weights, which serve every game.
FIELD = "field"


class Part(IntEnum):
    """Which of a suit's cards a key is for."""

    BEST = 0
    LOWER = 1
    UPPER = 2
    PARTED_WITH = 3


def key_of(score: Array | int, card: Array | int) -> Array:
    return np.asarray((score + _ZERO << CARD_BITS) + LAST_CARD - card)


@dataclass(frozen=True)
class Policies:
    """A card's keys are at `start(part) + starts[row] + held`, and then by policy.

    One look-up thus reads every policy. The keys of `passes` are by kind of pass and policy.
    """

    keys: Array
    starts: Array
    passes: Array

    def start(self, part: Array | int) -> Array:
        return np.asarray(part * (len(self.keys) // len(Part)))


@lru_cache(maxsize=256)
def weights_name(rules: Rules) -> str:
    """A game has a second set of weights for tables that allow stalling, which changes the play.

    With another game's scoring, it has that game's weights.
    """
    game = CARD_GAMES[rules.game]
    if counts_faces(rules) != counts_faces(game.rules({})):
        return nearest_known(rules)
    has_chips = game.unit == "chips"
    return rules.game + " with stalling" * (has_chips and rules.stalling and not rules.must_play)


def policies_for(view: View) -> Policies | None:
    """None for a game without rows. One that has no weights yet borrows those of sevens."""
    rules = rules_of(view)
    no_paying = CARD_GAMES[view.game].unit == "chips" and rules.must_play
    table = row_table_for(rules)
    return _stored_tables(weights_name(rules), no_paying, view.game, table) if table else None


@lru_cache(maxsize=32)
def _stored_tables(name: str, no_paying: bool, game: str, table: RowTable) -> Policies:
    with np.load(WEIGHTS_FILE) as stored:
        strong, own = stored[name if name in stored else "sevens"]
        schools = stored[FIELD]
    # The `OWN` policy counts on paying to pass. Where nobody may, the `STRONG` one plays better.
    weights = np.array([*schools, strong, strong if no_paying else own], np.float32)
    policies = make_policies(game, table, weights)
    if no_paying:
        policies.passes[:] = STUCK
    return policies


def make_policies(game: str, table: RowTable, weights: Array) -> Policies:
    """`weights` has a row for each school, for `STRONG` and for `OWN`: see `features`."""
    hand, rows = CARD_GAMES[game].hand, table.simplified
    numbers, held = np.nonzero(np.arange(HOLDINGS) & rows.laid[:, None] == 0)
    places, joined = numbers * HOLDINGS + held, rows.joined.take(numbers)
    patterns = patterns_by_side(rows, numbers, held)
    first_ranks = rows.ranks[:, :, 0].T.take(numbers, axis=1)
    playable = playable_arms(patterns, joined)
    kinds, rng = arm_kinds(patterns, joined), np.random.default_rng(0)

    by_kind = np.zeros((4 * PATTERNS, len(Policy)), np.float32)
    by_kind[:, Policy.STEADY] = np.tile(STEADY_TERMS, 4)
    by_kind[:, Policy.SCHOOL_A :] = _summed(weights, arm_features())
    scores = by_kind.take(kinds, axis=0)
    scores[..., Policy.RANDOM] = rng.integers(2, size=patterns.shape)
    scores[0] += scores[1] * joined[:, None]
    sides = key_of(_clipped(scores), first_ranks[..., None].astype(np.int16)) * playable[..., None]
    keys = np.zeros((len(Part), len(rows.laid) * HOLDINGS, len(Policy)), np.int16)
    keys[Part.BEST, places] = sides.max(axis=0)
    keys[Part.LOWER, places], keys[Part.UPPER, places] = sides
    if hand in (RistiseiskaHand, PaiQiHand):
        judge = _discard_scores if hand is PaiQiHand else _give_scores
        judged = judge(rows.shape, rows.opening_ranks, rows.laid[numbers], held)
        keys[Part.PARTED_WITH, places] = _best_held(judged, held)[:, None]
        coins = rng.integers(2, size=(SUIT_BITS, len(held)))
        keys[Part.PARTED_WITH, places, Policy.RANDOM] = _best_held(coins, held)

    passes = np.full((pass_features().shape[1], len(Policy)), STUCK, np.int16)
    passes[1:FREE_KINDS, [Policy.STEADY, *SCHOOLS]] = key_of(WORTH_A_PASS + 1, PASS_CARD)
    learned = _summed(weights[len(SCHOOLS) :], pass_features()[:, 1:])
    passes[1:, Policy.STRONG :] = key_of(_clipped(learned), PASS_CARD)
    return Policies(keys.reshape(-1, len(Policy)), rows.number * HOLDINGS, passes)


def _summed(weights: Array, features: Array) -> Array:
    """The scores by kind, and then by row of `weights`."""
    scores: Array = STEPS_A_NAT * weights.T.take(features, axis=0).sum(axis=0)
    return scores


@cache
def dead_cards(shape: Shape, foundation: str) -> Array:
    """By a suit's discards: those, and all that wait on them."""
    dead, discards = np.zeros(HOLDINGS, np.int64), np.arange(HOLDINGS)
    for rank, name in enumerate(RANKS):
        dead |= (discards >> rank & 1) * waiting_on(shape, foundation, [name + "S"])
    return dead


def _give_scores(shape: Shape, foundation: str, laid: Array, held: Array) -> Array:
    """By rank, as `steady` has them."""
    scores = np.zeros((SUIT_BITS, len(held)), np.int64)
    for arm in arms(shape, foundation, 0):
        for place, rank in enumerate(arm):
            before = sum(1 << other for other in arm[:place]) & ~laid
            scores[rank] = SUIT_BITS * count(before & ~held).astype(int) + count(before)
    return scores


def _discard_scores(shape: Shape, foundation: str, laid: Array, held: Array) -> Array:
    """By rank, as `steady` has them before its first discard."""
    dead, values = dead_cards(shape, foundation)[1 << np.arange(SUIT_BITS), None], face_values()
    return values[dead & ~held] - values[dead & held] / RIVALS_SHARE


def _best_held(scores: Array, held: Array) -> Array:
    ranks = np.arange(SUIT_BITS)[:, None]
    best: Array = (key_of(_clipped(scores), ranks) * (held >> ranks & 1)).max(axis=0)
    return best


def _clipped(scores: Array) -> Array:
    return np.clip(np.rint(scores), -MOST_SCORE, MOST_SCORE).astype(np.int16)
