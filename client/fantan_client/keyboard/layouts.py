"""What a character stands for when it is a command, whichever layout or input method sent it."""

import unicodedata

_QWERTY = "qwertyuiopasdfghjklzxcvbnm/"
# What the same keys send in other layouts; a space where that is no letter of their own.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить ",
    "Ukrainian and Belarusian": "        ў  і               ",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىةظ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ ",
    "Japanese": "  え   ういお あ               ・",
    "Chinese": "                          、",
    "Turkish": "       ı                   ",
}
_BY_PLACE = {
    theirs: ours
    for layout in _LAYOUTS.values()
    for theirs, ours in zip(layout, _QWERTY, strict=True)
    if theirs != " "
}


def as_latin(text: str) -> str:
    """In lower case, and character for character: `７Р` is `7h`."""
    return "".join(map(_as_latin, text))


def _as_latin(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    small = character.lower()[0]
    narrow = unicodedata.normalize("NFKC", small)
    return _BY_PLACE.get(small) or (narrow if len(narrow) == 1 else small)
