"""Times the real program: `python -m tests.client.measure`. Reads CPU use from Linux's /proc."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.client.terminal import ENTER, ESC, F10, Terminal

IDLE_SECONDS = 10


def seconds_until(terminal, keys, pattern):
    started = time.perf_counter()
    terminal.press(keys)
    terminal.see(pattern)
    return terminal.last_frame_at - started


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(what, seconds):
    print(f"  {what}: median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s")


def time_the_deal(reading_seconds):
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal.at_home(home)
        terminal.see("Set up a game")
        time.sleep(reading_seconds)
        seconds = seconds_until(terminal, ENTER, "Hand 1 of")
        terminal.quit()
    return seconds


def time_the_table(columns, lines):
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal.at_home(home, columns, lines)
        terminal.see("Set up a game")
        seconds_until(terminal, ENTER, "Your turn")
        keys, escapes, borders = [], [], []
        for rank in "23456789JQKA" * 3:
            keys.append(seconds_until(terminal, rank, f"{rank} of which suit"))
            time.sleep(0.05)
        seconds_until(terminal, "z", "Your turn")
        for colour in ("Blue", "White", "Green", "Violet", "Gold", "Red") * 2:
            borders.append(seconds_until(terminal, F10, f"F10/b {colour}"))
            escapes.append(seconds_until(terminal, ESC, "Abandon this match"))
            seconds_until(terminal, "n", "Tab More")
            time.sleep(0.05)
        report("a key", keys)
        report("F10, which also saves the settings", borders)
        report("Esc", escapes)
        before = cpu_seconds(terminal.process)
        time.sleep(IDLE_SECONDS)
        print(f"  idle: {(cpu_seconds(terminal.process) - before) / IDLE_SECONDS:.1%} of a core")
        terminal.quit()


if __name__ == "__main__":
    print("From Enter to the deal")
    report("the instant that the menu shows", [time_the_deal(0) for _ in range(5)])
    report("after two seconds at the menu", [time_the_deal(2) for _ in range(5)])
    for size in ((80, 24), (120, 40)):
        print("At {}x{}".format(*size))
        time_the_table(*size)
