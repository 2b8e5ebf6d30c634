"""Cards as they are said. A screen reader makes `7♠` "seven black spade suit", or just "seven"."""

import re

from fantan_protocol.cards import DECK, pretty

_RANKS = {"A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven"}
_RANKS |= {"8": "eight", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_NAMES = {pretty(card): f"{_RANKS[card[0]]} of {_SUITS[card[1]]}" for card in DECK}
_CARD = "|".join(_NAMES)
_CARDS = re.compile(rf"\b(?:{_CARD})(?: (?:{_CARD}))*")


def spoken(text: str) -> str:
    """With each card by its name, and commas between cards in a row."""
    return _CARDS.sub(lambda row: ", ".join(_NAMES[card] for card in row[0].split()), text)


def written(name: str) -> str:
    """`seven of spades` or `7 of spades` as `7S`; any other text as it is."""
    rank, _, suit = name.partition(" of ")
    letters = {word: letter for letter, word in (_RANKS | _SUITS).items()}
    return letters.get(rank, rank) + letters[suit] if suit in _SUITS.values() else name
