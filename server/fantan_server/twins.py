"""Twins are names that a reader could take for each other.

A name has two keys, and names that share either are twins. One key could not do: `I` passes for
`l` and is the capital of `i`, and yet Ian and Lan are different people.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import resources
from typing import Generic, NamedTuple, TypeVar

import confusable_homoglyphs
import msgspec
import precis_i18n

from fantan_protocol.text import drawn, name_key

T = TypeVar("T")

# Keys that were stored under other rules are made again. Raise the number when `keys_of` changes.
RULES = zlib.crc32(f"1 {unicodedata.unidata_version} {confusable_homoglyphs.__version__}".encode())

# Only their mappings are used. Their list of allowed characters lacks most emoji sequences.
_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved").apply_five_rules
_CASELESS_NICKNAME = precis_i18n.get_profile("NicknameCaseMapped").apply_five_rules
# Hebrew's final nun, the Thai consonants and the Korean letters. Unicode confuses some with others
# of their script. Their readers do not, and common names differ by just one, as Ido and Idan do.
_TOLD_APART = re.compile("[\u05df\u0e01-\u0e2e\u1100-\u11ff]")
# A dot on a letter that has one, and an accent on top of the same accent.
_HIDDEN_MARK = re.compile("(?<=[ij])\u0307+|(?<=([\u0300-\u036f]))\\1+")
# The list of confusables puts this mark around the letters that run the other way.
_LEFT_TO_RIGHT = "\u200e"


class Keys(NamedTuple):
    """`spelling` is of the name in small letters, and `shape` is of the name as it is drawn."""

    spelling: str
    shape: str


@lru_cache(maxsize=1024)
def keys_of(name: str) -> Keys:
    # Before the profile too, which would turn some look-alikes into other things, such as `´`.
    shape = _skeleton(_NICKNAME(_skeleton(drawn(name))))
    # The skeleton has `l` for every upright stroke, which must not be taken for a small `L`.
    return Keys(_skeleton(name_key(name)), _CASELESS_NICKNAME(shape.replace("l", "|")))


class Names(Generic[T]):
    """Things with names, each of which is found by its name or by any twin of that."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._by_key: dict[tuple[int, str], T] = {}
        for name, thing in named:
            self.add(name, thing)

    def add(self, name: str, thing: T) -> None:
        self._by_key.update(dict.fromkeys(enumerate(keys_of(name)), thing))

    def discard(self, name: str, thing: T) -> None:
        for key in enumerate(keys_of(name)):
            if self._by_key.get(key) == thing:
                del self._by_key[key]

    def all_called(self, name: str) -> set[T]:
        """There can be two, since a name may have twins that are not each other's."""
        return {self._by_key[key] for key in enumerate(keys_of(name)) if key in self._by_key}

    def has(self, name: str) -> bool:
        return bool(self.all_called(name))


def _skeleton(text: str) -> str:
    """As in Unicode's Technical Standard 39: each character becomes the one that it passes for."""
    mapped = "".join(map(_prototype, unicodedata.normalize("NFD", text)))
    return _HIDDEN_MARK.sub("", unicodedata.normalize("NFD", mapped))


@lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    # A prototype of several characters may hold one that has a prototype of its own.
    return "".join(map(_passes_for, _passes_for(character)))


def _passes_for(character: str) -> str:
    """The library lists each pair both ways round, and not which of the two is the prototype."""
    others = _lookalikes(character)
    if len(others) != 1 or _TOLD_APART.match(character):
        return character
    # The prototype has all the others listed under it. Of a pair, take the longer or lower.
    return min(character, others[0], key=lambda text: (-len(_lookalikes(text)), -len(text), text))


class _Lookalike(msgspec.Struct):
    c: str


def _lookalikes(text: str) -> list[str]:
    entries, marked = _confusables(), f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}"
    entry = entries.get(text) or entries.get(marked) or b"[]"
    listed = msgspec.json.decode(entry, type=list[_Lookalike])
    return [other.c.strip(_LEFT_TO_RIGHT) for other in listed]


@cache
def _confusables() -> dict[str, msgspec.Raw]:
    """Names use few of the ten thousand entries, so each is decoded only when it is wanted."""
    file = resources.files(confusable_homoglyphs) / "confusables.json"
    return msgspec.json.decode(file.read_bytes(), type=dict[str, msgspec.Raw])
