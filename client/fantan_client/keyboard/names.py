"""Keys by name. A character is its own name; the others are `enter`, `c-w`, `alt-b` and so on.

prompt_toolkit knows the common escape sequences, and hands any other over as Esc and some loose
characters. Those must not count as keys, so they are put together again here.
"""

import re

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from fantan_client.keyboard.layouts import as_latin

_ESC = "\x1b"
_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
# The start of a control sequence, a keypad's key or a control string (ECMA-48).
_UNFINISHED = re.compile(r"\x1b(\[[ -?]*|\[\[|O[\d;]*|[\]P_^X][^\x07]*(?<!\x1b\\))?")
# A sequence that has stalled for this long was Alt with the character that starts one.
_STALLED_SECONDS = 0.25
# What follows Esc and O from a keypad in application mode.
_KEYPAD = dict(zip("pqsuwyjkmnoX", "013579*+-./=", strict=True)) | {"M": "enter"}
_KEYPAD |= {"r": "pad-2", "t": "pad-4", "v": "pad-6", "x": "pad-8"}
# These send the same with Num Lock on or off.
_DIGIT_OR_ARROW = {"pad-2": "down", "pad-4": "left", "pad-6": "right", "pad-8": "up"}


def text_of(key: str) -> str:
    """What the key types, if anything."""
    text = " " if key == "space" else key.removeprefix("pad-")
    return text if len(text) == 1 else ""


def meanings(key: str) -> list[str]:
    """The names under which to look for the key's binding, in order."""
    if key in _DIGIT_OR_ARROW:
        return [key, text_of(key), _DIGIT_OR_ARROW[key]]
    return [as_latin(key).replace(" ", "space")]


def whole_characters(text: str) -> str:
    """Windows sends an emoji as two surrogates. One without its other half is dropped."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


class KeyNamer:
    def __init__(self) -> None:
        self._sequence = self._surrogate = ""
        self._heard_at = 0.0

    def name(self, press: KeyPress, following: KeyPress | None, now: float) -> str | None:
        """`following` came in the same breath. None for a part of a key, or an unknown one."""
        name = press.key.value if isinstance(press.key, Keys) else press.key
        name = _NAMES.get(name, name)
        if now - self._heard_at > _STALLED_SECONDS or name == "c-c":
            self._sequence = ""
        self._heard_at = now
        if name == "escape" and (following is None or following.data.startswith(_ESC)):
            self._sequence = ""
            return name
        if name == "escape" and (following and following.data) != "\\":
            self._sequence = ""
        if self._sequence or name == "escape":
            return self._extend(_ESC if name == "escape" else press.data, name)
        if len(name) > 1:
            return name
        text, self._surrogate = self._surrogate + name, name * ("\ud800" <= name < "\udc00")
        return whole_characters(text) or None

    def _extend(self, data: str, name: str) -> str | None:
        before, self._sequence = self._sequence, self._sequence + data
        if data and _UNFINISHED.fullmatch(self._sequence):
            return None
        self._sequence = ""
        if before == _ESC:
            return f"alt-{name}"
        return _KEYPAD.get(data) if before == _ESC + "O" else None
