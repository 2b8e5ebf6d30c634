"""Shares a contest's deals among processes. None of them outlives this one, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from fantan_bots.arena.contest import Contest, Referee
from fantan_bots.arena.tally import Tally
from fantan_bots.strategies import StrategyError
from fantan_protocol.process.output import run_program

_REPORT_SECONDS = 0.1
# Windows waits on 64 handles at most, and Python keeps one for Ctrl-C. Its own process pool stops
# at 61, which is also about what a process gets there: the cores come in groups of 64.
_MOST_WORKERS_ON_WINDOWS = 61


class _Report(NamedTuple):
    """What a worker has played since its last report. It stopped at `next_deal`, if `error`."""

    tally: Tally
    next_deal: int
    error: StrategyError | None = None


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    cores = os.cpu_count() or 1
    return min(cores, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else cores


def run_contest(contest: Contest, cores: int, on_progress: Callable[[int], None]) -> Tally:
    """Raises the `StrategyError` of the earliest deal that has one, whatever the cores."""
    # Spawned on every system: a fork would copy this process's threads' locks and open pipes.
    context, cores = multiprocessing.get_context("spawn"), min(cores, contest.deals)
    workers: dict[Any, BaseProcess] = {}  # By pipe, whose class depends on the system.
    try:
        with _interrupts_ignored():
            for first in range(cores):
                reports, sender = context.Pipe(duplex=False)
                worker = context.Process(target=_work, args=(contest, first, cores, sender))
                worker.start()
                workers[reports] = worker
                sender.close()
        return _collect(contest, workers, on_progress)
    finally:
        for reports, process in workers.items():
            process.kill()
            process.join()
            reports.close()


def _collect(
    contest: Contest, workers: dict[Connection, BaseProcess], on_progress: Callable[[int], None]
) -> Tally:
    tally, end, error = Tally(len(contest.strategies)), contest.deals, None
    next_deals = {reports: first for first, reports in enumerate(workers)}
    while busy := [reports for reports, deal in next_deals.items() if deal < end]:
        ready = wait(busy)
        for reports in filter(ready.__contains__, busy):
            try:
                report: _Report = reports.recv()
            except (EOFError, OSError):
                raise StrategyError(
                    "a worker process died: a strategy ended it, crashed it or ran out of memory"
                ) from None
            tally.absorb(report.tally)
            next_deals[reports] = report.next_deal
            if report.error and report.next_deal < end:
                end, error = report.next_deal, report.error
        on_progress(tally.deals)
    if error:
        raise error
    return tally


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


def _work(contest: Contest, first: int, stride: int, reports: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Every core has a worker already, and what a strategy prints must not spoil the report.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.dup2(2, 1)

    def send_reports() -> int:
        with redirect_stdout(sys.stderr), suppress(BrokenPipeError):
            for report in _play_share(contest, first, stride):
                reports.send(report)
        return 0

    run_program("fantan-bot", send_reports, outlives_reader=True)


def _play_share(contest: Contest, deal: int, stride: int) -> Iterator[_Report]:
    players = len(contest.strategies)
    try:
        referee = Referee(contest)
        while deal < contest.deals:
            tally, started = Tally(players), time.process_time()
            due = time.monotonic() + _REPORT_SECONDS
            while deal < contest.deals and time.monotonic() < due:
                referee.play_deal(deal, tally)
                deal += stride
            tally.cpu_seconds = time.process_time() - started
            yield _Report(tally, deal)
    except StrategyError as error:
        yield _Report(Tally(players), deal, error)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
