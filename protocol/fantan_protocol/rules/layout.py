"""The cards on the table, and which cards fit them next. All of it is public knowledge."""

from abc import ABC, abstractmethod
from functools import cache

from fantan_protocol.cards import (
    BIT,
    INDEX,
    RANKS,
    SUITS,
    WHOLE_DECK,
    WHOLE_SUIT,
    cards_in,
    mask_of,
    pretty,
)

ACE_HIGH_RANKS = RANKS[1:] + "A"
_RANK_NAMES = {"5": "five", "7": "seven", "9": "nine"}


class Layout(ABC):
    """`laid`, `fits` and `foundations` are card masks."""

    def __init__(self) -> None:
        self.cards: list[str] = []
        self.laid = 0
        self.fits = WHOLE_DECK
        self.foundations = 0
        self.needs_lead = True

    @abstractmethod
    def lay(self, card: str) -> None:
        """Put a card in its place, whether or not it fits yet."""

    @abstractmethod
    def why_not(self, card: str) -> str:
        """Why a card that does not fit does not."""


class Rows(Layout):
    """A row for each suit, built both ways from its foundation.

    The first card, which must have one of `opening_ranks`, sets the rank of all four foundations.
    If `lead` names a card, that one must be first.
    """

    def __init__(
        self,
        opening_ranks: str = "7",
        *,
        lead: str | None = None,
        ace_high: bool = False,
        wrap: bool = False,
        six_then_eight: bool = False,
    ) -> None:
        super().__init__()
        self.order = ACE_HIGH_RANKS if ace_high else RANKS
        self.wrap = wrap
        self.six_then_eight = six_then_eight
        self.lead = lead
        self.opening_ranks = opening_ranks
        self.foundations = _all_of(opening_ranks)
        self.fits = BIT[lead] if lead else self.foundations
        self.needs_lead = lead is not None or opening_ranks == RANKS

    @property
    def foundation_rank(self) -> str | None:
        """None while the first card has yet to decide it."""
        return self.opening_ranks if len(self.opening_ranks) == 1 else None

    def lay(self, card: str) -> None:
        if not self.cards:
            self.opening_ranks = card[0]
            self.fits = self.foundations = _all_of(card[0])
            self.needs_lead = False
        self.cards.append(card)
        self.laid |= BIT[card]
        shift = INDEX[card] // 13 * 13
        row = self.laid >> shift & WHOLE_SUIT
        ends = _row_ends(row, self.opening_ranks, self.order, self.wrap, self.six_then_eight)
        self.fits = self.fits & ~(WHOLE_SUIT << shift) | ends << shift

    def stranded(self) -> list[str]:
        """The cards on the table that the run from their foundation has not reached."""
        return [card for card in self.cards if self._missing_before(card)]

    def why_not(self, card: str) -> str:
        if not self.cards and self.lead:
            return f"the {pretty(self.lead)} must be led"
        if self.foundation_rank is None:
            ranks = " or a ".join(_RANK_NAMES[rank] for rank in self.opening_ranks)
            return f"the first card must be a {ranks}"
        rank, suit = card[0], card[1]
        needed = [self.opening_ranks + suit]
        if self.six_then_eight:
            needed += ["6" + suit, "8" + suit]
        for first in needed:
            if not BIT[first] & self.laid and first != card:
                return f"the {pretty(first)} must be down first"
        if self.wrap:
            place = self.order.index(rank)
            below, above = self.order[place - 1] + suit, self.order[(place + 1) % 13] + suit
            return f"the {pretty(below)} or the {pretty(above)} must be down first"
        return f"the {pretty(self._missing_before(card)[-1])} must be down first"

    def _missing_before(self, card: str) -> list[str]:
        """The gaps on the straight way from the foundation out to a card."""
        if self.wrap:
            return []
        start, end = self.order.index(self.opening_ranks), self.order.index(card[0])
        way = (self.order[place] + card[1] for place in range(start, end, 1 if end > start else -1))
        return [step for step in way if not BIT[step] & self.laid]


class Run(Layout):
    """One suit at a time, upward from whatever card was led, with the ace after the king."""

    def lay(self, card: str) -> None:
        self.cards.append(card)
        self.laid |= BIT[card]
        self.needs_lead = len(self.cards) % 13 == 0
        if self.needs_lead:
            self.fits = WHOLE_DECK & ~self.laid
        else:
            self.fits = BIT[RANKS[(INDEX[card] + 1) % 13] + card[1]]

    def why_not(self, card: str) -> str:
        return f"the {pretty(cards_in(self.fits)[0])} comes next"


@cache
def _all_of(ranks: str) -> int:
    return mask_of(rank + suit for rank in ranks for suit in SUITS)


@cache
def _row_ends(row: int, foundation: str, order: str, wrap: bool, six_then_eight: bool) -> int:
    """The ranks that extend a row, as 13 bits."""
    for rank in foundation + ("68" if six_then_eight else ""):
        if not row & (bit := 1 << RANKS.index(rank)):
            return bit
    ends = 0
    start = order.index(foundation)
    for direction in (-1, 1):
        for place in range(start + direction, start + 13 * direction, direction):
            if not wrap and not 0 <= place < 13:
                break
            if not row & (bit := 1 << RANKS.index(order[place % 13])):
                ends |= bit
                break
    return ends
