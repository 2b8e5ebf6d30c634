"""The chip games: antes, paying to pass, and a pool for whoever goes out."""

from fantan_protocol.messages.game import Passed
from fantan_protocol.messages.record import Record, Result
from fantan_protocol.rules.card_hand import CardHand
from fantan_protocol.rules.scoring import ANTE, ChipScoring, left_of

FOUNDATION_FINE = 5


class ChipHand(CardHand):
    scoring = ChipScoring()

    def _begin(self) -> None:
        longest = max(map(len, self.hands))
        for seat, cards in enumerate(self.hands):
            short = self.settings.equity and 0 < len(cards) < longest
            self._pay(seat, ANTE + short)
        self.players = sum(map(bool, self.hands))
        if any(cards and not stack for cards, stack in zip(self.hands, self.totals, strict=True)):
            self._finish(None)
        else:
            self._call_on(left_of(self.deal.dealer, self.held))

    def pass_cost(self, seat: int) -> int | None:
        playable = self.held[seat] & self.layout.fits
        if not playable:
            return 1
        if self.layout.needs_lead or self.settings.must_play:
            return None
        fine = FOUNDATION_FINE if playable & self.layout.foundations else 0
        return min(1 + self.players + fine, self.totals[seat])

    def _pass(self, seat: int, cost: int) -> Passed:
        self._pay(seat, cost)
        if self.totals[seat]:
            self._call_on(left_of(seat, self.held))
        else:
            self._finish(None)
        return Passed(seat, cost, [], self.turn, self.turn_kind)

    def _finish(self, winner: int | None) -> None:
        if winner is None:
            self._close(None, [0] * len(self.hands))
            return
        paid = [self._pay(seat, len(cards)) for seat, cards in enumerate(self.hands)]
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
