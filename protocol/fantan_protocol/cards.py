"""Cards and card moves, as text and as bit masks.

A card is two characters, rank then suit: `7H`, `TS`. A set of cards is also an integer in which
bit `13 * suit + rank` stands for one card, so a suit is 13 neighbouring bits with the ace lowest.
"""

from collections.abc import Iterable

from fantan_protocol.errors import Code, Refusal

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
INDEX = {card: index for index, card in enumerate(DECK)}
BIT = {card: 1 << index for card, index in INDEX.items()}
WHOLE_SUIT = (1 << 13) - 1
WHOLE_DECK = (1 << 52) - 1

PASS = "pass"
READY = "ready"
GIVE = "give "

_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def mask_of(cards: Iterable[str]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


def cards_in(mask: int) -> list[str]:
    """The cards of a mask, in deck order."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return cards


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=INDEX.__getitem__)


def pretty(card: str) -> str:
    """A card as people read it: `10♥`."""
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]


def parse_card(text: str) -> str:
    """Read a card as people type it (`7h`, `10H`, `7♥`), or raise `Refusal`."""
    card = "".join(text.split()).upper().translate(_SUIT_LETTERS).replace("10", "T")
    if card not in BIT:
        raise Refusal(Code.BAD_MOVE, f"{text!r} is not a card: write rank then suit, as 7H or TS")
    return card


def parse_move(text: str) -> str:
    """Read a move as people type it, and spell it as prompts do, or raise `Refusal`."""
    if text in BIT:
        return text
    words = " ".join(text.lower().split())
    if words in (PASS, READY):
        return words
    try:
        if words.startswith(GIVE):
            return GIVE + parse_card(words.removeprefix(GIVE))
        return parse_card(words)
    except Refusal:
        raise Refusal(
            Code.BAD_MOVE, f"{text!r} is not a move: write a card (7H), pass, or give and a card"
        ) from None
