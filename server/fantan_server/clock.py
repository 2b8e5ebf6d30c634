"""One heap of alarms for the whole server, so that no table or connection needs a task for time.

An alarm may ring early but never late: its owner looks at what is really due and sets it again.
A deadline that moves later, as the turn clock does on every move, then costs one comparison.
"""

import heapq
import logging
from collections.abc import Callable
from itertools import count
from math import inf

import trio

log = logging.getLogger(__name__)


class Alarm:
    __slots__ = ("_clock", "at", "callback")

    def __init__(self, clock: "Clock", callback: Callable[[], None]) -> None:
        self._clock = clock
        self.callback: Callable[[], None] | None = callback
        self.at = inf

    def ring_by(self, when: float) -> None:
        if when < self.at and self.callback:
            self.at = when
            self._clock.schedule(self)

    def discard(self) -> None:
        """Never ring again, and let go of the owner."""
        self.callback, self.at = None, inf


class Clock:
    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now
        self._heap: list[tuple[float, int, Alarm]] = []
        self._order = count()
        self._tidy_at = 1024
        self._sleep: trio.CancelScope | None = None

    def schedule(self, alarm: Alarm) -> None:
        heapq.heappush(self._heap, (alarm.at, next(self._order), alarm))
        if len(self._heap) > self._tidy_at:
            self._heap = [entry for entry in self._heap if entry[0] == entry[2].at]
            heapq.heapify(self._heap)
            self._tidy_at = 2 * len(self._heap) + 1024
        if self._sleep and alarm.at < self._sleep.deadline:
            self._sleep.deadline = alarm.at

    @property
    def next_alarm(self) -> float:
        return self._heap[0][0] if self._heap else inf

    def ring_due(self) -> None:
        """Alarms that these callbacks set wait for the next call, so nobody hogs the loop."""
        now, due = self.now(), []
        while self._heap and self._heap[0][0] <= now:
            due.append(heapq.heappop(self._heap))
        for when, _, alarm in due:
            if alarm.at == when and alarm.callback:
                alarm.at = inf
                try:
                    alarm.callback()
                except Exception:
                    log.exception("an alarm failed")

    async def run(self) -> None:
        while True:
            with trio.CancelScope(deadline=self.next_alarm) as self._sleep:
                await trio.sleep_forever()
            self._sleep = None
            self.ring_due()


class Wakeup:
    """Lets the synchronous core wake the one task that works through a queue.

    A `wake` while the task is busy is not remembered, so the task must look at its queue just
    before each `wait`. This is far cheaper than a new `trio.Event` on every pass of the loop.
    """

    __slots__ = ("sleeper",)

    def __init__(self) -> None:
        self.sleeper: trio.lowlevel.Task | None = None

    def wake(self) -> None:
        if sleeper := self.sleeper:
            self.sleeper = None
            trio.lowlevel.reschedule(sleeper)

    async def wait(self) -> None:
        self.sleeper = trio.lowlevel.current_task()
        await trio.lowlevel.wait_task_rescheduled(self._abort)

    def _abort(self, _: object) -> trio.lowlevel.Abort:
        self.sleeper = None
        return trio.lowlevel.Abort.SUCCEEDED


class Stopwatch:
    """Playing time. A match keeps its deadlines in it, so a pause freezes them all."""

    __slots__ = ("_clock", "_stopped_at", "_zero")

    def __init__(self, clock: Clock, reading: float = 0.0) -> None:
        self._clock = clock
        self._stopped_at: float | None = reading
        self._zero = 0.0

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def read(self) -> float:
        return self._clock.now() - self._zero if self._stopped_at is None else self._stopped_at

    def set_running(self, running: bool) -> None:
        reading = self.read()
        self._zero = self._clock.now() - reading
        self._stopped_at = None if running else reading

    def time_of(self, reading: float) -> float:
        """When it will show that, by the server's clock; never, while it is stopped."""
        # The microsecond keeps rounding from ringing just before the reading is reached.
        return self._zero + reading + 1e-6 if self._stopped_at is None else inf
