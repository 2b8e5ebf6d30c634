"""Moves per server CPU-second, against the bare relay: `python -m tests.benchmarks.throughput`."""

import argparse
import json
from contextlib import closing
from statistics import median

from tests.benchmarks.load import Load, running


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="of each run")
    parser.add_argument("--runs", type=int, default=5, help="of each server, in turn")
    parser.add_argument("--tables", type=int, default=50)
    args = parser.parse_args()
    rates = {"relay": [], "server": []}
    for _ in range(args.runs):
        for name, found in rates.items():
            with running(name == "relay") as server, closing(Load(server, args.tables)) as load:
                load.settle()
                moves, rate = load.measure(args.seconds)
            found.append(rate)
            print(f"{name:>6}: {moves} moves, {rate:,.0f} a CPU-second", flush=True)
    relay, server = median(rates["relay"]), median(rates["server"])
    print(
        json.dumps(
            {"relay": round(relay), "server": round(server), "ratio": round(server / relay, 3)}
        )
    )


if __name__ == "__main__":
    main()
