"""Thousands of hands of one game, played side by side in numpy arrays.

This is a second, fast statement of the rules, for training alone; a test holds it to the engine,
move for move. Stacks never run out here. A hand of cards is four 16-bit suits.
"""

import copy
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from fantan_bots.strategies.expert.features import (
    ARMS,
    MOST_PAID_PASSES,
    NEVER,
    PASS_ACTION,
    Array,
    Kind,
    Mark,
    Positions,
    Trace,
    legal_actions,
    may_pass,
)
from fantan_protocol.cards import INDEX, RANKS
from fantan_protocol.fields import OptionValue
from fantan_protocol.rules import CARD_GAMES
from fantan_protocol.rules.chip_hand import FOUNDATION_FINE
from fantan_protocol.rules.layout import Rows
from fantan_protocol.rules.point_hands import GIVING_ROUNDS, BadamSattiHand, RistiseiskaHand
from training.row_tables import LOW_RANKS, ROWS, row_tables


@dataclass(frozen=True)
class Variant:
    game: str
    seats: int
    options: tuple[tuple[str, OptionValue], ...] = ()


class Turn(NamedTuple):
    """What the mover of each hand faces."""

    rows: Array
    patterns: Array
    joined: Array
    legal: Array


class Hands:
    """Every array has the hands as its first axis. All of them have seen `time` moves."""

    def __init__(self, variant: Variant, owners: Array, rng: np.random.Generator) -> None:
        """`owners` is the seat of each card. Seat 0 is to the dealer's left."""
        game, size, seats = CARD_GAMES[variant.game], len(owners), variant.seats
        rules = game.rules(dict(variant.options))
        layout = game.layout(game.deck, rules)
        assert isinstance(layout, Rows)
        self.free_passes = game.hand.free_passes(rules) or 0
        self.gives = issubclass(game.hand, RistiseiskaHand)
        self.by_face_value = issubclass(game.hand, BadamSattiHand)
        self.game, self.seats, self.ace_high = game.name, seats, rules.ace_high
        self.has_chips, self.opening_ranks = game.unit == "chips", layout.opening_ranks
        self.tables = row_tables(layout.shape, layout.opening_ranks, bool(self.free_passes))
        self.time = 0

        dealt = (owners[:, None] == np.arange(seats)[:, None]).reshape(size, seats, 4, 13)
        self.held: Array = (dealt @ (1 << np.arange(13))).astype(np.uint16)
        self.counts: Array = dealt.sum(axis=(2, 3)).astype(np.int16)
        self.laid: Array = np.zeros((size, 4), np.uint16)
        opens = dealt & np.array([rank in self.opening_ranks for rank in RANKS])
        self.opener: Array = opens.any(axis=(2, 3)).argmax(axis=1)
        self.foundation: Array = np.zeros(size, np.int64)
        self._open_as_steady()
        self.turn: Array = np.zeros(size, np.int64)
        self.kind: Array = np.zeros(size, np.int8)
        self.over: Array = np.zeros(size, bool)
        self.paid: Array = np.full((size, seats), self.has_chips, np.int16)
        self.passes: Array = np.zeros((size, seats), np.int16)
        spare = MOST_PAID_PASSES * (self.has_chips and not rules.must_play)
        self.spare_passes: Array = np.full_like(self.passes, self.free_passes or spare)
        self.places: Array = np.full((size, seats), NEVER, np.int16)
        self.gives_in_a_row: Array = np.zeros(size, np.int16)
        self.opened: Array = np.full((size, ARMS), NEVER, np.int16)
        self.traces: Array = np.zeros((size, seats, ARMS), np.uint8)
        self.marks: Array = np.full((size, seats, len(Mark)), NEVER, np.int16)
        # See `opponents` for these two.
        self.sloppiness: Array = np.zeros((size, seats), np.uint32)
        self.luck: Array = rng.integers(1 << 32, size=size, dtype=np.uint32)
        self._begin(owners, layout.lead)

    def __len__(self) -> int:
        return len(self.held)

    def select(self, which: Array) -> Self:
        """Copies of the hands with these indices."""
        chosen = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(which, axis=0))
        return chosen

    def open_at_random(self, which: Array, rng: np.random.Generator) -> None:
        """Where the first card decides the foundation, that is settled here, before any move."""
        if len(self.opening_ranks) > 1:
            self.foundation[which] = self._cheapest_opening(rng.random((len(self), 13)))[which]

    def choosing_foundation(self) -> Array:
        untouched: Array = self.laid.view(np.uint64)[:, 0] == 0
        return untouched & (len(self.opening_ranks) > 1)

    def look(self) -> Turn:
        """A pass is among the legal actions only where `expert` considers one by choice."""
        mover, tables = self.movers(), self.tables
        rows, patterns = self._patterns(mover)
        joined = tables.joined.take(rows, axis=0).reshape(-1, ARMS)
        passing = may_pass(self.game, self.counts.take(mover), self.spare_passes.take(mover))
        return Turn(rows, patterns, joined, legal_actions(self.kind, patterns, joined, passing))

    def positions(self, turn: Turn, which: Array) -> Positions:
        return Positions(
            self.game,
            self.ace_high,
            seat=self.turn[which],
            kind=self.kind[which],
            time=np.full(len(which), self.time, np.int16),
            pool=self.paid.take(which, axis=0).sum(axis=1),
            spare_passes=self.spare_passes[which, self.turn[which]],
            patterns=turn.patterns.take(which, axis=0),
            joined=turn.joined.take(which, axis=0),
            opened=self.opened.take(which, axis=0),
            counts=self.counts.take(which, axis=0),
            passes=self.passes.take(which, axis=0),
            traces=self.traces.take(which, axis=0),
            marks=self.marks.take(which, axis=0),
        )

    def cards(self, turn: Turn, actions: Array) -> tuple[Array, Array]:
        """The suit and rank that each action names; nonsense for a pass."""
        arm = actions % ARMS + ARMS * np.arange(len(self))
        place = self.tables.farthest.take(turn.patterns.take(arm)) * (self.kind == Kind.GIVE)
        rank = self.tables.ranks.take((turn.rows.take(arm >> 1) * 2 + (arm & 1)) * 13 + place)
        return arm >> 1 & 3, rank

    def move(self, turn: Turn, actions: Array) -> None:
        """Make one move in every hand. None of them may be over."""
        mover, (suit, rank) = self.movers(), self.cards(turn, actions)
        passing, giving = actions == PASS_ACTION, self.kind == Kind.GIVE
        laying = ~passing & ~giving
        bit = ((1 << rank) * ~passing).astype(np.uint16)
        self.held.reshape(-1)[mover * 4 + suit] ^= bit
        self.counts.reshape(-1)[mover] -= ~passing
        self.laid.reshape(-1)[np.arange(len(self)) * 4 + suit] |= bit * laying
        self.marks.reshape(-1, len(Mark))[mover, Mark.MOVED] = self.time
        self._note_cards(turn, np.flatnonzero(laying), actions)
        self._note_passes(turn, np.flatnonzero(passing))
        if self.free_passes:
            self._go_on_in_shichi_narabe(mover)
        else:
            self.over = self.counts.take(mover) == 0
            if self.gives:
                self._go_on_in_ristiseiska(giving, laying, suit, rank)
            else:
                self.turn = (self.turn + 1) % self.seats
        self.time += 1

    def results(self) -> Array:
        """By seat, for hands that are over: the chips won, or the points with a minus sign."""
        if self.has_chips:
            paid = self.paid + self.counts
            won: Array = (self.counts == 0) * paid.sum(axis=1, keepdims=True) - paid
            return won
        if self.free_passes:
            last_in = ((self.places >= 0) & (self.passes <= self.free_passes)).sum(
                axis=1, keepdims=True
            )
            return -np.where(self.places < 0, last_in, self.places)
        if self.by_face_value:
            values = np.array([14 if self.ace_high else 1, *range(2, 14)])
            points: Array = (self.held[..., None] >> np.arange(13) & 1).sum(axis=2) @ values
            return -points
        return -self.counts

    def movers(self) -> Array:
        """Indices into the arrays that are by hand and seat, flattened."""
        movers: Array = self.turn + self.seats * np.arange(len(self))
        return movers

    def _patterns(self, movers: Array) -> tuple[Array, Array]:
        tables, held = self.tables, self.held.reshape(-1, 4).take(movers, axis=0)
        rows = tables.number.take((self.foundation * ROWS)[:, None] + self.laid)
        start = rows << LOW_RANKS
        patterns = tables.low_patterns.take(start + (held & (1 << LOW_RANKS) - 1), axis=0)
        patterns |= tables.high_patterns.take(start + (held >> LOW_RANKS), axis=0)
        return rows, patterns.reshape(-1, ARMS)

    def _openers_cards(self) -> Array:
        """By hand, suit and rank."""
        cards: Array = self.held[np.arange(len(self)), self.opener, :, None] >> np.arange(13) & 1
        return cards

    def _cheapest_opening(self, costs: Array) -> Array:
        """`costs` is by hand and rank. A tie goes to the first card in deck order."""
        opens = self._openers_cards() & [rank in self.opening_ranks for rank in RANKS]
        by_card = np.where(opens, costs[:, None], np.inf).reshape(len(self), -1)
        ranks: Array = by_card.argmin(axis=1) % 13
        return ranks

    def _open_as_steady(self) -> None:
        distances = self._openers_cards().sum(axis=1) @ self.tables.distances
        self.foundation = self._cheapest_opening(distances)

    def _begin(self, owners: Array, lead: str | None) -> None:
        if self.free_passes:
            seven = np.uint16(1 << INDEX["7S"])
            self.counts -= (self.held & seven > 0).sum(axis=2).astype(np.int16)
            self.held &= ~seven
            self.laid |= seven
            self.turn = owners[:, INDEX["7D"]].astype(np.int64)
        elif lead:
            self.turn = owners[:, INDEX[lead]].astype(np.int64)
            self.move(self.look(), np.full(len(self), INDEX[lead] // 13 * 2))

    def _note_cards(self, turn: Turn, hand: Array, actions: Array) -> None:
        arm, mover = hand * ARMS + actions[hand], hand * self.seats + self.turn[hand]
        joined, opened = turn.joined.take(arm), self.opened.reshape(-1)
        waited = (self.time - 1 - opened.take(arm)) // self.seats
        trace = np.where(joined, Trace.FOUNDATION, Trace.ORDINARY)
        trace += (waited > 0) * Trace.WAITED + (waited > 1) * Trace.WAITED_LONG
        for side in (arm, arm + joined):
            opened[side] = self.time
            self.traces.reshape(-1)[mover * ARMS + side % ARMS] = trace
        marks = self.marks.reshape(-1, len(Mark))
        marks[mover[(turn.patterns.take(arm) < 4) & ~joined], Mark.LAID_DEAD_END] = self.time
        marks[mover[waited > 0], Mark.LAID_LATE] = self.time

    def _note_passes(self, turn: Turn, hand: Array) -> None:
        seat = self.turn[hand]
        self.passes[hand, seat] += 1
        if self.has_chips:
            playable = (turn.patterns[hand] & 1 == 1) & (turn.patterns[hand] > 1)
            by_choice = _any_arm(playable)
            unopened = self.laid[hand].repeat(2, axis=1) == 0
            fine = self.seats * by_choice + FOUNDATION_FINE * _any_arm(playable & unopened)
            self.paid[hand, seat] += (1 + fine).astype(np.int16)
            self.spare_passes[hand, seat] -= by_choice
            hand, seat = hand[~by_choice], seat[~by_choice]
        elif self.free_passes:
            self.spare_passes[hand, seat] -= 1
        self.marks[hand, seat, Mark.STUCK] = self.time

    def _go_on_in_ristiseiska(self, giving: Array, laying: Array, suit: Array, rank: Array) -> None:
        hand = np.flatnonzero(giving)
        receiver = (self.turn[hand] + 1) % self.seats
        self.held[hand, receiver, suit[hand]] |= (1 << rank[hand]).astype(np.uint16)
        self.counts[hand, receiver] += 1
        self.marks[hand, receiver, Mark.STUCK] = self.time
        self.gives_in_a_row = (self.gives_in_a_row + giving) * ~laying
        self.over |= self.gives_in_a_row >= GIVING_ROUNDS * self.seats
        again = laying & (rank % 12 == 0)
        self.turn = (self.turn + ~again + giving) % self.seats
        _, patterns = self._patterns(self.movers())
        stuck = ~again & ~_any_arm((patterns & 1 == 1) & (patterns > 1))
        self.turn = (self.turn - stuck) % self.seats
        self.kind = (again * Kind.AGAIN + stuck * Kind.GIVE).astype(np.int8)

    def _go_on_in_shichi_narabe(self, mover: Array) -> None:
        passed_out = self.passes.take(mover) > self.free_passes
        hand = np.flatnonzero(passed_out | (self.counts.take(mover) == 0))
        seat, passed_out = self.turn[hand], passed_out[hand]
        placed, by_passing = self.places[hand] >= 0, self.passes[hand] > self.free_passes
        self.places[hand, seat] = np.where(
            passed_out,
            self.seats - 1 - (placed & by_passing).sum(axis=1),
            (placed & ~by_passing).sum(axis=1),
        )
        self.laid[hand] |= self.held[hand, seat]
        self.held[hand, seat] = self.counts[hand, seat] = 0
        self.over[hand] = placed.sum(axis=1) == self.seats - 2
        moving_on = np.arange(len(self))
        while moving_on.size:
            self.turn[moving_on] = (self.turn[moving_on] + 1) % self.seats
            moving_on = moving_on[self.counts[moving_on, self.turn[moving_on]] == 0]


def deal(variant: Variant, size: int, rng: np.random.Generator) -> Array:
    """The seat of each card, for that many shuffles."""
    return rng.permuted(np.tile(np.arange(52) % variant.seats, (size, 1)), axis=1)


def _any_arm(flags: Array) -> Array:
    # Eight flags are one machine word, which is far quicker than reducing so short an axis.
    any_set: Array = flags.view(np.uint64)[:, 0] != 0
    return any_set
