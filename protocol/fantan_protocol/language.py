"""Every sentence that a person reads goes through here, so that it can be translated.

Babel finds the sentences by the names of these functions, so each is written out as a literal. It
is a whole sentence or a whole label. Its placeholders take names, numbers, cards, titles and lists
of those, and never a piece of English: another language may need other words in another order.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import Literal, TypeVar, TypeVarTuple

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

Terms = TypeVarTuple("Terms")
Words = TypeVar("Words")

_MOST_KEPT = 4096
_PLACEHOLDER = re.compile(r"\{(\w+)[^}]*\}")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True, eq=False)
class Language:
    """`tag` is its name in BCP 47. `formats` is the tag whose lists, numbers and dates it uses."""

    tag: str
    translations: NullTranslations
    formats: str

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.formats, sep="-")

    @cached_property
    def is_right_to_left(self) -> bool:
        # CLDR's data is slow to load, and a bot process needs it for nothing else.
        return self is not ENGLISH and self.locale.text_direction == "rtl"


ENGLISH = Language("en", NullTranslations(), "en-GB")

# A client has one language. A server changes it for each reader, in code that never awaits.
_spoken = ENGLISH


def spoken() -> Language:
    return _spoken


def speak(language: Language) -> None:
    global _spoken
    _spoken = language


class speaking:
    """The block must not await, or other tasks would speak this language too."""

    __slots__ = ("_other",)

    def __init__(self, language: Language) -> None:
        self._other = language

    def __enter__(self, *_: object) -> None:
        global _spoken
        _spoken, self._other = self._other, _spoken

    # Swapping the two languages again puts the first back.
    __exit__ = __enter__


def worded_once(word: Callable[[*Terms], Words]) -> Callable[[*Terms], Words]:
    """Keep the latest results of a function in each language. Callers must not change them.

    It is for words about cards and figures, which all tables share, and never about people.
    """
    kept = lru_cache(_MOST_KEPT)(lambda language, *terms: word(*terms))
    return lambda *terms: kept(_spoken, *terms)


def tr(message: str, /, **values: object) -> str:
    """Translate a message and fill in its placeholders. Never call it while importing."""
    return _filled_in(_spoken.translations.gettext(message), values) if message else ""


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `tr`, in the form that suits the number. The number is the placeholder `count`."""
    values["count"] = count
    return _filled_in(_spoken.translations.ngettext(singular, plural, abs(count)), values)


def trc(context: str, message: str, /, **values: object) -> str:
    """As `tr`, for a short label that needs a context to tell a translator what it means."""
    return _filled_in(_spoken.translations.pgettext(context, message), values)


def _filled_in(text: str, values: Mapping[str, object]) -> str:
    """A value that may run against the sentence is isolated, lest it move the words around it."""
    if _spoken.is_right_to_left:
        # A list may have no letter outside its own isolates, and would seem to run from the left.
        return _isolated(text, *values).format_map(values).replace("\u2068\u2068", "\u2067\u2068")
    filled = text.format_map(values)
    if filled.isascii() or not _RIGHT_TO_LEFT.search(filled):
        return filled
    names = [name for name, value in values.items() if _RIGHT_TO_LEFT.search(str(value))]
    return _isolated(text, *names).format_map(values)


@lru_cache(_MOST_KEPT)
def _isolated(text: str, *names: str) -> str:
    """With Unicode's isolates around the placeholders of those names."""
    return _PLACEHOLDER.sub(lambda it: f"\u2068{it[0]}\u2069" if it[1] in names else it[0], text)


def marked(message: str) -> str:
    """Put a message in the catalogue, for data that is defined now and passed to `tr` later."""
    return message


def listed(items: Iterable[object]) -> str:
    """`Ann, Bo and Cy`."""
    return _joined(items, "standard")


def one_of(items: Iterable[object]) -> str:
    """`7♥, 7♠ or 8♦`."""
    return _joined(items, "or")


def _joined(items: Iterable[object], style: Literal["standard", "or"]) -> str:
    names, text = _list_of(len(items := list(items)), style)
    return _filled_in(text, dict(zip(names, items, strict=True)))


@worded_once
def _list_of(count: int, style: Literal["standard", "or"]) -> tuple[list[str], str]:
    """So many placeholders, and a list that is made of them."""
    names = [f"item{number}" for number in range(count)]
    return names, format_list([f"{{{name}}}" for name in names], style, _spoken.locale)


def decimal(number: float, pattern: str = "0.###") -> str:
    """`2.75`, or `2,75` in Finnish. The pattern is CLDR's: `0.0` always has one decimal."""
    return format_decimal(number, pattern, _spoken.locale)


def side_by_side(labels: Iterable[str]) -> str:
    """`Ann won 5, Bo won 11`."""
    return trc("between the items of a list", ", ").join(labels)


def sentences(*whole: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return trc("between two sentences", " ").join(filter(None, whole))
