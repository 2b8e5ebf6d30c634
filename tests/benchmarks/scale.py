"""Delay, memory and CPU with 10,000 connections: `python -m tests.benchmarks.scale`."""

import argparse
import json
from contextlib import closing

from tests.benchmarks.load import SEATS, Load, running

THINK_SECONDS = 2.0


def measure(tables, seconds):
    with running() as server:
        empty = server.resident_kib()
        with closing(Load(server, tables, THINK_SECONDS)) as load:
            load.settle()
            moves, rate = load.measure(seconds)
            delays = sorted(load.delays)
            return {
                "tables": tables,
                "moves": moves,
                "median_ms": round(1000 * delays[len(delays) // 2], 2),
                "p99_ms": round(1000 * delays[len(delays) * 99 // 100], 2),
                "longest_ms": round(1000 * delays[-1], 2),
                "kib_per_connection": round((server.resident_kib() - empty) / (tables * SEATS), 1),
                "cpu_us_per_move": round(1e6 / rate),
            }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of each run")
    parser.add_argument("--tables", type=int, default=2500)
    args = parser.parse_args()
    small = measure(args.tables // 10, args.seconds)
    print(json.dumps(small), flush=True)
    large = measure(args.tables, args.seconds)
    growth = large["cpu_us_per_move"] / small["cpu_us_per_move"]
    print(json.dumps(large | {"cpu_growth": round(growth, 2)}))


if __name__ == "__main__":
    main()
