"""A screen, or a dialog on top of one: something that is drawn and answers keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar

import trio

from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.lists import draw_upwards
from fantan_client.keyboard.bindings import Key
from fantan_client.keyboard.editor import Editor
from fantan_client.text.words import Paragraph

T = TypeVar("T")


class Layer(ABC):
    @property
    def editor(self) -> Editor | None:
        """While there is one, letters are text, and the function keys' plain twins are off."""
        return None

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def bindings(self) -> Iterable[Key]: ...

    def type(self, key: str) -> None:
        """Called with a key that nothing is bound to."""
        return


class Dialog(Layer):
    """Takes all keys from its screen until it is done."""

    _is_dismissed = False
    _conditions: tuple[Callable[[], bool], ...] = ()

    def only_while(self, stands: Callable[[], bool]) -> Self:
        """It then goes away by itself, and takes no keys that are meant for what comes next."""
        self._conditions += (stands,)
        return self

    @property
    def is_done(self) -> bool:
        return self._is_dismissed or not all(stands() for stands in self._conditions)

    def dismiss(self) -> None:
        self._is_dismissed = True


class Screen(Layer, Generic[T]):
    """`notice` answers the last key, and is gone with the next."""

    result: T
    # Whether keys that were pressed before it showed can have been meant for it.
    is_foreseeable = True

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

    @property
    def has_company(self) -> bool:
        """There are others to talk to, so letters may be meant for them."""
        return False

    @property
    def quit_warning(self) -> str:
        return ""

    def close(self, result: T) -> None:
        self.result = result
        self.closed.set()

    def stir(self) -> None:
        """Called before each key or click is acted on."""
        self.notice = Paragraph()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def tell(self, dialog: Dialog) -> None:
        """Open it under any others, so that it takes no key that was meant for them."""
        self.dialogs.insert(0, dialog)

    def legend_bindings(self) -> Iterable[Key]:
        """Its additions to the bottom line."""
        return ()

    def way_out(self) -> Key | None:
        """For the end of that line."""
        return None

    def help(self) -> list[Paragraph]:
        """What F5 says here, ahead of the list of keys."""
        return []

    def draw_notice(self, line: Canvas) -> None:
        draw_upwards(line, self.notice)
