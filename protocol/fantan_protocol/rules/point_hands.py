"""The regional games, which give penalty points. Each class holds only what its game changes."""

from bisect import insort

from fantan_protocol.cards import BIT, GIVE, INDEX, RANKS, SUITS
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import Passed, Prompt, TurnKind
from fantan_protocol.messages.record import Record, Result
from fantan_protocol.rules.card_hand import CardHand
from fantan_protocol.rules.scoring import PointScoring, left_of
from fantan_protocol.rules.visibility import CardGiven, Happening

FREE_PASSES = 3
GIVING_ROUNDS = 3


class PointHand(CardHand):
    """British sevens: the holder of the lead card starts, and each card left costs a point."""

    scoring = PointScoring()

    def _begin(self) -> None:
        self._call_on(self._holder(self.layout.fits))

    def _holder(self, mask: int) -> int:
        return next(seat for seat, held in enumerate(self.held) if held & mask)

    def _points(self, seat: int) -> int:
        return len(self.hands[seat])

    def _finish(self, winner: int | None) -> None:
        for seat in range(len(self.hands)):
            self.totals[seat] += self._points(seat)
        self._close(winner, [0] * len(self.hands))

    def _complete(self, record: Record) -> None:
        record.points = self.deal.totals
        if self.ending:
            record.result = Result(self.ending.winner, points=self.ending.change)


class BadamSattiHand(PointHand):
    def _points(self, seat: int) -> int:
        ace = 14 if self.settings.ace_high else 1
        return sum(ace if card[0] == "A" else RANKS.index(card[0]) + 1 for card in self.hands[seat])


class RistiseiskaHand(PointHand):
    """Who cannot play is given a card by the seat before; an ace or a king earns another move."""

    gives_in_a_row = 0

    def pass_cost(self, seat: int) -> int | None:
        return 0 if self.turn_kind == "again" else None

    def prompt(self, seat: int, number: int = 0) -> Prompt:
        prompt = super().prompt(seat, number)
        if self.turn_kind == "give":
            prompt.moves = [GIVE + card for card in self.hands[seat]]
        return prompt

    def _call_on(self, seat: int, kind: TurnKind = "play") -> None:
        if kind == "play" and not self.playable(seat):
            seat, kind = (seat - 1) % len(self.hands), "give"
        super()._call_on(seat, kind)

    def _move(self, seat: int, move: str) -> Happening:
        if self.turn_kind != "give":
            return super()._move(seat, move)
        card = move.removeprefix(GIVE)
        if card == move or card not in BIT:
            raise Refusal(Code.ILLEGAL_MOVE, "the next player is stuck: you must give them a card")
        self._require_held(seat, card)
        receiver = left_of(seat, self.held)
        self._take(seat, card)
        self.held[receiver] |= BIT[card]
        insort(self.hands[receiver], card, key=INDEX.__getitem__)
        self.gives_in_a_row += 1
        if not self.held[seat]:
            self._finish(seat)
        elif self.gives_in_a_row >= GIVING_ROUNDS * len(self.hands):
            self._finish(None)
        else:
            self._call_on(left_of(receiver, self.held))
        return CardGiven(seat, receiver, card, self.turn, self.turn_kind)

    def _after_card(self, seat: int, card: str) -> None:
        self.gives_in_a_row = 0
        if card[0] in "AK":
            self._call_on(seat, "again")
        else:
            super()._after_card(seat, card)


class ShichiNarabeHand(PointHand):
    """Three free passes each; the fourth puts a player out. Play goes on for every place."""

    def _begin(self) -> None:
        self.passes = [0] * len(self.hands)
        self.gone_out: list[int] = []
        self.passed_out: list[int] = []
        first = self._holder(BIT["7D"])
        for suit in SUITS:
            self._lay(self._holder(BIT["7" + suit]), "7" + suit)
        self._call_on(first)

    def pass_cost(self, seat: int) -> int | None:
        return 0

    def _pass(self, seat: int, cost: int) -> Passed:
        self.passes[seat] += 1
        laid = []
        if self.passes[seat] > FREE_PASSES:
            laid = list(self.hands[seat])
            for card in laid:
                self._lay(seat, card)
            self.passed_out.append(seat)
        self._go_on(seat)
        return Passed(seat, 0, laid, self.turn, self.turn_kind)

    def _went_out(self, seat: int) -> None:
        self.gone_out.append(seat)
        self._go_on(seat)

    def _go_on(self, seat: int) -> None:
        if sum(map(bool, self.held)) > 1:
            self._call_on(left_of(seat, self.held))
        else:
            self._finish(self._places()[0])

    def _places(self) -> list[int]:
        still_in = [seat for seat, held in enumerate(self.held) if held]
        return self.gone_out + still_in + self.passed_out[::-1]

    def _points(self, seat: int) -> int:
        return self._places().index(seat)
