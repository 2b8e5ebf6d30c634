"""A screen, or a dialog on top of one: something that is drawn and answers keys."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import trio

from fantan_client.drawing.canvas import Action, Canvas
from fantan_client.model.words import Paragraph

T = TypeVar("T")

_KEY_NAMES = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓", "c-d": "Ctrl-D"}


@dataclass(frozen=True)
class Key:
    """A binding. `keys` are names, as `enter` or `p`, with spaces between.

    It works only `when` that is true. One with a `label` is also shown, and can be clicked.
    """

    keys: str
    action: Action
    label: str = ""
    when: object = True
    shown_as: str = ""

    @property
    def name(self) -> str:
        first = self.keys.split()[0]
        return self.shown_as or _KEY_NAMES.get(first, first.title() if len(first) > 1 else first)


class Layer(ABC):
    @property
    def takes_text(self) -> bool:
        """While this is true, letters are text, and the function keys' plain twins are off."""
        return False

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def bindings(self) -> Iterable[Key]: ...

    def type(self, key: str) -> Awaitable[None] | None:
        """Called with a key that nothing is bound to."""
        return None


class Dialog(Layer):
    """Takes all keys from its screen until it is done."""

    is_done = False

    def dismiss(self) -> None:
        self.is_done = True


class Screen(Layer, Generic[T]):
    """`notice` answers the last key, and is gone with the next."""

    result: T

    def __init__(self, title: str = "") -> None:
        self._title = title
        self.notice = Paragraph()
        self.dialogs: list[Dialog] = []
        self.closed = trio.Event()

    @property
    def title(self) -> str:
        return self._title

    @property
    def badge(self) -> Paragraph:
        """For the top right corner."""
        return Paragraph()

    def close(self, result: T) -> None:
        self.result = result
        self.closed.set()

    def stir(self) -> None:
        """Called before each key or click is acted on."""
        self.notice = Paragraph()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def legend_bindings(self) -> Iterable[Key]:
        """Its additions to the bottom line."""
        return ()

    def help(self) -> list[Paragraph]:
        """What F5 says here, ahead of the list of keys."""
        return []

    def draw_notice(self, line: Canvas) -> None:
        if self.notice.text:
            line.filled("").centre(0, f" {self.notice.text} ", self.notice.tone)


def edited(text: str, key: str) -> str:
    """A line of text after a key."""
    if key == "backspace":
        return text[:-1]
    if key in ("c-u", "delete"):
        return ""
    if key == "c-w":
        return text[: text.rstrip().rfind(" ") + 1]
    character = " " if key == "space" else key
    return text + character if len(character) == 1 else text
