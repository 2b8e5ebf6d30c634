"""Resident memory over 100,000 hands: `python -m tests.benchmarks.memory`."""

import argparse
import json
import time
from contextlib import closing

from tests.benchmarks.load import Load, running

LONGEST_SECONDS = 1800


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    args = parser.parse_args()
    readings = []
    give_up = time.monotonic() + LONGEST_SECONDS
    with running() as server, closing(Load(server, 50)) as load:
        for tenth in range(1, 11):
            while load.hands < args.hands * tenth / 10 and time.monotonic() < give_up:
                load.run(0.5)
            readings.append(server.resident_kib())
            print(f"{load.hands:>7} hands: {readings[-1]} KiB", flush=True)
    print(json.dumps({"hands": load.hands, "first_kib": readings[0], "last_kib": readings[-1]}))


if __name__ == "__main__":
    main()
