"""The chip games: antes, paying to pass, and a pool for whoever goes out."""

from collections.abc import Sequence

from msgspec.structs import replace

from fantan_protocol.cards import PASS
from fantan_protocol.messages.game import Passed
from fantan_protocol.messages.record import Record, Result
from fantan_protocol.messages.view import View
from fantan_rules.card_hand import CardHand, NoPass
from fantan_rules.options import Rules
from fantan_rules.scoring import ANTE, ChipScoring, left_of

FOUNDATION_FINE = 5
STUCK_FINE = 1


class ChipHand(CardHand):
    """`passed_at` has, by seat, how many cards were down at its last pass."""

    scoring = ChipScoring()

    @classmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        """A seat can lose its own stack, and win all the others."""
        return cls.scoring.starting_total(rules) * seats

    def _begin(self) -> None:
        counts = [held.bit_count() for held in self.held]
        for seat, ante in enumerate(self._antes(counts)):
            self._pay(seat, ante)
        self.players = sum(map(bool, counts))
        self.passed_at = [-1] * len(counts)
        if any(count and not stack for count, stack in zip(counts, self.totals, strict=True)):
            self._finish(None)
        else:
            self._call_on(left_of(self.deal.dealer, self.held))

    def resume(self, view: View) -> None:
        super().resume(view)
        self.players = sum(map(bool, view.counts))
        # A hand's result is measured from before its ante.
        counts, before = list(view.counts), list(view.totals)
        self.passed_at, laid = [-1] * len(counts), 0
        for past in view.history:
            if past.move == PASS:
                self.passed_at[past.seat] = laid
            else:
                counts[past.seat], laid = counts[past.seat] + 1, laid + 1
            before[past.seat] += past.paid
        for seat, ante in enumerate(self._antes(counts)):
            before[seat] += ante if counts[seat] else 0
        self.deal = replace(self.deal, totals=before)

    def _antes(self, counts: list[int]) -> list[int]:
        return [ANTE + (self.rules.equity and 0 < count < max(counts)) for count in counts]

    def pass_cost(self, seat: int) -> int | None:
        playable = self.held[seat] & self.layout.fits
        if not playable:
            return STUCK_FINE
        if self.layout.needs_lead or self.rules.must_play or self._would_stall(seat):
            return None
        fine = FOUNDATION_FINE if playable & self.layout.foundations else 0
        return min(STUCK_FINE + self.players + fine, self.totals[seat])

    @classmethod
    def why_no_pass(cls, rules: Rules, turn_kind: str, moves: list[str]) -> NoPass:
        why = super().why_no_pass(rules, turn_kind, moves)
        return NoPass.WOULD_STALL if why is NoPass.MUST_PLAY and not rules.must_play else why

    def _would_stall(self, seat: int) -> bool:
        return not self.rules.stalling and self.passed_at[seat] == len(self.layout.cards)

    def _pass(self, seat: int, cost: int) -> Passed:
        self.passed_at[seat] = len(self.layout.cards)
        self._pay(seat, cost)
        if self.totals[seat]:
            self._call_on(left_of(seat, self.held))
        else:
            self._finish(None)
        return Passed(seat, cost, [], self.turn, self.turn_kind)

    def _finish(self, winner: int | None) -> None:
        if winner is None:
            self._close(None, [0] * len(self.held))
            return
        paid = [self._pay(seat, held.bit_count()) for seat, held in enumerate(self.held)]
        won, self.pool = self.pool, 0
        self.totals[winner] += won
        self._close(winner, paid, won)

    def _pay(self, seat: int, owed: int) -> int:
        chips = min(owed, self.totals[seat])
        self.totals[seat] -= chips
        self.pool += chips
        return chips

    def _complete(self, record: Record) -> None:
        record.chips, record.pool = self.deal.totals, self.deal.pool
        if self.ending:
            record.result = Result(self.ending.winner, chips=self.ending.totals, pool=self.pool)
