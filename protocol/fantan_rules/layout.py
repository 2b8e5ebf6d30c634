"""The cards on the table, and which cards fit them next. All of it is public knowledge."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple, Self

from fantan_protocol.cards import (
    BIT,
    FRENCH,
    JOKER,
    RANKS,
    SUIT_BITS,
    SUITS,
    WHOLE_SUIT,
    Deck,
    cards_in,
    mask_of,
    of_ranks,
    pretty,
)
from fantan_protocol.language import one_of, tr, worded_once

_SHIFTS = {suit: place * SUIT_BITS for place, suit in enumerate(SUITS)}


class Layout(ABC):
    """`laid`, `fits` and `foundations` are card masks."""

    # Whether laying a card can change `rows`.
    rows_turn = True

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cards: list[str] = []
        self.laid = 0
        self.fits = deck.mask
        self.foundations = 0
        self.needs_lead = True

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = vars(self) | {"cards": self.cards[:]}
        return twin

    @abstractmethod
    def lay(self, card: str) -> None:
        """Put a card in its place, whether or not it fits yet."""

    def lay_all(self, cards: Sequence[str]) -> None:
        for card in cards:
            self.lay(card)

    @abstractmethod
    def why_not(self, card: str) -> str:
        """A sentence that says why this card does not fit."""

    def reasons(self, cards: Sequence[str]) -> dict[str, str]:
        """`why_not` for each of them."""
        return {card: self.why_not(card) for card in cards}

    @abstractmethod
    def rows(self) -> list[list[str]]:
        """Every card's place, turned so that the cards laid in a ring or a run are unbroken."""

    def stranded(self) -> list[str]:
        """The cards on the table that the run from their foundation has not reached."""
        return []


class Shape(NamedTuple):
    """How a row is built. `order` has its ranks from low to high.

    With `wrap` its ends touch. With `one_way` too, the side that reaches its end closes the other.
    The ranks of `next_first` must follow the foundation, in that order, before any other.
    """

    order: str
    wrap: bool = False
    next_first: str = ""
    one_way: bool = False

    def gate(self, foundation: str) -> str:
        """The ranks that must be down before any other."""
        return foundation + self.next_first

    def ways(self, foundation: str, row: int) -> tuple[str, str]:
        """The ranks in the order that they come, downward and upward, given a row's laid bits."""
        order, start = self.order, self.order.index(foundation)
        down, up = order[start::-1], order[start:]
        if self.next_first:
            gate = self.gate(foundation)
            return gate + down.lstrip(gate), gate + up.lstrip(gate)
        if not self.wrap:
            return down, up
        ring_down, ring_up = down + order[:start:-1], up + order[:start]
        if self.one_way and not _missing(up, row):
            return "", ring_up
        if self.one_way and not _missing(down, row):
            return ring_down, ""
        return ring_down, ring_up


class Rows(Layout):
    """A row for each suit, built both ways from its foundation.

    The first card, which must have one of `opening_ranks`, sets the rank of all four foundations.
    If `lead` names a card, that one must be first.
    """

    def __init__(
        self, shape: Shape, opening_ranks: str = "7", lead: str | None = None, pattern: str = FRENCH
    ) -> None:
        super().__init__(Deck(shape.order, pattern))
        self.shape = shape
        self.rows_turn = shape.wrap
        self.lead = lead
        self.opening_ranks = lead[0] if lead else opening_ranks
        self.foundations = of_ranks(self.opening_ranks)
        self.fits = BIT[lead] if lead else self.foundations
        self.needs_lead = lead is not None or self.fits == self.deck.mask

    def lay(self, card: str) -> None:
        if not self.cards:
            self.opening_ranks = card[0]
            self.fits = self.foundations = of_ranks(card[0])
            self.needs_lead = False
        self.cards.append(card)
        self.laid |= BIT[card]
        shift = _SHIFTS[card[1]]
        ends = _row_ends(self.shape, self.opening_ranks, self.laid >> shift & WHOLE_SUIT)
        self.fits = self.fits & ~(WHOLE_SUIT << shift) | ends << shift

    def lay_all(self, cards: Sequence[str]) -> None:
        if not cards:
            return
        self.lay(cards[0])
        self.cards += cards[1:]
        self.laid |= mask_of(cards)
        self.fits = 0
        for suit, shift in _SHIFTS.items():
            self.fits |= _row_ends(self.shape, self.opening_ranks, self._row(suit)) << shift

    def stranded(self) -> list[str]:
        return [
            rank + suit
            for suit in SUITS
            if self.cards
            for rank in _unreached(self.shape, self.opening_ranks, self._row(suit))
        ]

    def why_not(self, card: str) -> str:
        name = self.deck.name
        if card == JOKER:
            return tr("The joker is never laid: it names a card that fits and that you lack.")
        if not self.cards and self.lead:
            return tr(
                "Not the {card}: the {lead} must be led.", card=name(card), lead=name(self.lead)
            )
        if len(self.opening_ranks) > 1:
            return tr(
                "Not the {card}: the first card must be a {ranks}.",
                card=name(card),
                ranks=one_of(self.opening_ranks),
            )
        return self._awaited([card])[card]

    def reasons(self, cards: Sequence[str]) -> dict[str, str]:
        return self._awaited(cards) if self.cards and JOKER not in cards else super().reasons(cards)

    def _awaited(self, cards: Sequence[str]) -> dict[str, str]:
        words, laid = _wording(self.shape, self.opening_ranks, self.deck.pattern), self.laid
        return {card: _kept(words, card, laid >> _SHIFTS[card[1]] & WHOLE_SUIT) for card in cards}

    def rows(self) -> list[list[str]]:
        return [[*_cards(self._places(suit), suit)] for suit in SUITS]

    def _places(self, suit: str) -> str:
        if self.shape.wrap and self.cards:
            return _ring(self.shape.order, self.opening_ranks, self._row(suit))
        return self.shape.order

    def _row(self, suit: str) -> int:
        return self.laid >> _SHIFTS[suit] & WHOLE_SUIT


