"""How often `compare` and `contest` are wrong, on made-up results whose truth is known.

`python -m tests.benchmarks.statistics`
"""

import argparse
import random
from statistics import fmean, median

from fantan_bots.arena.schedule import contest_rounds
from fantan_bots.arena.sequential import SequentialTest, Verdict
from fantan_bots.contest.ranking import Ranking
from fantan_rules import Rules, find_game

SEVENS_BOUND = find_game("sevens").widest_gap(Rules(), 4)
# Differences between two bots on one deal, each with a mean of 0.
NOISES = {
    "normal": lambda rng: rng.gauss(0, 4),
    "heavy tails": lambda rng: rng.choice((-2, 2)) * rng.paretovariate(2.2),
    "0 in 19 of 20 deals": lambda rng: rng.gauss(0, 8) if rng.random() < 0.05 else 0,
    "skewed (exponential)": lambda rng: rng.expovariate(1 / 4) - 4,
    "+1, but -19 in 1 of 20": lambda rng: -19 if rng.random() < 0.05 else 1,
    "+1, but -79 in 1 of 80": lambda rng: -79 if rng.random() < 1 / 80 else 1,
    "+1, but -299 in 1 of 300": lambda rng: -299 if rng.random() < 1 / 300 else 1,
    "+1, but -399 in 1 of 400": lambda rng: -399 if rng.random() < 1 / 400 else 1,
    "+10, but -400 in 1 of 41": lambda rng: -400 if rng.random() < 1 / 41 else 10,
    "+400 or -400": lambda rng: rng.choice((-400, 400)),
}


def compare(noise, rng, deals, lead=0.0, margin=0.0, bound=SEVENS_BOUND):
    """The verdict, and the deals that it took. Like a game's rules, `bound` cuts off the tails."""
    test, verdict = SequentialTest(margin, bound), Verdict.UNDECIDED
    while verdict == Verdict.UNDECIDED and test.count < deals:
        verdict = test.add(max(-bound, min(lead + noise(rng), bound)))
    return verdict, test.count


def contest(strengths, rounds, rng):
    """A hand pays strength, less the others', and more for a weak player in the seat before."""
    seats, results = len(rounds[0].seatings[0]), []
    for each in rounds:
        expected = [0.0] * len(strengths)
        for seating in each.seatings:
            table = [strengths[entrant] for entrant in seating]
            for seat, entrant in enumerate(seating):
                others = (sum(table) - table[seat]) / (seats - 1)
                expected[entrant] += (table[seat] - 0.7 * others - 0.3 * table[seat - 1]) / seats
        results += ([rng.gauss(mean, 4) for mean in expected] for _ in each.deals)
    return Ranking(rounds, results)


def contest_errors(entrants, deals, runs, rng):
    """The share of intervals that miss, and of contests in which equals have a "real" gap."""
    strengths = [(-4, 0, 0, 3)[entrant % 4] for entrant in range(entrants)]
    rounds = contest_rounds(entrants, 4, deals, "1")
    misses, false_gaps = [], []
    for _ in range(runs):
        rng.shuffle(strengths)
        truths = [own - (sum(strengths) - own) / (entrants - 1) for own in strengths]
        ranking = contest(strengths, rounds, rng)
        misses += (abs(ranking.means[e] - truths[e]) > ranking.ci95(e) for e in range(entrants))
        gaps = ranking.real_gaps(range(entrants))
        false_gaps.append(any(strengths[a] == strengths[b] for a, b in gaps))
    return fmean(misses), fmean(false_gaps)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300)
    runs = parser.parse_args().runs
    for name, noise in NOISES.items():
        rng = random.Random(1)
        wrong = fmean(compare(noise, rng, 5000)[0] != Verdict.UNDECIDED for _ in range(runs))
        print(f"equal bots, {name}: {wrong:.1%} false decisions in 5,000 deals", flush=True)
    for lead in (4, 1, 0.5):
        rng = random.Random(1)
        ends = [compare(NOISES["normal"], rng, 40_000, lead, 0.1) for _ in range(runs)]
        right = fmean(verdict == Verdict.BETTER for verdict, _ in ends)
        print(f"a lead of {lead}: {right:.1%} right, median {median(n for _, n in ends):.0f} deals")
    for entrants, deals in ((4, 200), (7, 200), (20, 400)):
        rng = random.Random(1)
        misses, false_gaps = contest_errors(entrants, deals, runs, rng)
        print(f"{entrants} entrants: {misses:.1%} of intervals miss, {false_gaps:.1%} a false gap")


if __name__ == "__main__":
    main()
