"""The regional games, which give penalty points. Each class holds only what its game changes."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from fantan_protocol.cards import BIT, DRAW, RANKS, cards_in
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr
from fantan_protocol.messages.record import Record, Result
from fantan_protocol.messages.view import View
from fantan_rules.card_hand import CardHand
from fantan_rules.moves import MOVES, Discard, Draw, Give, Move, TurnKind
from fantan_rules.options import Rules
from fantan_rules.scoring import PointScoring, left_of
from fantan_rules.visibility import CardDiscarded, CardDrawn, CardGiven, Happening

GIVING_ROUNDS = 3
GOING_OUT_BONUS = 5


def face_value(mask: int, ace: int = 1) -> int:
    return sum(ace if card[0] == "A" else RANKS.index(card[0]) + 1 for card in cards_in(mask))


def penalty(mask: int, rules: Rules) -> int:
    """What these cards count when they are left in a hand."""
    match rules.scoring:
        case "faces":
            return face_value(mask, ace=14 if rules.ace_high else 1)
        case "pips":
            return sum(
                min(face_value(BIT[card]), 10) if card[0] != "A" else 15 for card in cards_in(mask)
            )
    return mask.bit_count()


class PointHand(CardHand):
    """British sevens: the holder of the lead card starts, and the cards left are scored.

    While there is a stock, who cannot play draws from it.
    """

    scoring = PointScoring()

    @classmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        if rules.points_are_won:
            return GOING_OUT_BONUS + len(cards)
        return sum(sorted(penalty(BIT[card], rules) for card in cards)[-most_held:])

    def _begin(self) -> None:
        if self.layout.needs_lead:
            self._call_on(self._holder(self.layout.fits))
        else:
            self._call_on(left_of(self.deal.dealer, self.held))

    def pass_cost(self, seat: int) -> int | None:
        return None if self.stock else super().pass_cost(seat)

    def _card_moves(self, seat: int) -> list[str]:
        return super()._card_moves(seat) or ([DRAW] if self.stock else [])

    def _move(self, seat: int, move: Move) -> Happening:
        if type(move) is not Draw or not self.stock:
            return super()._move(seat, move)
        if self.playable(seat):
            raise Refusal(Code.ILLEGAL_MOVE, tr("You cannot draw: you must play if you can."))
        self._add(seat, card := self.stock.pop(0))
        self._call_on(left_of(seat, self.held))
        return CardDrawn(seat, card, self.turn, self.turn_kind)

    def _holder(self, mask: int) -> int:
        return next(seat for seat, held in enumerate(self.held) if held & mask)

    def _points(self, seat: int) -> int:
        if not self.rules.points_are_won:
            return penalty(self.held[seat], self.rules)
        return 0 if self.held[seat] else -GOING_OUT_BONUS - sum(map(len, self.hands))

    def _finish(self, winner: int | None) -> None:
        for seat in range(len(self.held)):
            self.totals[seat] += self._points(seat)
        self._close(winner, [0] * len(self.held))

    def _complete(self, record: Record) -> None:
        record.points = self.deal.totals
        if self.ending:
            record.result = Result(self.ending.winner, points=self.ending.change)


class RistiseiskaHand(PointHand):
    """Who cannot play is given a card by the seat before; an ace or a king earns another move."""

    gives_in_a_row = 0

    @classmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        """A seat can be given any number of cards."""
        return super().widest_gap(rules, seats, cards, len(cards))

    def resume(self, view: View) -> None:
        super().resume(view)
        gives = takewhile(lambda past: isinstance(MOVES[past.move], Give), reversed(view.history))
        self.gives_in_a_row = len(list(gives))

    def pass_cost(self, seat: int) -> int | None:
        return 0 if self.turn_kind == TurnKind.AGAIN else None

    def _card_moves(self, seat: int) -> list[str]:
        if self.turn_kind == TurnKind.GIVE:
            return [str(Give(card)) for card in self.hands[seat]]
        return super()._card_moves(seat)

    def _call_on(self, seat: int, kind: str = TurnKind.PLAY) -> None:
        if kind == TurnKind.PLAY and not self.playable(seat):
            seat, kind = (seat - 1) % len(self.held), TurnKind.GIVE
        super()._call_on(seat, kind)

    def _move(self, seat: int, move: Move) -> Happening:
        if self.turn_kind != TurnKind.GIVE:
            return super()._move(seat, move)
        if not isinstance(move, Give):
            raise self._duty(seat)
        self._require_held(seat, move.card)
        receiver = left_of(seat, self.held)
        self._take(seat, move.card)
        self._add(receiver, move.card)
        self.gives_in_a_row += 1
        if not self.held[seat]:
            self._finish(seat)
        elif self.gives_in_a_row >= GIVING_ROUNDS * len(self.held):
            self._finish(None)
        else:
            self._call_on(left_of(receiver, self.held))
        return CardGiven(seat, receiver, move.card, self.turn, self.turn_kind)

    def _after_card(self, seat: int, card: str) -> None:
        self.gives_in_a_row = 0
        if card[0] in "AK":
            self._call_on(seat, TurnKind.AGAIN)
        else:
            super()._after_card(seat, card)


class PaiQiHand(PointHand):
    """Who cannot play discards face down. Play goes on until all hands are empty."""

    @classmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        return sum(sorted(face_value(BIT[card]) for card in cards)[-most_held:])

    def pass_cost(self, seat: int) -> int | None:
        return None

    def _card_moves(self, seat: int) -> list[str]:
        return super()._card_moves(seat) or [str(Discard(c)) for c in self.hands[seat]]

    def _call_on(self, seat: int, kind: str = TurnKind.PLAY) -> None:
        super()._call_on(seat, kind if self.playable(seat) else TurnKind.DISCARD)

    def _move(self, seat: int, move: Move) -> Happening:
        if not isinstance(move, Discard):
            return super()._move(seat, move)
        self._require_held(seat, move.card)
        if self.playable(seat):
            raise self._duty(seat)
        self._take(seat, move.card)
        self.face_down[seat] |= BIT[move.card]
        self._go_on(seat)
        return CardDiscarded(seat, move.card, self.turn, self.turn_kind)

    def _went_out(self, seat: int) -> None:
        self._go_on(seat)

    def _go_on(self, seat: int) -> None:
        if any(self.held):
            self._call_on(left_of(seat, self.held))
            return
        points = [self._points(seat) for seat in range(len(self.held))]
        self._finish(points.index(min(points)) if points.count(min(points)) == 1 else None)
        assert self.ending
        self.ending = replace(self.ending, discarded=[cards_in(mask) for mask in self.face_down])

    def _points(self, seat: int) -> int:
        return face_value(self.face_down[seat])
