"""Moves per server CPU-second, against the bare relay: `python -m tests.benchmarks.throughput`."""

import argparse
import json
from contextlib import ExitStack, closing
from statistics import median

from tests.benchmarks.load import Load, running


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=20, help="of a second, for each server")
    parser.add_argument("--tables", type=int, default=50)
    args = parser.parse_args()
    with ExitStack() as stack:
        loads = []
        for is_relay in (True, False):
            server = stack.enter_context(running(is_relay))
            loads.append(stack.enter_context(closing(Load(server, args.tables))))
            loads[-1].settle()
        # Short turns, because a shared machine's speed drifts by more than the difference sought.
        turns = [[load.measure(1)[1] for load in loads] for _ in range(args.turns)]
    relay, server = (median(rates) for rates in zip(*turns, strict=True))
    ratios = sorted(ours / theirs for theirs, ours in turns)
    print(f"the ratio in single turns ran from {ratios[0]:.2f} to {ratios[-1]:.2f}")
    figures = {"relay": round(relay), "server": round(server), "ratio": round(median(ratios), 3)}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
