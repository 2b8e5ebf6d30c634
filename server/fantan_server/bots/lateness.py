"""How late the computer players' moves have been, against their tables' pace."""

from collections import deque
from typing import NamedTuple

WINDOW_SECONDS = 10
# One slow start, or one slow table, is no sign of a full server.
_FEWEST_MOVES = 200
_BEARABLE_SECONDS = 0.5


class Delays(NamedTuple):
    moves: int
    median: float
    p99: float


class Lateness:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, float]] = deque()

    def add(self, now: float, seconds: float) -> None:
        self._recent.append((now, seconds))
        self._forget(now)

    def of_late(self, now: float) -> Delays | None:
        self._forget(now)
        if not (delays := sorted(seconds for _, seconds in self._recent)):
            return None
        return Delays(len(delays), delays[len(delays) // 2], delays[len(delays) * 99 // 100])

    def is_past_capacity(self, now: float) -> bool:
        self._forget(now)
        late = sum(seconds > _BEARABLE_SECONDS for _, seconds in self._recent)
        return len(self._recent) >= _FEWEST_MOVES and 2 * late > len(self._recent)

    def _forget(self, now: float) -> None:
        while self._recent and self._recent[0][0] < now - WINDOW_SECONDS:
            self._recent.popleft()
