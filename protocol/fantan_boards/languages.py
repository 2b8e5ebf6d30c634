"""The languages that Fan Tan speaks. Each is a `.po` file in `locales`, compiled by the build."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from string import ascii_letters

from babel.core import Locale, get_global, parse_locale

from fantan_protocol.language import ENGLISH, Language

COMPILED = files(__package__) / "locales" / "compiled"
_TRANSLATED = sorted(file.name[:-3] for file in COMPILED.iterdir() if file.name.endswith(".mo"))
# A tag's language, script and region. Variants and extensions are allowed, and change nothing.
_TAG = re.compile(
    r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?(?:-[a-z0-9]{1,8}){0,8}",
    re.ASCII | re.IGNORECASE,
)
_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺḿñóṕɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹḾÑÓṔɊŔŠŢÚṼŴẊÝŽ")
_PLACEHOLDER = re.compile(r"(\{[^}]*\})")


class _Accents(NullTranslations):
    """English with an accent on every letter, so that a word that was not marked stands out."""

    def gettext(self, message: str) -> str:
        parts = _PLACEHOLDER.split(message)
        parts[::2] = (words.translate(_ACCENTED) for words in parts[::2])
        return "".join(parts)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)


# Greek has no Latin letters, so its "and" is not taken for a word that was missed.
PSEUDO = Language("en-XA", _Accents(), "el")


def language_for(tag: str | None) -> Language:
    """The nearest that we have, which is English for a tag that is unknown or malformed."""
    return first_spoken([tag or ""])


def first_spoken(tags: Iterable[str]) -> Language:
    """The first of somebody's choices that we have a language for, or else English."""
    return next(filter(None, map(_nearest, tags)), ENGLISH)


def own_names() -> dict[str, str]:
    """What each language calls itself, by its tag."""
    return {tag: own_name(tag) for tag in (ENGLISH.tag, *_TRANSLATED)}


def own_name(tag: str) -> str:
    """CLDR's name for it, with a capital as in a menu."""
    locale = Locale.parse(tag, sep="-")
    name: str = locale.languages.get(str(locale)) or locale.display_name or tag
    return name[0].upper() + name[1:]


def script_of(language: Language) -> str | None:
    """Its code in ISO 15924, such as `Latn`."""
    return _in_full(language.tag)[1]


def _nearest(tag: str) -> Language | None:
    if not _TAG.fullmatch(tag):
        return None
    if tag.lower() == PSEUDO.tag.lower():
        return PSEUDO
    if tag.lower().partition("-")[0] == ENGLISH.tag:
        return ENGLISH
    wanted = _in_full(tag)
    readable = [ours for ours in _TRANSLATED if _in_full(ours)[:2] == wanted[:2]]
    readable.sort(key=lambda ours: _in_full(ours) != wanted)
    return _loaded(readable[0]) if readable else None


@lru_cache(maxsize=256)
def _in_full(tag: str) -> tuple[str, str | None, str | None]:
    """Language, script and region, with what is left out as CLDR thinks likely."""
    language, script, region = _TAG.findall(tag)[0]
    language, script, region = language.lower(), script.title(), region.upper()
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{script or region}") or likely.get(language, language)
    _, usual_region, usual_script, *_ = parse_locale(usual)
    return language, script or usual_script, region or usual_region


@cache
def _loaded(tag: str) -> Language:
    with (COMPILED / f"{tag}.mo").open("rb") as file:
        return Language(tag, GNUTranslations(file), tag)
