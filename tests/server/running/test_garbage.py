"""The server's rule for collecting garbage, in a process of its own."""

import subprocess
import sys

_CHURN = """
import gc
from collections import deque
from fantan_protocol.process.garbage import Collector

def full_searches_while_making(count, with_cycles):
    before, kept = gc.get_stats()[2]["collections"], deque()
    for _ in range(count // 10_000):
        kept.append(batch := [[] for _ in range(10_000)])
        for each in batch if with_cycles else ():
            each.append(each)
        if len(kept) > 3:
            kept.popleft()
    return gc.get_stats()[2]["collections"] - before

Collector().start()
print(full_searches_while_making(800_000, False), full_searches_while_making(800_000, True))
"""


def test_the_whole_heap_is_searched_only_when_garbage_has_piled_up():
    output = subprocess.check_output([sys.executable, "-c", _CHURN], text=True)
    without_cycles, with_cycles = map(int, output.split())
    assert without_cycles == 0 and 1 <= with_cycles <= 3
