"""A progress bar that draws only on a terminal, and leaves nothing behind."""

import shutil
import time
from typing import Self, TextIO

_WIDEST_BAR = 30
_REDRAW_SECONDS = 0.1


class ProgressBar:
    def __init__(self, hands: int, stream: TextIO) -> None:
        self._hands = hands
        self._done = 0
        self._due = 0.0
        self._stream = stream
        self._started = time.monotonic()
        self._drawn = 0

    def __enter__(self) -> Self:
        self._show(0)
        return self

    def __exit__(self, *exception: object) -> None:
        self._draw("")

    def advance(self, hands: int) -> None:
        self._done += hands
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _REDRAW_SECONDS
            self._show(self._done)

    def say(self, line: str) -> None:
        """A line that stays, above the bar."""
        self._draw("")
        print(line, file=self._stream, flush=True)

    def log(self, line: str) -> None:
        """A line in place of the bar, where there can be none."""
        if not self._stream.isatty():
            self.say(line)

    def _show(self, done: int) -> None:
        words = f" {done:,} of {self._hands:,} hands"
        if done:
            left = round((time.monotonic() - self._started) * (self._hands - done) / done)
            words += f", {left // 60}:{left % 60:02} left"
        filled = "#" * (_WIDEST_BAR * done // self._hands)
        # A line that wrapped could not be drawn over.
        self._draw(f"[{filled:.<{_WIDEST_BAR}}]{words}"[: shutil.get_terminal_size().columns - 1])

    def _draw(self, line: str) -> None:
        if self._stream.isatty():
            self._stream.write(f"\r{line:<{self._drawn}}\r")
            self._stream.flush()
            self._drawn = len(line)
