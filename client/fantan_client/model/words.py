"""Small pieces of wording, and the paragraphs that pages are made of."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from fantan_protocol.cards import SUIT_SIGNS, SUITS, pretty
from fantan_protocol.fields import OptionValue
from fantan_protocol.messages.record import Bet

Tone = Literal["", "heading", "strong", "focus", "dim", "chat", "warning"]


class Paragraph(NamedTuple):
    text: str = ""
    tone: Tone = ""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def spelt_out(cards: Iterable[str]) -> str:
    return " ".join(map(pretty, cards))


def by_suit(cards: list[str]) -> str:
    """A hand in little room: `♠A4T ♦9`."""
    ranks = {suit: "".join(card[0] for card in cards if card[1] == suit) for suit in SUITS}
    return " ".join(SUIT_SIGNS[suit] + held for suit, held in ranks.items() if held)


def option_value(value: OptionValue) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def bet_in_words(bet: Bet) -> str:
    push = f" (push {listed(bet.push)})" if bet.push else ""
    return f"{bet.stake} on {listed(bet.win, 'or')}{push}"
