"""A field's text while it is being typed, with prompt_toolkit's editing."""

from functools import cached_property
from itertools import accumulate

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import KEY_ALIASES, Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput
from wcwidth import iter_graphemes

from fantan_client.forms.fields import CTRL_D, Field
from fantan_protocol.text import harmless

# The toolkit's keys that suit one line: none of its history, searches, macros or selections.
_BACKWARD, _FORWARD = ("left", "c-b", "backspace"), ("right", "c-f", "delete", "c-d")
_BY_WORD = ("c-left", "c-right", "alt-left", "alt-right", "alt-b", "alt-f")
_CUT_AND_PASTE = ("c-w", "c-u", "c-k", "c-y", "c-delete", "alt-d", "alt-backspace")
EDITING_KEYS = (*_BACKWARD, *_FORWARD, *_BY_WORD, *_CUT_AND_PASTE, "home", "end", "c-a", "c-e")


class Editor:
    """Keeps `field.text` up to date. If it `replaces`, typing at once starts the text afresh."""

    def __init__(self, field: Field, replaces: bool = False) -> None:
        self.field = field
        self._replaces = replaces
        self._buffer = Buffer(document=Document(field.text), multiline=False)

    @property
    def around_cursor(self) -> tuple[str, str]:
        """What the field shows before the cursor, and after it."""
        shown, after = self.field.shown, self._buffer.document.text_after_cursor
        place = len(shown) - len(after) if self.field.text else 0
        return shown[:place], shown[place:]

    def insert(self, text: str) -> None:
        if self._replaces:
            self._buffer.reset()
        self._buffer.insert_text(harmless(text))
        self._settle()

    def press(self, key: str) -> None:
        """One of `EDITING_KEYS`."""
        document, times = self._buffer.document, 1
        # The toolkit steps by code point, and a letter or an emoji may be several.
        if key in _BACKWARD:
            times = len(["", *iter_graphemes(document.text_before_cursor)][-1])
        elif key in _FORWARD:
            times = len(next(iter_graphemes(document.text_after_cursor), ""))
        names = key.replace("alt-", "escape ").split() * times
        with set_app(self._toolkit):
            for name in names:
                known = name if len(name) == 1 else Keys(KEY_ALIASES.get(name, name))
                self._toolkit.key_processor.feed(KeyPress(known))
            self._toolkit.key_processor.process_keys()
        self._settle()

    @cached_property
    def _toolkit(self) -> Application[None]:
        """Never run: its key bindings find their buffer and their clipboard through it."""
        layout = Layout(Window(BufferControl(self._buffer)))
        app: Application[None] = Application(layout, input=DummyInput(), output=DummyOutput())
        app.timeoutlen = None  # type: ignore[assignment]  # As documented: no timer.
        return app

    def _settle(self) -> None:
        buffer, self._replaces = self._buffer, False
        # What does not fit is dropped from what has just come in, and not from the end.
        excess = len(buffer.text.removeprefix(CTRL_D)) - self.field.longest
        if excess > 0:
            ends = accumulate(map(len, iter_graphemes(buffer.document.text_before_cursor)))
            kept = max((end for end in ends if end <= buffer.cursor_position - excess), default=0)
            buffer.delete_before_cursor(buffer.cursor_position - kept)
        if buffer.text.startswith(CTRL_D):
            buffer.cursor_position = max(1, buffer.cursor_position)
        self.field.text = buffer.text
