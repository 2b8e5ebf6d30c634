"""Names and chat lines: checked, cleaned, and made distinct."""

from collections.abc import Container
from itertools import count

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.text import name_key, shortened, tidy

COMPUTER_NAMES = ("Jade", "Lotus", "Bamboo", "Crane", "Tiger", "Willow", "Pearl", "Maple")


def checked_text(text: str, longest: int, what: str) -> str:
    cleaned = tidy(text)
    if not cleaned:
        raise Refusal(Code.BAD_TEXT, f"{what} cannot be empty or invisible")
    if len(cleaned) > longest:
        raise Refusal(
            Code.BAD_TEXT, f"{what} may have {longest} characters, and this has {len(cleaned)}"
        )
    return cleaned


def distinct(name: str, taken_keys: Container[str], longest: int) -> str:
    """The name, or else `name 2`, `name 3` and so on."""
    # A journal of release 1.0 may hold an invisible name.
    name = tidy(name) or "Unnamed"
    candidate, numbers = name, count(2)
    while name_key(candidate) in taken_keys:
        candidate = with_suffix(name, f" {next(numbers)}", longest)
    return candidate


def with_suffix(name: str, suffix: str, longest: int) -> str:
    """The name gives way, if the two are too long together."""
    return (shortened(name, longest - len(suffix)) + suffix).lstrip()
