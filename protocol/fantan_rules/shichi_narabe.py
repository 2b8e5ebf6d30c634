"""Shichi narabe, which is played for places, with counted passes and perhaps a joker."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from fantan_protocol.cards import BIT, JOKER, SUITS, cards_in, pretty
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr
from fantan_protocol.messages.game import Forced, Passed, Played
from fantan_protocol.messages.view import View
from fantan_rules.moves import Force, Move
from fantan_rules.options import Rules
from fantan_rules.point_hands import PointHand
from fantan_rules.scoring import left_of
from fantan_rules.visibility import Happening


class ShichiNarabeHand(PointHand):
    """A few free passes each, and the next puts a player out. Play goes on for every place.

    `emptied` has the seats without cards, in the order that they came to have none. `caught` is
    the seat that was put out with the joker.
    """

    caught: int | None = None

    @staticmethod
    def free_passes(rules: Rules) -> int:
        return rules.passes

    @classmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        return seats - 1

    def _begin(self) -> None:
        self.passes = [0] * len(self.held)
        self.emptied: list[int] = []
        first = self._holder(BIT["7D"])
        for suit in SUITS:
            self._lay(self._holder(BIT["7" + suit]), "7" + suit)
        self._call_on(first)

    def resume(self, view: View) -> None:
        super().resume(view)
        self.passes = list(view.passes)
        last_moved = {past.layer: time for time, past in enumerate(view.history)}
        self.caught = next((past.layer for past in view.history if past.joker_shown), None)
        empty = (seat for seat, count in enumerate(view.counts) if not count)
        self.emptied = sorted(empty, key=last_moved.__getitem__)

    def pass_cost(self, seat: int) -> int | None:
        return 0

    def _card_moves(self, seat: int) -> list[str]:
        moves = super()._card_moves(seat)
        if self.held[seat] & BIT[JOKER]:
            # Every card that is not down is in a hand, so these tell nothing of who holds them.
            moves += (str(Force(card)) for card in cards_in(self.layout.fits & ~self.held[seat]))
        return moves

    def _move(self, seat: int, move: Move) -> Happening:
        return self._force(seat, move.card) if type(move) is Force else super()._move(seat, move)

    def _force(self, seat: int, card: str) -> Forced:
        self._require_held(seat, JOKER)
        if BIT[card] & self.layout.laid:
            why = tr("The {card} is on the table already.", card=pretty(card))
            raise Refusal(Code.ILLEGAL_MOVE, why)
        if not BIT[card] & self.layout.fits:
            raise Refusal(Code.ILLEGAL_MOVE, self.layout.why_not(card))
        if (victim := self._holder(BIT[card])) == seat:
            why = tr(
                "You hold the {card} yourself, so the joker cannot name it.", card=pretty(card)
            )
            raise Refusal(Code.ILLEGAL_MOVE, why)
        self._take(seat, JOKER)
        self._lay(victim, card)
        self._add(victim, JOKER)
        shown = self._go_on(seat, victim)
        return Forced(seat, card, victim, self.turn, self.turn_kind, shown)

    def _play_card(self, seat: int, card: str) -> Played:
        self._require_playable(seat, card)
        self._lay(seat, card)
        shown = self._go_on(seat, seat)
        return Played(seat, card, self.turn, self.turn_kind, shown)

    def _pass(self, seat: int, cost: int) -> Passed:
        self.passes[seat] += 1
        laid = cards_in(self.held[seat] & ~BIT[JOKER]) if self._has_passed_out(seat) else []
        for card in laid:
            self._lay(seat, card)
        shown = self._go_on(seat, seat)
        return Passed(seat, 0, laid, self.turn, self.turn_kind, shown)

    def _go_on(self, mover: int, layer: int) -> bool | UnsetType:
        """After a move that may have left `layer` with no card to lay. Returns `joker_shown`."""
        if is_caught := self.held[layer] == BIT[JOKER]:
            self._take(layer, JOKER)
            self.caught = layer
        if not self.held[layer]:
            self.emptied.append(layer)
        if len(self.emptied) < len(self.held) - 1:
            self._call_on(left_of(mover, self.held))
        else:
            self._finish(self._places()[0])
        return is_caught or UNSET

    def _has_passed_out(self, seat: int) -> bool:
        return self.passes[seat] > self.free_passes(self.rules) or seat == self.caught

    def _places(self) -> list[int]:
        gone_out = [seat for seat in self.emptied if not self._has_passed_out(seat)]
        still_in = [seat for seat, held in enumerate(self.held) if held]
        return gone_out + still_in + [*filter(self._has_passed_out, reversed(self.emptied))]

    def _points(self, seat: int) -> int:
        return self._places().index(seat)
