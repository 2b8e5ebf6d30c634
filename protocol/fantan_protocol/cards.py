"""Cards, as text and as bit masks.

A card is two characters, rank then suit: `7H`, `TS`. A set of cards is also an integer in which
bit `13 * suit + rank` stands for one card, so a suit is 13 neighbouring bits with the ace lowest.
That holds in a shorter deck too, where some bits are never set. The joker, `JK`, has
neither rank nor suit, and has the bit after all the others.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import marked, one_of, tr

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "JK"
DECK_WITH_JOKER = (*DECK, JOKER)
INDEX = {card: index for index, card in enumerate(DECK_WITH_JOKER)}
BIT = {card: 1 << index for card, index in INDEX.items()}
SUIT_BITS = len(RANKS)
WHOLE_SUIT = (1 << SUIT_BITS) - 1
# The cards that can fit in two suits make few enough masks to remember them all.
_FIRST_HALF = (1 << 2 * SUIT_BITS) - 1

# How prompts and records spell the moves that are not just a card.
PASS = "pass"
READY = "ready"
DRAW = "draw"
GIVE = "give "
DISCARD = "discard "
FORCE = "joker "

# How cards are drawn and named. The notation is the same for both.
FRENCH, SPANISH = "french", "spanish"
SPANISH_NUMBERS = {"A": "1", "J": "10", "Q": "11", "K": "12"}
_SPANISH_SUITS = {
    "S": marked("{number} of swords"),
    "H": marked("{number} of cups"),
    "D": marked("{number} of coins"),
    # Translators: This is the Spanish suit, bastos.
    "C": marked("{number} of clubs"),
}

_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


@dataclass(frozen=True)
class Deck:
    """The cards that a game is played with: these ranks, in each of the four suits."""

    ranks: str
    pattern: str = FRENCH

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return tuple(cards_in(self.mask))

    @property
    def mask(self) -> int:
        return of_ranks(self.ranks)

    def name(self, card: str) -> str:
        return pretty(card, self.pattern)


FULL_DECK = Deck(RANKS)


@cache
def of_ranks(ranks: str) -> int:
    return mask_of(rank + suit for rank in ranks for suit in SUITS)


def mask_of(cards: Iterable[str]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


def cards_in(mask: int) -> list[str]:
    """The cards of a mask, in deck order."""
    return [*_named(mask & _FIRST_HALF), *_named(mask & ~_FIRST_HALF)]


@lru_cache(maxsize=8192)
def _named(mask: int) -> tuple[str, ...]:
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK_WITH_JOKER[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=INDEX.__getitem__)


def pretty(card: str, pattern: str = FRENCH) -> str:
    """A card as people read it: `10♥`, or `11 of cups`."""
    if card == JOKER:
        return tr("joker")
    if pattern == SPANISH:
        return tr(_SPANISH_SUITS[card[1]], number=SPANISH_NUMBERS.get(card[0], card[0]))
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]


def parse_card(text: str) -> str:
    """Read a card as people type it (`7h`, `10H`, `7♥`), or raise `Refusal`."""
    card = "".join(text.split()).upper().translate(_SUIT_LETTERS).replace("10", "T")
    if card not in BIT:
        why = tr(
            "{text} is not a card. Write its rank and then its suit, like {examples}.",
            text=repr(text),
            examples=one_of(["7H", "TS"]),
        )
        raise Refusal(Code.BAD_MOVE, why)
    return card
