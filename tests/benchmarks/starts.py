"""This install beside another: `python -m tests.benchmarks.starts OTHER/bin`.

It times a server's restart, the terminal's start, the page's first load and a tap. The two installs
take turns, and each figure is a median. A first turn, which is not counted, fills the caches.
"""

import argparse
import os
import shutil
import signal
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from tests.benchmarks.browser import Run, first_load, phone, throttled
from tests.client.terminal import ENTER, Terminal
from tests.end_to_end.processes import OUR_BIN, Plain, ServerProcess, command
from tests.web.guests import SERVER_FLAGS, launch

PARTS = ("restart", "terminal", "page")
# The second needs a larger catalogue and another font. An install without them shows English.
LANGUAGES = {"es": "Spanish", "ja": "Japanese"}
MOVES_EACH = 5

# One turn of one install: each figure's name, and its milliseconds.
Figures = Iterator[tuple[str, float]]
Turn = Callable[[], Figures]


def since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def cpu_of_family(pid: int) -> float:
    parent = psutil.Process(pid)
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in (parent, *parent.children(True)))


def play_into_a_second_match(port: int, table: str) -> str:
    """Three people and a computer. Returns the host's token."""

    def play_a_little(player: Plain) -> None:
        for _ in range(MOVES_EACH):
            prompt = player.until("prompt")
            player.send("move", prompt=prompt["number"], move=prompt["moves"][0])

    with ExitStack() as stack, ThreadPoolExecutor(3) as threads:
        people = [stack.enter_context(Plain(port, f"{name} of {table}")) for name in "ABC"]
        host = people[0]
        host.do("create", table=table, options={"pace_ms": 0, "turn_seconds": 0, "hands": 1})
        for seat, player in enumerate(people):
            player.do("sit", table=table, seat=seat)
        host.do("add_computer", seat=3, strategy="steady")
        for request, play in (("start", Plain.play_to_the_end), ("rematch", play_a_little)):
            host.send(request)
            list(threads.map(play, people))
        return host.welcome["token"]


@contextmanager
def restarts(bin: Path, folder: Path, tables: int) -> Iterator[Turn]:
    """Each install writes its own journal, and is killed."""
    start_in = partial(ServerProcess, bin=bin, trace=False)
    killed = start_in(folder / "killed", "--no-announce")
    try:
        with ThreadPoolExecutor(4) as threads:
            names = (f"Table {number}" for number in range(tables))
            *_, token = threads.map(partial(play_into_a_second_match, killed.port), names)
    finally:
        killed.stop(signal.SIGKILL)

    def turn() -> Figures:
        shutil.rmtree(folder / "again", ignore_errors=True)
        shutil.copytree(killed.folder, folder / "again")
        start = time.perf_counter()
        server = start_in(folder / "again", "--no-announce")
        try:
            with Plain(server.port, "Ann", token=token, understands=["boards"]) as player:
                snapshot = player.until("snapshot")
                yield f"Restart with {tables} tables, until a player is back", since(start)
                yield "The same, in CPU time", cpu_of_family(server.process.pid)
                assert snapshot["view"]["history"], "the match was lost"
        finally:
            server.stop()

    yield turn


@contextmanager
def terminals(bin: Path, folder: Path) -> Iterator[Turn]:
    def turn() -> Figures:
        home = tempfile.mkdtemp(dir=folder)
        for goal in ("a new player's first deal", "an unfinished match"):
            start = time.perf_counter()
            terminal = Terminal.at_home(home, python=command("python", bin))
            try:
                terminal.see("Set up a game")
                yield "The terminal's start, to its menu", since(start)
                terminal.press(ENTER)
                terminal.see("Hand 1 of")
                yield f"The terminal's start, to {goal}", since(start)
                yield "Either of those, in CPU time", cpu_of_family(terminal.process.pid)
            finally:
                terminal.quit()

    yield turn


@contextmanager
def pages(bin: Path, folder: Path, browser: Browser) -> Iterator[Turn]:
    server = ServerProcess(folder / "page", *SERVER_FLAGS, bin=bin, trace=False)
    names = (f"Table {number}" for number in count())

    def turn() -> Figures:
        for tag, language in LANGUAGES.items():
            with phone(browser, locale=tag) as context:
                yield f"First load in {language}", first_load(throttled(context), server.port, "T")
        run = Run(browser, server)
        with run.playing(next(names)) as (ann, _):
            run.taps(ann)
        yield from ((what, each) for what, times in run.ms.items() for each in times)

    try:
        yield turn
    finally:
        server.stop()


def compare(ours: Turn, theirs: Turn, runs: int) -> None:
    turns = [ours, theirs]
    for turn in turns:
        list(turn())
    times: defaultdict[str, defaultdict[Turn, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(runs):
        turns.reverse()
        for turn in turns:
            for what, milliseconds in turn():
                times[what][turn].append(milliseconds)
    for what, of in times.items():
        this, other = statistics.median(of[ours]), statistics.median(of[theirs])
        print(f"| {what} | {this:.0f} ms | {other:.0f} ms | {this / other:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other install's bin folder")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--tables", type=int, default=200, help="in the journal, for the restart")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args, load = parser.parse_args(), os.getloadavg()[0]
    # An editable install would otherwise compile its source at every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| | This install | The other | Ratio |\n|---|---|---|---|")
    for part in args.only:
        with ExitStack() as stack:
            prepare = partial(restarts, tables=args.tables) if part == "restart" else terminals
            if part == "page":
                prepare = partial(pages, browser=launch(stack.enter_context(sync_playwright())))
            turns = []
            for bin in (OUR_BIN, args.other.absolute()):
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                turns.append(stack.enter_context(prepare(bin, folder)))
            compare(*turns, args.runs)
    print(f"\n{args.runs} runs; {os.cpu_count()} cores")
    print(f"Load average {load:.1f} before, and {os.getloadavg()[0]:.1f} after")


if __name__ == "__main__":
    main()
