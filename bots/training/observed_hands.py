"""The simulator's hands as `expert` meets them: arms for moves, and notes of the past."""

import copy
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, dealt
from fantan_bots.simulation.chip_hands import ChipHands
from fantan_bots.simulation.masks import BITS, by_suit, count, flags
from fantan_bots.simulation.point_hands import RistiseiskaHands
from fantan_bots.strategies.expert.features import (
    ARMS,
    NEVER,
    PASS_ACTION,
    Kind,
    Mark,
    Positions,
    Trace,
    legal_actions,
    may_pass,
)
from fantan_bots.strategies.passes import MOST_PAID_PASSES
from fantan_protocol.cards import INDEX, RANKS
from fantan_protocol.fields import OptionValue
from fantan_protocol.rules import CARD_GAMES
from fantan_protocol.rules.layout import Rows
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


class ObservedHands:
    """`batch` knows the rules. Every array here has the hands as its first axis."""

    def __init__(self, variant: Variant, owners: Array, rng: np.random.Generator) -> None:
        """`owners` is the seat of each card. Seat 0 is to the dealer's left."""
        game, size, seats = CARD_GAMES[variant.game], len(owners), variant.seats
        rules = game.rules(dict(variant.options))
        layout = game.layout(game.deck, rules)
        assert isinstance(layout, Rows)
        held = np.array([(owners == seat) @ BITS[:-1] for seat in range(seats)])
        self.batch = dealt(game, rules, held)
        self.free_passes = game.hand.free_passes(rules) or 0
        self.game, self.seats, self.ace_high = game.name, seats, rules.ace_high
        self.has_chips, self.opening_ranks = game.unit == "chips", layout.opening_ranks
        self.tables = row_tables(layout.shape, layout.opening_ranks, bool(self.free_passes))

        self.opener: Array = (held & layout.foundations != 0).argmax(axis=0)
        self.foundation: Array = np.full(size, RANKS.index(self.opening_ranks[0]))
        if len(self.opening_ranks) > 1:
            distances = self._openers_cards().sum(axis=1) @ self.tables.distances
            self.foundation = self._cheapest_opening(distances)
        self.passes: Array = np.zeros((size, seats), np.int16)
        spare = MOST_PAID_PASSES * (self.has_chips and not rules.must_play)
        self.spare_passes: Array = np.full_like(self.passes, self.free_passes or spare)
        self.opened: Array = np.full((size, ARMS), NEVER, np.int16)
        self.traces: Array = np.zeros((size, seats, ARMS), np.uint8)
        self.marks: Array = np.full((size, seats, len(Mark)), NEVER, np.int16)
        # See `opponents` for these two.
        self.sloppiness: Array = np.zeros((size, seats), np.uint32)
        self.luck: Array = rng.integers(1 << 32, size=size, dtype=np.uint32)
        if layout.lead:
            self.move(self.look(), np.full(size, INDEX[layout.lead] // 13 * 2))

    def __len__(self) -> int:
        return len(self.batch)

    @property
    def kind(self) -> Array:
        again = isinstance(self.batch, RistiseiskaHands) and self.batch.again
        kinds: Array = self.batch.parting() * Kind.GIVE + again * Kind.AGAIN
        return kinds

    def select(self, which: Array) -> Self:
        """Copies of the hands with these indices."""
        chosen = copy.copy(self)
        chosen.batch = self.batch.select(which)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(which, axis=0))
        return chosen

    def open_at_random(self, which: Array, rng: np.random.Generator) -> None:
        """Where the first card decides the foundation, that is settled here, before any move."""
        if len(self.opening_ranks) > 1:
            self.foundation[which] = self._cheapest_opening(rng.random((len(self), 13)))[which]

    def choosing_foundation(self) -> Array:
        untouched: Array = self.batch.layout.laid == 0
        return untouched & (len(self.opening_ranks) > 1)

    def look(self) -> Turn:
        """A pass is among the legal actions only where `expert` considers one by choice."""
        mover, tables = self.movers(), self.tables
        rows, patterns = self._patterns()
        joined = tables.joined.take(rows, axis=0).reshape(-1, ARMS)
        passing = may_pass(self.game, count(self.batch.own), self.spare_passes.take(mover))
        return Turn(rows, patterns, joined, legal_actions(self.kind, patterns, joined, passing))

    def positions(self, turn: Turn, which: Array) -> Positions:
        pool = self.batch.pool() if isinstance(self.batch, ChipHands) else np.zeros(len(self), int)
        return Positions(
            self.game,
            self.ace_high,
            seat=self.batch.turn[which],
            kind=self.kind[which],
            time=np.full(len(which), self.batch.time, np.int16),
            pool=pool[which],
            spare_passes=self.spare_passes[which, self.batch.turn[which]],
            patterns=turn.patterns.take(which, axis=0),
            joined=turn.joined.take(which, axis=0),
            opened=self.opened.take(which, axis=0),
            counts=count(self.batch.held.take(which, axis=1)).T.astype(np.int16, order="C"),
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
        suit, rank = self.cards(turn, actions)
        passing, giving = actions == PASS_ACTION, self.batch.parting()
        self.marks.reshape(-1, len(Mark))[self.movers(), Mark.MOVED] = self.batch.time
        self._note_cards(turn, np.flatnonzero(~passing & ~giving), actions)
        self._note_passes(np.flatnonzero(passing))
        receivers = (self.batch.turn[giving] + 1) % self.seats
        self.marks[giving, receivers, Mark.STUCK] = self.batch.time
        self.batch.move(np.where(passing, PASS_CARD, 13 * suit + rank))

    def movers(self) -> Array:
        """Indices into the arrays that are by hand and seat, flattened."""
        movers: Array = self.batch.turn + self.seats * np.arange(len(self))
        return movers

    def _patterns(self) -> tuple[Array, Array]:
        tables, held = self.tables, by_suit(self.batch.own).T
        rows = tables.number.take(
            (self.foundation * ROWS)[:, None] + by_suit(self.batch.layout.laid).T
        )
        start = rows << LOW_RANKS
        patterns = tables.low_patterns.take(start + (held & (1 << LOW_RANKS) - 1), axis=0)
        patterns |= tables.high_patterns.take(start + (held >> LOW_RANKS), axis=0)
        return rows, patterns.reshape(-1, ARMS)

    def _openers_cards(self) -> Array:
        """By hand, suit and rank."""
        return flags(self.batch.held[self.opener, np.arange(len(self))]).reshape(-1, 4, 13)

    def _cheapest_opening(self, costs: Array) -> Array:
        """`costs` is by hand and rank. A tie goes to the first card in deck order."""
        opens = self._openers_cards() & [rank in self.opening_ranks for rank in RANKS]
        by_card = np.where(opens, costs[:, None], np.inf).reshape(len(self), -1)
        ranks: Array = by_card.argmin(axis=1) % 13
        return ranks

    def _note_cards(self, turn: Turn, hand: Array, actions: Array) -> None:
        arm, mover = hand * ARMS + actions[hand], hand * self.seats + self.batch.turn[hand]
        joined, opened = turn.joined.take(arm), self.opened.reshape(-1)
        waited = (self.batch.time - 1 - opened.take(arm)) // self.seats
        trace = np.where(joined, Trace.FOUNDATION, Trace.ORDINARY)
        trace += (waited > 0) * Trace.WAITED + (waited > 1) * Trace.WAITED_LONG
        for side in (arm, arm + joined):
            opened[side] = self.batch.time
            self.traces.reshape(-1)[mover * ARMS + side % ARMS] = trace
        marks = self.marks.reshape(-1, len(Mark))
        marks[mover[(turn.patterns.take(arm) < 4) & ~joined], Mark.LAID_DEAD_END] = self.batch.time
        marks[mover[waited > 0], Mark.LAID_LATE] = self.batch.time

    def _note_passes(self, hand: Array) -> None:
        seat = self.batch.turn[hand]
        self.passes[hand, seat] += 1
        paid = (self.batch.legal_cards()[hand] != 0) & self.has_chips
        self.spare_passes[hand, seat] -= paid | bool(self.free_passes)
        self.marks[hand[~paid], seat[~paid], Mark.STUCK] = self.batch.time


def deal(variant: Variant, size: int, rng: np.random.Generator) -> Array:
    """The seat of each card, for that many shuffles."""
    return rng.permuted(np.tile(np.arange(52) % variant.seats, (size, 1)), axis=1)
