"""A progress bar that draws only on a terminal, and leaves nothing behind."""

import shutil
import time
from typing import Self, TextIO

_WIDEST_BAR = 30


class ProgressBar:
    def __init__(self, deals: int, stream: TextIO) -> None:
        self._deals = deals
        self._stream = stream
        self._started = time.monotonic()
        self._drawn = 0

    def __enter__(self) -> Self:
        self.show(0)
        return self

    def __exit__(self, *exception: object) -> None:
        self._draw("")

    def show(self, done: int) -> None:
        words = f" {done:,} of {self._deals:,} deals"
        if done:
            left = round((time.monotonic() - self._started) * (self._deals - done) / done)
            words += f", {left // 60}:{left % 60:02} left"
        filled = "#" * (_WIDEST_BAR * done // self._deals)
        # A line that wrapped could not be drawn over.
        self._draw(f"[{filled:.<{_WIDEST_BAR}}]{words}"[: shutil.get_terminal_size().columns - 1])

    def _draw(self, line: str) -> None:
        if self._stream.isatty():
            self._stream.write(f"\r{line:<{self._drawn}}\r")
            self._stream.flush()
            self._drawn = len(line)
