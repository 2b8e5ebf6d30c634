"""The computers' ratings, and how soon a league finds the true order of known players.

`python -m tests.benchmarks.ratings [--levels 1 2 3 …]`
"""

import argparse
import math
import random

from fantan_bots.strategies import load_strategy
from fantan_server.match import ratings
from tests.bots.matches import decisions, new_match

HANDS, SEATS = 5, 4
KNOWN = ("random", "novice", "steady", "expert")
# The model's spread at a table of four whose ratings have settled: sqrt(4 beta² + the sigmas²).
SETTLED_SPREAD = math.sqrt(4 * (25 / 6) ** 2 + 4 * 1.5**2)


def play(names, seed):
    """The places of four of these strategies in one match of sevens, by name."""
    seating = random.Random(seed).sample(names, SEATS)
    match = new_match("sevens", SEATS, {"hands": HANDS, "stalling": False})
    for _ in decisions(match, [load_strategy(name)() for name in seating], seed):
        pass
    return dict(zip(seating, match.game.scoring.places(match.ending.totals), strict=True))


def fit(names, results, anchor):
    """Plackett-Luce strengths by maximum likelihood (Hunter's iteration), as ratings."""
    rng = random.Random(0)
    orders = [
        sorted((n for n in names if n in places), key=lambda n: (places[n], rng.random()))
        for places in results
    ]
    worth = dict.fromkeys(names, 1.0)
    for _ in range(200):
        chosen, exposure = dict.fromkeys(names, 0), dict.fromkeys(names, 0.0)
        for order in orders:
            for stage in range(len(order) - 1):
                chosen[order[stage]] += 1
                total = sum(worth[name] for name in order[stage:])
                for name in order[stage:]:
                    exposure[name] += 1 / total
        worth = {name: chosen[name] / exposure[name] for name in names}
    start = ratings.Estimate().mu
    return {
        name: ratings.Estimate(start + SETTLED_SPREAD * math.log(worth[name] / worth[anchor])).shown
        for name in names
    }


def league(results, matches, rng):
    """The ratings of four new players after that many of the matches, drawn at random."""
    now = [ratings.Estimate() for _ in KNOWN]
    for places in rng.choices(results, k=matches):
        now = ratings.after_match(now, [places[name] for name in KNOWN], [False] * SEATS)
    return [estimate.mu for estimate in now]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1500)
    parser.add_argument(
        "--levels", type=int, nargs="+", choices=range(1, 10), help="rate these against level 5"
    )
    args = parser.parse_args()
    names = [f"level-{level}" for level in sorted({5, *args.levels})] if args.levels else KNOWN
    if len(names) < SEATS:
        parser.error("name at least three levels besides 5")
    results = [play(names, seed) for seed in range(args.matches)]
    print(fit(names, results, "level-5" if args.levels else "steady"))
    if args.levels:
        return
    rng = random.Random(0)
    print("matches, then the share of 200 leagues with each neighbouring pair right, and all")
    for matches in (5, 10, 20, 50, 100):
        leagues = [league(results, matches, rng) for _ in range(200)]
        pairs = [sum(mu[p] < mu[p + 1] for mu in leagues) / 200 for p in range(SEATS - 1)]
        print(matches, pairs, sum(mu == sorted(mu) for mu in leagues) / 200)


if __name__ == "__main__":
    main()
