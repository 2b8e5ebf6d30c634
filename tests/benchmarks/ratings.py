"""The computers' ratings, and how soon a league finds the true order of known players.

`python -m tests.benchmarks.ratings`
"""

import argparse
import math
import random

from fantan_bots.strategies import BUILT_IN, load_strategy
from fantan_server.match import ratings
from tests.bots.matches import decisions, new_match

HANDS = 5
# The model's spread at a table of four whose ratings have settled: sqrt(4 beta² + the sigmas²).
SETTLED_SPREAD = math.sqrt(4 * (25 / 6) ** 2 + 4 * 1.5**2)


def play(seed):
    """The places of the built-in strategies, weakest first, in one match of sevens."""
    seating = random.Random(seed).sample(BUILT_IN, len(BUILT_IN))
    match = new_match("sevens", len(seating), {"hands": HANDS, "stalling": False})
    for _ in decisions(match, [load_strategy(name)() for name in seating], seed):
        pass
    places = match.game.scoring.places(match.ending.totals)
    return [places[seating.index(name)] for name in BUILT_IN]


def fit(results):
    """Plackett-Luce strengths by maximum likelihood (Hunter's iteration), as ratings."""
    rng, players = random.Random(0), range(len(BUILT_IN))
    orders = [sorted(players, key=lambda p: (places[p], rng.random())) for places in results]
    worth = [1.0 for _ in players]
    for _ in range(200):
        chosen, exposure = [0 for _ in players], [0.0 for _ in players]
        for order in orders:
            for stage in range(len(order) - 1):
                chosen[order[stage]] += 1
                total = sum(worth[player] for player in order[stage:])
                for player in order[stage:]:
                    exposure[player] += 1 / total
        worth = [chosen[player] / exposure[player] for player in players]
    anchor, start = worth[BUILT_IN.index("steady")], ratings.Estimate().mu
    return [ratings.Estimate(start + SETTLED_SPREAD * math.log(w / anchor)).shown for w in worth]


def league(results, matches, rng):
    """The ratings of four new players after that many of the matches, drawn at random."""
    now = [ratings.Estimate() for _ in BUILT_IN]
    for places in rng.choices(results, k=matches):
        now = ratings.after_match(now, places, [False] * len(now), HANDS)
    return [estimate.mu for estimate in now]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1500)
    results = [play(seed) for seed in range(parser.parse_args().matches)]
    print(dict(zip(BUILT_IN, fit(results), strict=True)))
    rng = random.Random(0)
    print("matches, then the share of 200 leagues with each neighbouring pair right, and all")
    for matches in (5, 10, 20, 50, 100):
        leagues = [league(results, matches, rng) for _ in range(200)]
        pairs = [sum(mu[p] < mu[p + 1] for mu in leagues) / 200 for p in range(len(BUILT_IN) - 1)]
        print(matches, pairs, sum(mu == sorted(mu) for mu in leagues) / 200)


if __name__ == "__main__":
    main()
