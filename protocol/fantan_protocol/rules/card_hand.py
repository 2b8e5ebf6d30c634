"""What all the card games share: hands, a layout, and turns that go round to the left."""

from abc import abstractmethod
from typing import TYPE_CHECKING

from fantan_protocol.cards import BIT, PASS, cards_in, in_order, mask_of, pretty
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import HandEnded, Passed, Played, Prompt, TurnKind
from fantan_protocol.messages.record import Record
from fantan_protocol.rules.hand import Deal, Hand, Move
from fantan_protocol.rules.options import Settings
from fantan_protocol.rules.scoring import left_of
from fantan_protocol.rules.visibility import CardsDealt, Happening

if TYPE_CHECKING:
    from fantan_protocol.rules.game import Game


class CardHand(Hand):
    """A subclass says how the hand begins, what a pass does and how the hand is scored."""

    def __init__(self, game: "Game", settings: Settings, deal: Deal) -> None:
        super().__init__(game, settings, deal)
        self.layout = game.layout_after(settings, ())
        self.hands = [in_order(cards) for cards in deal.hands]
        self.held = [mask_of(cards) for cards in deal.hands]
        self.moves: list[str] = []
        self.turn: int | None = None
        self.turn_kind: TurnKind = "play"
        self._begin()
        paid = [before - now for before, now in zip(deal.totals, self.totals, strict=True)]
        dealt = CardsDealt(
            deal.hand_number,
            deal.dealer,
            deal.replay,
            paid,
            list(self.totals),
            self.pool,
            [list(cards) for cards in self.hands],
            list(self.layout.cards),
            self.turn,
            self.turn_kind,
        )
        self.opening = [dealt] if self.ending is None else [dealt, self.ending]

    @abstractmethod
    def _begin(self) -> None:
        """Do what comes before the first move, and call on the first player."""

    @abstractmethod
    def _finish(self, winner: int | None) -> None:
        """Score the hand and end it."""

    @abstractmethod
    def _complete(self, record: Record) -> None:
        """Add the totals before the hand, and the result if there is one."""

    def pass_cost(self, seat: int) -> int | None:
        """None if the seat may not pass. Unless a game says otherwise, who can play must."""
        return None if self.playable(seat) else 0

    def playable(self, seat: int) -> int:
        return self.held[seat] & self.layout.fits

    def prompt(self, seat: int, number: int = 0) -> Prompt:
        moves = cards_in(self.playable(seat))
        cost = self.pass_cost(seat)
        if cost is not None:
            moves.append(PASS)
        return Prompt(number, seat, self.hands[seat][:], self.layout.cards[:], moves, cost)

    def play(self, seat: int, move: Move) -> list[Happening]:
        if seat != self.turn:
            why = "the hand is over" if self.ending else "it is not your turn"
            raise Refusal(Code.NOT_YOUR_TURN, why)
        if not isinstance(move, str):
            raise Refusal(Code.ILLEGAL_MOVE, "there is no betting in this game")
        happening = self._move(seat, move)
        self.moves.append(move)
        self.turns += 1
        return [happening] if self.ending is None else [happening, self.ending]

    def record(self) -> Record:
        record = Record(
            self.game.name,
            self.game.rule_options(self.settings),
            dealer=self.deal.dealer,
            hands=[in_order(cards) for cards in self.deal.hands],
            moves=list(self.moves),
        )
        self._complete(record)
        return record

    def _move(self, seat: int, move: str) -> Happening:
        if move in BIT:
            return self._play_card(seat, move)
        if move != PASS:
            raise Refusal(Code.ILLEGAL_MOVE, f"you cannot {move.split()[0]} now: play or pass")
        cost = self.pass_cost(seat)
        if cost is None:
            why = "you must lead" if self.layout.needs_lead else "you must play when you can"
            raise Refusal(Code.ILLEGAL_MOVE, why)
        return self._pass(seat, cost)

    def _play_card(self, seat: int, card: str) -> Played:
        if not BIT[card] & self.held[seat] & self.layout.fits:
            self._require_held(seat, card)
            raise Refusal(Code.ILLEGAL_MOVE, self.layout.why_not(card))
        self._lay(seat, card)
        if self.held[seat]:
            self._after_card(seat, card)
        else:
            self._went_out(seat)
        return Played(seat, card, self.turn, self.turn_kind)

    def _after_card(self, seat: int, card: str) -> None:
        self._call_on(seat if self.layout.needs_lead else left_of(seat, self.held))

    def _went_out(self, seat: int) -> None:
        self._finish(seat)

    def _pass(self, seat: int, cost: int) -> Passed:
        self._call_on(left_of(seat, self.held))
        return Passed(seat, 0, [], self.turn, self.turn_kind)

    def _call_on(self, seat: int, kind: TurnKind = "play") -> None:
        self.turn, self.movers = seat, (seat,)
        self.turn_kind = "lead" if self.layout.needs_lead else kind

    def _require_held(self, seat: int, card: str) -> None:
        if not BIT[card] & self.held[seat]:
            raise Refusal(Code.CARD_NOT_HELD, f"you do not hold the {pretty(card)}")

    def _take(self, seat: int, card: str) -> None:
        self.held[seat] ^= BIT[card]
        self.hands[seat].remove(card)

    def _lay(self, seat: int, card: str) -> None:
        self._take(seat, card)
        self.layout.lay(card)

    def _close(self, winner: int | None, paid: list[int], won: int = 0) -> HandEnded:
        self.turn, self.turn_kind = None, "play"
        return self._end(winner, [list(cards) for cards in self.hands], paid, won)
