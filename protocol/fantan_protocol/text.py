"""Other people's text, made safe for a terminal or a log."""

import re
import unicodedata

# Controls (escape among them), line separators, the marks and overrides that reorder text, and
# lone surrogates. The zero-width joiners stay: Persian, Indic scripts and emoji need them.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb]"
)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\u034f\ufe0e\ufe0f"


def harmless(text: str) -> str:
    """The text without the characters that could command a terminal or disguise a line."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n" else "", text)


def tidy(text: str) -> str:
    """Harmless text on one line, with single spaces and none at the ends."""
    return " ".join(harmless(text).split())


def name_key(name: str) -> str:
    """What two names share if they differ only in case, width, spacing or invisible marks."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    visible = (c for c in folded if unicodedata.category(c) != "Cf" and c not in _BLANK_LETTERS)
    return " ".join("".join(visible).split())
