"""When Python looks for cycles of garbage in a server. Every table waits while it does.

Play makes no cycles, and closed tables few. But it keeps replacing long-lived objects, which by
Python's own rule would soon have it search the whole heap again.
"""

import gc
import sys

# Few enough new objects to search in a millisecond or two.
_YOUNG_OBJECTS = 2000
# The whole heap is searched once it has grown by half, and by this many blocks: some 50 MB.
_LEAST_GROWTH = 500_000
# Counting the blocks takes a while too.
_SEARCHES_TO_A_COUNT = 20
_OLDEST, _NEVER = 2, 2**31 - 1


class Collector:
    def __init__(self) -> None:
        self._searches = 0
        self._most_blocks = 0

    def start(self) -> None:
        """Whatever exists now is never searched."""
        gc.freeze()
        self._wait_for_growth()
        gc.callbacks.append(self._note)

    def _wait_for_growth(self) -> None:
        blocks = sys.getallocatedblocks()
        self._most_blocks = blocks + max(blocks // 2, _LEAST_GROWTH)
        gc.set_threshold(_YOUNG_OBJECTS, 0, _NEVER)

    def _note(self, phase: str, search: dict[str, int]) -> None:
        if phase != "stop":
            return
        self._searches += 1
        is_counted = self._searches % _SEARCHES_TO_A_COUNT == 0
        if search["generation"] == _OLDEST:
            self._wait_for_growth()
        elif is_counted and sys.getallocatedblocks() > self._most_blocks:
            gc.set_threshold(_YOUNG_OBJECTS, 0, 0)
