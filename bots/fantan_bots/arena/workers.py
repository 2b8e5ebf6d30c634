"""Shares sittings among processes. None of them outlives this one, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from fantan_bots.arena.referee import Outcome, Sitting, play_sitting
from fantan_bots.arena.terms import Terms
from fantan_bots.processes.child import how_it_ended
from fantan_bots.strategies import StrategyError
from fantan_protocol.process.cores import allowed_cores
from fantan_protocol.process.output import run_program

_REPORT_SECONDS = 0.1
_STOPPING_SECONDS = 2.0
# The sittings, for each worker, that may be begun beyond the earliest unfinished one.
_LEAD = 4
# Windows waits on 64 handles at most, and Python keeps one for Ctrl-C. Its own process pool stops
# at 61, which is also about what a process gets there: the cores come in groups of 64.
_MOST_WORKERS_ON_WINDOWS = 61

OnHands = Callable[[int], None]


def usable_cores() -> int:
    cores = allowed_cores()
    return min(cores, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else cores


def play_sittings(
    terms: Terms, sittings: Iterator[Sitting], cores: int, on_hands: OnHands
) -> Generator[Outcome, None, None]:
    """Their outcomes in order, up to the first that raises `StrategyError`. The caller closes it.

    `on_hands` is told how many more hands have been played. One core needs no worker.
    """
    if cores == 1:
        yield from (play_sitting(terms, each, lambda: on_hands(1)) for each in sittings)
        return
    pool = _Pool(terms, cores, on_hands)
    try:
        yield from pool.play(sittings)
    finally:
        pool.stop()


class _Pool:
    """A worker is known by its pipe, whose class depends on the system."""

    def __init__(self, terms: Terms, cores: int, on_hands: OnHands) -> None:
        self._terms, self._cores, self._on_hands = terms, cores, on_hands
        self._workers: dict[Any, BaseProcess] = {}
        self._busy: dict[Any, tuple[int, Sitting]] = {}
        self._done: dict[int, Outcome | StrategyError] = {}

    def play(self, sittings: Iterator[Sitting]) -> Iterator[Outcome]:
        begun = yielded = 0
        while True:
            while (
                len(self._busy) < self._cores
                and begun < yielded + _LEAD * self._cores
                and (sitting := next(sittings, None))
            ):
                self._begin(begun, sitting)
                begun += 1
            if yielded == begun:
                return
            if yielded not in self._done:
                self._listen()
            elif isinstance(outcome := self._done.pop(yielded), StrategyError):
                raise outcome
            else:
                yielded += 1
                yield outcome

    def stop(self) -> None:
        for worker in self._workers.values():
            worker.terminate()
        for pipe, worker in self._workers.items():
            worker.join(_STOPPING_SECONDS)
            worker.kill()
            worker.join()
            pipe.close()

    def _begin(self, place: int, sitting: Sitting) -> None:
        pipe = next((each for each in self._workers if each not in self._busy), None)
        if pipe is None:
            # Spawned on every system: a fork would copy this process's locks and open pipes.
            context = multiprocessing.get_context("spawn")
            pipe, far_end = context.Pipe()
            with _interrupts_ignored():
                worker = context.Process(target=_work, args=(self._terms, far_end))
                worker.start()
                self._workers[pipe] = worker
            far_end.close()
        self._busy[pipe] = place, sitting
        with suppress(OSError):  # If it has died, listening finds that.
            pipe.send(sitting)

    def _listen(self) -> None:
        ready: list[Any] = wait(list(self._busy))
        for pipe in ready:
            try:
                hands, outcome = pipe.recv()
            except (EOFError, OSError):
                raise self._death_of(pipe) from None
            self._on_hands(hands)
            if outcome:
                self._done[self._busy.pop(pipe)[0]] = outcome

    def _death_of(self, pipe: Any) -> StrategyError:
        worker, (_, sitting) = self._workers[pipe], self._busy[pipe]
        worker.join(_STOPPING_SECONDS)
        names = ", ".join(self._terms.strategies[player] for player in sitting.seating)
        return StrategyError(
            f"worker process {worker.pid} {how_it_ended(worker.exitcode or 0)}, while it "
            f"refereed {names} in deals {sitting.deals.start + 1} to {sitting.deals.stop}"
        )


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """A worker started in here inherits that, so Ctrl-C is quiet even while it is importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(terms: Terms, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Unwinding ends the bots' processes before this one, and so before the command.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    def serve() -> int:
        with suppress(EOFError, ConnectionError):
            while True:
                _play_and_report(terms, pipe.recv(), pipe)
        return 0

    sys.exit(run_program("fantan-bot", serve, outlives_reader=True))


def _play_and_report(terms: Terms, sitting: Sitting, pipe: Connection) -> None:
    hands, due = 0, time.monotonic() + _REPORT_SECONDS

    def count_hand() -> None:
        nonlocal hands, due
        hands += 1
        if time.monotonic() > due:
            pipe.send((hands, None))
            hands, due = 0, time.monotonic() + _REPORT_SECONDS

    outcome: Outcome | StrategyError
    try:
        outcome = play_sitting(terms, sitting, count_hand)
    except StrategyError as error:
        outcome = error
    pipe.send((hands, outcome))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
