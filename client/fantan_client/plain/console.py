"""Lines in and lines out. The cursor is never moved, and nothing is ever redrawn."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import trio

from fantan_client.look import Look
from fantan_client.model.words import Paragraph

_QUIT = ("quit", "exit", "x")


class Console:
    """The end of the input quits, as the word `quit` does."""

    def __init__(self, look: Look, scope: trio.CancelScope) -> None:
        self.quit_warning = ""
        self._look = look
        self._scope = scope
        self._send_line, self._lines = trio.open_memory_channel[str](0)

    def say(self, text: str = "") -> None:
        print(self._look.showable(text), flush=True)

    def say_lines(self, lines: list[str]) -> None:
        for line in lines:
            self.say(line)

    def say_all(self, page: list[Paragraph]) -> None:
        self.say_lines([paragraph.text for paragraph in page])

    def ring(self) -> None:
        print("\a", end="", flush=True)

    async def listen(self) -> None:
        """Give this a task. It reads below `sys.stdin`, whose lock would hold up our exit."""
        encoding, rest = os.device_encoding(0) or sys.getfilesystemencoding(), b""
        with self._send_line:
            while data := await trio.to_thread.run_sync(_read, abandon_on_cancel=True):
                *lines, rest = (rest + data).split(b"\n")
                for line in lines:
                    await self._send_line.send(line.decode(encoding, "replace").rstrip("\r"))
            if rest:
                await self._send_line.send(rest.decode(encoding, "replace"))

    async def text(self, secret: bool = False) -> str:
        """The next line, whatever it says."""
        with _echo_off(secret), suppress(trio.EndOfChannel):
            return await self._lines.receive()
        await self._quit()
        raise AssertionError("quitting cancels this task")

    async def line(self) -> str:
        """The next line that does not ask to quit, with single spaces."""
        while (line := " ".join((await self.text()).split())).lower() in _QUIT:
            if not self.quit_warning or await self.confirm(f"{self.quit_warning} Quit anyway?"):
                await self._quit()
        return line

    async def confirm(self, question: str) -> bool:
        self.say(f"{question} (y or n)")
        return (await self.text()).strip().lower() in ("y", "yes")

    async def _quit(self) -> None:
        self._scope.cancel()
        await trio.sleep_forever()


def _read() -> bytes:
    try:
        return os.read(0, 4096)
    except OSError:
        return b""


@contextmanager
def _echo_off(wanted: bool) -> Iterator[None]:
    if sys.platform == "win32" or not wanted or not os.isatty(0):
        yield
        return
    import termios

    before = termios.tcgetattr(0)
    quiet = [*before[:3], before[3] & ~termios.ECHO, *before[4:]]
    termios.tcsetattr(0, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, before)
