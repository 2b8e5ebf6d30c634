"""What every game's hand offers to a match, a table, the record checker and the arena."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from fantan_protocol.messages.game import HandEnded, Prompt
from fantan_protocol.messages.record import Bet, Record
from fantan_protocol.rules.options import Settings
from fantan_protocol.rules.scoring import Scoring
from fantan_protocol.rules.visibility import Happening

if TYPE_CHECKING:
    from fantan_protocol.rules.game import Game


class Wager(Struct, frozen=True):
    """A move of the bank game: all of a seat's bets, in place of those it had."""

    bets: tuple[Bet, ...]
    ready: bool = True


Move = str | Wager


class Shuffle(Struct, frozen=True):
    """All the chance that one hand of any game needs."""

    deck: Sequence[str]
    heap: int = 0
    first_dealer: int = 0


class Deal(Struct, frozen=True):
    """A hand's starting position, before the ante. In the bank game the dealer is the banker."""

    dealer: int
    totals: list[int]
    pool: int = 0
    hands: list[list[str]] = []
    heap: int = 0
    hand_number: int = 1
    replay: bool = False
    recent: list[int] = []


class Hand(ABC):
    """One hand, from the deal to the payment.

    `opening` is what the deal itself made happen. `movers` are the seats that may move now: one in
    a card game, several in the bank game, none once `ending` is set. `turns` counts the times that
    new movers were called on, so it tells one prompt from the next.
    """

    scoring: ClassVar[Scoring]
    opening: list[Happening]
    movers: tuple[int, ...]

    def __init__(self, game: "Game", settings: Settings, deal: Deal) -> None:
        self.game = game
        self.settings = settings
        self.deal = deal
        self.totals = list(deal.totals)
        self.pool = deal.pool
        self.turns = 0
        self.ending: HandEnded | None = None

    @abstractmethod
    def prompt(self, seat: int, number: int = 0) -> Prompt:
        """The prompt for one of the movers."""

    @abstractmethod
    def play(self, seat: int, move: Move) -> list[Happening]:
        """Make a move, spelt as prompts spell it, or raise `Refusal` and change nothing."""

    @abstractmethod
    def record(self) -> Record:
        """The hand so far; with its result, if it is over."""

    def _end(
        self, winner: int | None, held: list[list[str]], paid: list[int], won: int
    ) -> HandEnded:
        change = [now - before for now, before in zip(self.totals, self.deal.totals, strict=True)]
        self.movers = ()
        self.ending = HandEnded(winner, held, paid, won, change, list(self.totals), self.pool)
        return self.ending


def deal_out(deck: Sequence[str], dealer: int, dealt_in: list[bool]) -> list[list[str]]:
    """Deal the whole deck singly, from the dealer's left, to the seats that are in."""
    seats = len(dealt_in)
    order = [seat % seats for seat in range(dealer + 1, dealer + 1 + seats)]
    order = [seat for seat in order if dealt_in[seat]]
    hands: list[list[str]] = [[] for _ in dealt_in]
    for place, seat in enumerate(order):
        hands[seat] = list(deck[place :: len(order)])
    return hands
