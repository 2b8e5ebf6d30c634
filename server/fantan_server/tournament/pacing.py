"""A tournament's tables all act at once. These keep that from holding up the server's others."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from fantan_server.clock import Alarm, Clock

Job = Callable[[], object]

_LONGEST_BURST_SECONDS = 0.005


class Backlog:
    """Jobs that are done in order, a few in each pass of the event loop.

    None is done while the backlog that it comes `after` has any.
    """

    def __init__(self, clock: Clock, at_a_time: int, after: "Backlog | None" = None) -> None:
        self._clock = clock
        self._at_a_time = at_a_time
        self._after = after
        self._jobs: deque[Job] = deque()
        self._alarm = Alarm(clock, self._do_some)

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def add(self, jobs: Iterable[Job]) -> None:
        """If none was waiting, the first few are done at once."""
        was_idle = not self._jobs
        self._jobs += jobs
        if was_idle:
            self._do_some()

    def finish(self) -> None:
        while self._jobs:
            self._jobs.popleft()()

    def _do_some(self) -> None:
        try:
            for _ in range(self._at_a_time):
                if self._jobs and not self._after:
                    self._jobs.popleft()()
        finally:
            if self._jobs:
                self._alarm.ring_by(self._clock.now())


class Share:
    """The server's time that some tables have taken. Each step earns a rest as long as itself.

    Only an alarm ends `is_spent`, so it lasts at least until the event loop has gone round.
    """

    def __init__(self, clock: Clock) -> None:
        self.is_spent = False
        self._clock = clock
        self._rested_at = -inf
        self._alarm = Alarm(clock, self._reconsider)

    def spend(self, since: float) -> None:
        now = self._clock.now()
        rested_at = max(self._rested_at, since) + 2 * (now - since)
        self._rested_at = min(rested_at, now + 2 * _LONGEST_BURST_SECONDS)
        if not self.is_spent:
            self._reconsider()

    def _reconsider(self) -> None:
        until = self._rested_at - _LONGEST_BURST_SECONDS
        self.is_spent = self._clock.now() < until
        if self.is_spent:
            self._alarm.ring_by(until)
