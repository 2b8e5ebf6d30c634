"""What this terminal can show, and the ASCII twin of every sign that we use."""

import locale
import os
import sys
from dataclasses import dataclass

from fantan_protocol.text import harmless

_TWINS = {
    "♠♥♦♣": "SHDC",
    "╭╮╰╯─│╌═": "++++-|~=",
    "▶◀▲▼←→↑↓": "><^v<>^v",
    "·…✓●○▮░×": "-~*o.##x",
    "▁▂▃▄▅▆▇": "_.-~=*#",
}
_TO_ASCII = str.maketrans("".join(_TWINS), "".join(_TWINS.values()))


@dataclass(frozen=True)
class Look:
    colour: bool = True
    ascii: bool = False
    encoding: str = "utf-8"
    # The Linux console's fonts lack the quarter blocks that solid cards are drawn with.
    blocks: bool = True

    @classmethod
    def detect(cls, colour: bool | None, ascii: bool | None) -> "Look":
        """None leaves that choice to the environment."""
        encoding = _terminal_encoding()
        if colour is None:
            colour = not os.environ.get("NO_COLOR")
        if ascii is None:
            ascii = "?" in "".join(_TWINS).encode(encoding, "replace").decode(encoding)
        elif not ascii:
            encoding = sys.stdout.encoding
        return cls(colour, ascii, encoding, blocks=os.environ.get("TERM") != "linux")

    @property
    def solid_cards(self) -> bool:
        return self.colour and self.blocks and not self.ascii

    def showable(self, text: str) -> str:
        """All text passes through here on its way to the terminal, whoever wrote it."""
        text = harmless(text)
        if self.ascii:
            text = text.translate(_TO_ASCII)
        return text.encode(self.encoding, "replace").decode(self.encoding)


def _terminal_encoding() -> str:
    if sys.platform == "win32" or not sys.flags.utf8_mode:
        return sys.stdout.encoding
    # Python answers the C locale by switching to UTF-8, which says nothing of the terminal.
    if (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX"):
        return "ascii"
    return locale.getencoding()
