"""The tables of `master` and of the levels in docs/bots.md: `python -m tests.benchmarks.strength`

Each row is a run of the arena, with one strategy among copies of another.
"""

import argparse
import os
from functools import cache
from typing import NamedTuple

os.environ["OMP_NUM_THREADS"] = "1"

from fantan_bots.arena.rounds import play_rounds
from fantan_bots.arena.schedule import arena_rounds
from fantan_bots.arena.terms import Terms
from fantan_bots.arena.workers import usable_cores
from fantan_bots.strategies import BUILT_IN
from fantan_bots.strategies.levels import LEVELS
from fantan_rules import GAMES
from tests.benchmarks import strangers
from tests.benchmarks.intervals import differences, interval

MUST_PLAY, NO_STALLING = (("must_play", True),), (("stalling", False),)


class Row(NamedTuple):
    """With `beside`, that strategy plays the same deals too, and the difference is shown."""

    game: str
    options: tuple
    others: str
    deals: int
    seats: int = 4
    strategy: str = "master"
    beside: str = ""

    @property
    def name(self):
        options = "".join(f", {name}={str(value).lower()}" for name, value in self.options)
        return f"{self.strategy} against {self.others}: {self.game}, {self.seats} seats{options}"


ROWS = [
    *(Row("sevens", MUST_PLAY, each.__name__, 700, beside="expert") for each in strangers.SOUND),
    *(Row("sevens", MUST_PLAY, each.__name__, 800, beside="expert") for each in strangers.WEAK),
    *(Row("sevens", MUST_PLAY, others, 130, beside="expert") for others in ("random", "novice")),
    Row("sevens", MUST_PLAY, "steady", 1200),
    Row("sevens", MUST_PLAY, "expert", 600),
    Row("sevens", (), "expert", 40),
    Row("sevens", NO_STALLING, "expert", 2800, seats=8),
    *(Row(game, NO_STALLING, "expert", 30) for game in ("five-or-nine", "original")),
    Row("play-or-pay", NO_STALLING, "expert", 300),
    *(Row(game, (), "expert", 70) for game in ("british", "badam-satti", "cinquillo")),
    *(Row(game, (), "expert", 30) for game in ("ristiseiska", "shichi-narabe", "pai-qi")),
    *(
        Row("sevens", NO_STALLING, "steady", deals, strategy=level, beside=below)
        for deals, level, below in zip([700] * 7 + [100] * 2, LEVELS, ("", *LEVELS), strict=False)
    ),
]


@cache
def gains(row, seed, cores):
    """By deal: its chips a hand, or how many points fewer it takes than the others' mean."""
    others = row.others
    if others not in BUILT_IN:
        # Each has its own deals, so that the mean over several is as good as their number allows.
        others, seed = f"{strangers.__file__}:{others}", f"{seed} {others}"
    strategies = (row.strategy, *[others] * (row.seats - 1))
    terms = Terms(strategies, row.game, dict(row.options), seed)
    played = play_rounds(terms, arena_rounds(strategies, row.deals, cores), cores)
    changes = [deal for each in played for deal in each.changes(row.seats)]
    if GAMES[row.game].unit == "chips":
        return [own / row.seats for own, *_ in changes]
    return [(sum(others) / len(others) - own) / row.seats for own, *others in changes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows whose names hold one of these")
    parser.add_argument("--seed", default="manual")
    parser.add_argument("--cores", type=int, default=usable_cores())
    args = parser.parse_args()
    for row in ROWS:
        if args.words and not any(word in row.name for word in args.words):
            continue
        own = gains(row._replace(beside=""), args.seed, args.cores)
        line = f"{row.name}: {interval(own)} ({row.deals})"
        if row.beside:
            other = gains(row._replace(strategy=row.beside, beside=""), args.seed, args.cores)
            line += f"; {row.beside} {interval(other)}, lead {interval(differences(own, other))}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