class Run(Layout):
    """One suit at a time, upward from whatever card was led, with the ace after the king."""

    def lay(self, card: str) -> None:
        ranks = self.deck.ranks
        self.cards.append(card)
        self.laid |= BIT[card]
        self.needs_lead = len(self.cards) % len(ranks) == 0
        if self.needs_lead:
            self.fits = self.deck.mask & ~self.laid
        else:
            self.fits = BIT[ranks[(ranks.index(card[0]) + 1) % len(ranks)] + card[1]]

    def why_not(self, card: str) -> str:
        (needed,) = cards_in(self.fits)
        return tr("Not the {card}: the {next} comes next.", card=pretty(card), next=pretty(needed))

    def rows(self) -> list[list[str]]:
        ranks = self.deck.ranks
        leads = {card[1]: card[0] for card in self.cards[:: len(ranks)]}
        leads |= {suit: ranks[0] for suit in SUITS if suit not in leads}
        return [[*_cards(_turned(ranks, ranks.index(lead)), suit)] for suit, lead in leads.items()]


@cache
def _cards(ranks: str, suit: str) -> tuple[str, ...]:
    return tuple(rank + suit for rank in ranks)


def _turned(ranks: str, first: int) -> str:
    return ranks[first:] + ranks[:first]


def _missing(ranks: str, row: int) -> list[str]:
    return [rank for rank in ranks if not row >> RANKS.index(rank) & 1]


@cache
def _row_ends(shape: Shape, foundation: str, row: int) -> int:
    """The ranks that extend a row, as a suit's bits."""
    ends = {rank for way in shape.ways(foundation, row) for rank in _missing(way, row)[:1]}
    return sum(1 << RANKS.index(rank) for rank in ends)


@cache
def _unreached(shape: Shape, foundation: str, row: int) -> str:
    """The laid ranks that lie beyond a gap, whichever way one comes, even a way that has closed."""
    unreached = set(shape.order) - set(_missing(shape.order, row))
    for way in shape._replace(one_way=False).ways(foundation, row):
        gaps = _missing(way, row)
        unreached -= set(way[: way.index(gaps[0])] if gaps else way)
    return "".join(rank for rank in RANKS if rank in unreached)


@lru_cache(maxsize=4096)
def _ring(order: str, foundation: str, row: int) -> str:
    """Its places. The foundation stays in the middle until one end needs more room."""
    onward = _turned(order, order.index(foundation))
    gaps = [onward.index(rank) for rank in _missing(onward, row)]
    below = len(order) // 2
    if gaps and gaps[0]:
        below = min(max(below, len(order) - gaps[-1]), len(order) - 1 - gaps[0])
    return _turned(onward, -below)


@worded_once
def _wording(shape: Shape, foundation: str, pattern: str) -> Callable[[str, int], str]:
    """One object for these terms and the language, which is a quicker key than they are."""
    return partial(_awaited, shape, foundation, pattern)


# Sevens has about 1,300 of these in each language.
@lru_cache(maxsize=16_384)
def _kept(wording: Callable[[str, int], str], card: str, row: int) -> str:
    return wording(card, row)


def _awaited(shape: Shape, foundation: str, pattern: str, card: str, row: int) -> str:
    """What a card that does not fit its row waits for."""
    rank, suit = card[0], card[1]
    needed = _missing(shape.gate(foundation), row)[:1] or [
        _missing(way[: way.index(rank)], row)[-1]
        for way in reversed(shape.ways(foundation, row))
        if rank in way
    ]
    cards = one_of(pretty(first + suit, pattern) for first in needed)
    name = pretty(card, pattern)
    return tr("Not the {card}: the {needed} must be down first.", card=name, needed=cards)
