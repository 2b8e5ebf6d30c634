"""The decisions that wait for one core, soonest first. The more wait, the less time each gets."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_rules import Move

# Decisions are planned to be made this long before they are due, in case some take longer.
_SPARE_SECONDS = 0.2
# Those that are due sooner, such as hints, still share this much time.
_LEAST_SECONDS = 0.2
# Cheap decisions are made together, for about this long, before the connection is read again.
_BATCH_SECONDS = 0.02


@dataclass(frozen=True, order=True)
class Pending:
    """A decision to be made. `then` is called with the move, or with None if the strategy failed.

    Its second argument names the strategy whose strength the choice had, or is None for a forced
    move.
    """

    due: float
    strategy: str = field(compare=False)
    prompt: Prompt = field(compare=False)
    view: View = field(compare=False)
    then: Callable[[Move | None, str | None], None] = field(compare=False)
    is_wanted: Callable[[], bool] = field(compare=False, default=lambda: True)
    number: int = field(default_factory=count().__next__)


class Agenda:
    def __init__(self) -> None:
        self._heap: list[Pending] = []

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, decision: Pending) -> None:
        heapq.heappush(self._heap, decision)

    def next_batch(self, now: float) -> tuple[list[Pending], float]:
        """Some decisions, and the seconds for each: the most that would leave none late."""
        seconds_each = min(
            max(due - now - _SPARE_SECONDS, _LEAST_SECONDS) / place
            for place, due in enumerate(sorted(each.due for each in self._heap), 1)
        )
        most = min(max(int(_BATCH_SECONDS / seconds_each), 1), len(self._heap))
        return [heapq.heappop(self._heap) for _ in range(most)], seconds_each
