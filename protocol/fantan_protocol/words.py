"""Small pieces of English that the rules' help, the boards and the terminal share."""

from collections.abc import Iterable

from fantan_protocol.cards import pretty


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def amount(total: int, unit: str) -> str:
    """`unit` is plural, as on the wire: `1 chip`, `2 points`."""
    return counted(total, unit.removesuffix("s"))


def spelt_out(cards: Iterable[str]) -> str:
    return " ".join(map(pretty, cards))
