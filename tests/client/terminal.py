"""The real `fantan` in a pseudo-terminal, with pyte to say what its screen shows."""

import codecs
import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

ENTER, ESC, TAB, CTRL_C, CTRL_D = "\r", "\x1b", "\t", "\x03", "\x04"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
F1, F2, F5, F7, F10 = "\x1bOP", "\x1bOQ", "\x1b[15~", "\x1b[18~", "\x1b[21~"

# Only a hang takes this long, even on a busy machine.
_PATIENCE_SECONDS = 60
_FRAME_BEGINS, _FRAME_ENDS = b"\x1b[?2026h", b"\x1b[?2026l"


class Terminal:
    def __init__(self, arguments, environment, columns=80, lines=24, python=sys.executable):
        self.screen = pyte.Screen(columns, lines)
        self.output = b""
        self.last_frame_at = None
        self._shown = 0
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._master, self._slave = pty.openpty()
        self._set_size(columns, lines)
        self._modes_at_start = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            [python, "-m", "fantan_client", *arguments],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=environment,
            start_new_session=True,
        )

    @classmethod
    def at_home(cls, folder, columns=80, lines=24, python=sys.executable):
        """`fantan` as a new player, Ann, first meets it."""
        environment = os.environ | {"FANTAN_HOME": str(folder), "TERM": "xterm-256color"}
        return cls(["--name", "Ann", "--colour", "--unicode"], environment, columns, lines, python)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    @property
    def is_restored(self):
        last_switch = self.output.rpartition(b"\x1b[?1049")[2]
        modes_are_back = termios.tcgetattr(self._slave) == self._modes_at_start
        return modes_are_back and last_switch.startswith(b"l") and not self.screen.cursor.hidden

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._slave)[3] & termios.ECHO)

    def press(self, *keys):
        os.write(self._master, "".join(keys).encode())

    def scribble(self, text):
        """Write on the screen as another program would."""
        os.write(self._slave, text.encode())

    def click(self, text):
        row = next(y for y, line in enumerate(self.text.splitlines()) if text in line)
        place = f"0;{self.text.splitlines()[row].index(text) + 1};{row + 1}"
        self.press(f"\x1b[<{place}M\x1b[<{place}m")

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)
        self.process.send_signal(signal.SIGWINCH)

    def until(self, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            assert b"Traceback" not in self.output, self.output.decode(errors="replace")[-4000:]
            self._read()
        return result

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        while select.select([self._master], [], [], 0)[0]:
            self._read()
        return self.process.returncode

    def quit(self):
        self.press(F7)
        self.exit_status()
        self.close()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def _read(self):
        """Only whole frames reach the screen, so that nobody judges half of one."""
        while select.select([self._master], [], [], 0.02)[0]:
            self.output += os.read(self._master, 1 << 16)
            if self.output.rfind(_FRAME_ENDS) >= self.output.rfind(_FRAME_BEGINS):
                self.last_frame_at = time.perf_counter()
                self._stream.feed(self._decoder.decode(self.output[self._shown :]))
                self._shown = len(self.output)
                return

    def _set_size(self, columns, lines):
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
