"""Names and chat lines: checked, cleaned, and made distinct."""

from collections.abc import Container
from itertools import count

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.text import name_key, tidy

COMPUTER_NAMES = ("Jade", "Lotus", "Bamboo", "Crane", "Tiger", "Willow", "Pearl", "Maple")


def checked_text(text: str, longest: int, what: str) -> str:
    cleaned = tidy(text)
    if not name_key(cleaned):
        raise Refusal(Code.BAD_TEXT, f"{what} cannot be empty")
    if len(cleaned) > longest:
        raise Refusal(
            Code.BAD_TEXT, f"{what} may have {longest} characters, and this has {len(cleaned)}"
        )
    return cleaned


def distinct(name: str, taken_keys: Container[str], longest: int) -> str:
    """The name, or else `name 2`, `name 3` and so on."""
    candidate, numbers = name, count(2)
    while name_key(candidate) in taken_keys:
        suffix = f" {next(numbers)}"
        candidate = name[: longest - len(suffix)].rstrip() + suffix
    return candidate
