"""The simulator's hands, with the notes of past moves that the network needs."""

import copy
from collections.abc import Callable
from typing import Self, TypeVar

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Hands
from fantan_bots.simulation.chip_hands import ChipHands
from fantan_bots.simulation.layouts import RowLayouts
from fantan_bots.simulation.masks import count, indices
from fantan_bots.simulation.point_hands import RistiseiskaHands
from fantan_bots.strategies.expert.actions import Arms
from fantan_bots.strategies.expert.features import (
    ARMS,
    NEVER,
    Kind,
    Mark,
    Positions,
    Trace,
    may_pass,
)
from fantan_bots.strategies.expert.position import History, nearest_known, spare_passes
from fantan_protocol.cards import RANKS, SUIT_BITS
from fantan_protocol.messages.view import View

Observed = TypeVar("Observed", bound="ObservedHands")


class ObservedHands:
    """`batch` plays the hands by the rules. Every array here has the hand as its first axis."""

    def __init__(self, batch: Hands, spare: int) -> None:
        """The batch is before its first move. Each seat may pass by choice `spare` times."""
        layout, size, self.seats = batch.layout, len(batch), batch.seats
        assert isinstance(layout, RowLayouts)
        self.batch, self.game = batch, nearest_known(batch.rules)
        self.table = layout.table
        self.has_chips = isinstance(batch, ChipHands)
        # The network knows nothing of a seat that has run out of chips.
        self._playing = [
            seat for seat in range(self.seats) if batch.held[seat, 0] or not self.has_chips
        ]
        self.foundation: Array = np.full(size, RANKS.index(self.table.opening_ranks[0]))
        self.passes: Array = np.zeros((size, self.seats), np.int16)
        self.spare_passes: Array = np.full_like(self.passes, spare)
        self.opened: Array = np.full((size, ARMS), NEVER, np.int16)
        self.traces: Array = np.zeros((size, self.seats, ARMS), np.uint8)
        self.marks: Array = np.full((size, self.seats, len(Mark)), NEVER, np.int16)

    def __len__(self) -> int:
        return len(self.batch)

    @classmethod
    def from_view(cls, batch: Hands, view: View) -> Self:
        """For a batch that was made from this view, after the hand's first card."""
        hands, foundation = cls(batch, 0), view.layout[0][0]
        history = History(view, len(hands._playing), hands.table.shape, foundation)
        hands.foundation[:], hands.passes[:] = RANKS.index(foundation), view.passes
        hands.spare_passes[:] = [spare_passes(view, seat) for seat in range(hands.seats)]
        hands.opened[:] = history.opened
        hands.traces[:], hands.marks[:] = history.traces, history.marks
        return hands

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

    def look(self) -> Arms:
        own, laid = self.batch.own, self.batch.layout.laid
        passing = may_pass(self.game, count(own), self.spare_passes.take(self.movers()))
        return Arms.of(self.table, self.foundation, laid, own, self.kind, passing)

    def positions(self, arms: Arms, which: Array) -> Positions:
        batch, by_seat = self.batch, np.ix_(which, np.array(self._playing))
        pool = batch.pool() if isinstance(batch, ChipHands) else np.zeros(len(self), int)
        return Positions(
            self.game,
            batch.rules.ace_high,
            seat=np.searchsorted(self._playing, batch.turn[which]),
            kind=self.kind[which],
            time=np.full(len(which), batch.time, np.int16),
            pool=pool[which],
            spare_passes=self.spare_passes[which, batch.turn[which]],
            patterns=arms.patterns.take(which, axis=0),
            joined=arms.joined.take(which, axis=0),
            opened=self.opened.take(which, axis=0),
            counts=count(batch.held.T[by_seat]).astype(np.int16),
            passes=self.passes[by_seat],
            traces=self.traces[by_seat],
            marks=self.marks[by_seat],
        )

    def cards(self, arms: Arms, actions: Array) -> Array:
        return arms.cards(self.table, actions, self.batch.parting())

    def move(self, arms: Arms, cards: Array) -> None:
        """Make one move in every hand. None of them may be over."""
        passing, giving = cards == PASS_CARD, self.batch.parting()
        self.marks.reshape(-1, len(Mark))[self.movers(), Mark.MOVED] = self.batch.time
        self._note_cards(arms, np.flatnonzero(~passing & ~giving), cards)
        self._note_passes(np.flatnonzero(passing))
        receivers = (self.batch.turn[giving] + 1) % self.seats
        self.marks[giving, receivers, Mark.STUCK] = self.batch.time
        self.batch.move(cards)

    def movers(self) -> Array:
        """Indices into the arrays that are by hand and seat, flattened."""
        movers: Array = self.batch.turn + self.seats * indices(len(self))
        return movers

    def _note_cards(self, arms: Arms, hand: Array, cards: Array) -> None:
        suits, ranks = np.divmod(cards[hand], SUIT_BITS)
        is_upper = self.table.ranks[arms.rows[hand, suits], 0, 0] != ranks
        arm, mover = hand * ARMS + 2 * suits + is_upper, hand * self.seats + self.batch.turn[hand]
        joined, opened = arms.joined.take(arm), self.opened.reshape(-1)
        waited = (self.batch.time - 1 - opened.take(arm)) // len(self._playing)
        trace = np.where(joined, Trace.FOUNDATION, Trace.ORDINARY)
        trace += (waited > 0) * Trace.WAITED + (waited > 1) * Trace.WAITED_LONG
        for side in (arm, arm + joined):
            opened[side] = self.batch.time
            self.traces.reshape(-1)[mover * ARMS + side % ARMS] = trace
        marks = self.marks.reshape(-1, len(Mark))
        marks[mover[(arms.patterns.take(arm) < 4) & ~joined], Mark.LAID_DEAD_END] = self.batch.time
        marks[mover[waited > 0], Mark.LAID_LATE] = self.batch.time

    def _note_passes(self, hand: Array) -> None:
        seat = self.batch.turn[hand]
        self.passes[hand, seat] += 1
        paid = (self.batch.legal_cards()[hand] != 0) & self.has_chips
        self.spare_passes[hand, seat] -= paid | self.batch.strands
        self.marks[hand[~paid], seat[~paid], Mark.STUCK] = self.batch.time


def play_observed(hands: Observed, choose: Callable[[Observed, Arms, Array], Array]) -> Array:
    """As `play_out`. `choose` is also told where each hand was in the original batch."""
    results, places = np.empty_like(hands.batch.results), np.arange(len(hands))
    while True:
        if (over := hands.batch.over).any():
            results[:, places[over]] = hands.batch.results[:, over]
            places, hands = places[~over], hands.select(np.flatnonzero(~over))
        if not len(hands):
            return results
        arms = hands.look()
        hands.move(arms, choose(hands, arms, places))
