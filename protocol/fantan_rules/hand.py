"""What every game's hand offers to a match, a table, the record checker and the arena."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec import Struct

from fantan_protocol.messages.game import HandEnded, Prompt
from fantan_protocol.messages.record import Record
from fantan_rules.moves import Move
from fantan_rules.options import Rules
from fantan_rules.scoring import Scoring
from fantan_rules.visibility import Happening


class Shuffle(Struct, frozen=True):
    """All the chance that one hand of any game needs.

    A joker goes into the deck at `joker_place`. If `hands` are given, they and `stock`
    replace the deck's.
    """

    deck: Sequence[str]
    heap: int = 0
    first_dealer: int = 0
    joker_place: int = 0
    hands: list[list[str]] = []
    stock: list[str] = []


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
    stock: list[str] = []


class Hand(ABC):
    """One hand, from the deal to the payment.

    `opening` is what the deal itself made happen. `movers` are the seats that may move now: one in
    a card game, several in the bank game, none once `ending` is set. `turns` counts the times that
    new movers were called on, so it tells one prompt from the next.
    """

    scoring: ClassVar[Scoring]
    movers: tuple[int, ...]

    def __init__(self, rules: Rules, deal: Deal) -> None:
        self.rules = rules
        self.opening: list[Happening] = []
        self.recent = deal.recent
        self.deal = deal
        self.totals = list(deal.totals)
        self.pool = deal.pool
        self.turns = 0
        self.ending: HandEnded | None = None

    @staticmethod
    def free_passes(rules: Rules) -> int | None:
        """How many passes a seat has before one puts it out; None if they are not counted."""
        return None

    @classmethod
    @abstractmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        """A bound on a seat's best result less its worst, in a hand with fresh stacks.

        `most_held` is how many of the deck's `cards` one seat can be dealt or draw.
        """

    def copy(self) -> Self:
        """One to play on alone. It is cheap, since what changes in play is in flat lists."""
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value[:] if type(value) is list else value for name, value in vars(self).items()
        }
        return twin

    @abstractmethod
    def prompt(self, seat: int, number: int = 0) -> Prompt:
        """The prompt for one of the movers."""

    @abstractmethod
    def play(self, seat: int, move: Move) -> list[Happening]:
        """Make a move, or raise `Refusal` and change nothing."""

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
