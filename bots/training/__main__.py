"""Run from bots/ as `python -m training`. With no arguments it makes the weights that we ship."""

import argparse
import os
import time
from pathlib import Path

# Before numpy loads: more threads would add in another order, and so change the weights.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from fantan_bots.strategies.expert.network import WEIGHTS_FILE, save_weights
from fantan_protocol.process.command_line import positive_integer
from training.opponents import RANDOM, STEADY
from training.practice_hands import Variant
from training.train import measure, train

_REPORTS = 10
_SEVENS = Variant("sevens", 4)
_MUST_PLAY = Variant("sevens", 4, (("must_play", True),))


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training",
        description="Train the network of the expert strategy.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--seed", type=positive_integer, default=1, help="decides every deal")
    parser.add_argument("--rounds", type=positive_integer, default=950, help="of play and fitting")
    parser.add_argument("--hands", type=positive_integer, default=3000, help="in a round of sevens")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="the weights' file")
    args = parser.parse_args()
    if not os.access(args.output.parent, os.W_OK):
        parser.error(f"cannot write to the folder {args.output.parent}")

    for done, weights in enumerate(train(args.seed, args.rounds, args.hands), start=1):
        if (args.rounds - done) % max(args.rounds // _REPORTS, 1) == 0:
            save_weights(weights, args.output)
            print(
                f"round {done}, {time.process_time():.0f} CPU seconds: sevens, chips a hand: "
                f"{measure(weights, _SEVENS, STEADY, args.hands):+.2f} against steady, "
                f"{measure(weights, _MUST_PLAY, STEADY, args.hands):+.2f} with must_play, "
                f"{measure(weights, _SEVENS, RANDOM, args.hands):+.2f} against random",
                flush=True,
            )


if __name__ == "__main__":
    main()
