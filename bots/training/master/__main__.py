"""Run from bots/ as `python -m training.master`. With no arguments it makes what we ship."""

import argparse
import os
import time
from pathlib import Path
from typing import Any

# Before numpy loads: more threads would add in another order, and so change the weights.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from fantan_bots.strategies.master.tastes import WEIGHTS_FILE
from fantan_protocol.process.command_line import positive_integer
from training.master.train import train


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training.master",
        description="Train the play-outs of the master strategy.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--seed", type=positive_integer, default=1, help="decides every deal")
    parser.add_argument("--rounds", type=positive_integer, default=90, help="of practice, a game")
    parser.add_argument("--hands", type=positive_integer, default=2000, help="in a round")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="the weights' file")
    args = parser.parse_args()
    if not os.access(args.output.parent, os.W_OK):
        parser.error(f"cannot write to the folder {args.output.parent}")

    by_name: dict[str, Any] = {}
    for name, weights in train(args.seed, args.rounds, args.hands):
        by_name[name] = weights
        print(f"{name}: done after {time.process_time():.0f} CPU seconds", flush=True)
    with args.output.open("wb") as file:
        np.savez_compressed(file, **by_name)


if __name__ == "__main__":
    main()
