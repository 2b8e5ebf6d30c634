"""Whether the coach is right, in every card game: `python -m tests.benchmarks.coach`

Each strategy plays one seat of the same deals against three `steady`. So does a player who always
takes the coach's advice, and the difference between their results is what advice really gains.
Searches cost hundreds of times as much as hands, so only the first deals are reviewed or advised,
and their means are corrected by how those deals differ from all the others.
"""

import argparse
import math
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from unittest import mock

from fantan_bots.coach import measuring
from fantan_bots.coach.judging import judge_hand
from fantan_bots.coach.review import review
from fantan_bots.strategies import as_move, load_strategy
from fantan_protocol.cards import DECK
from fantan_rules import CARD_GAMES, Shuffle, Sight, seen_by, view_after
from fantan_rules.records.playback import play_back

STRATEGIES = ("random", "novice", "steady", "expert")
SEATS = 4
MUST_PLAY = "sevens, must_play"
TABLES = (MUST_PLAY, *CARD_GAMES)
# For each deal that is reviewed, this many are played with advice, and this many without.
ADVISED, PLAYED = 2, 16


class Mean(NamedTuple):
    value: float
    variance: float

    @classmethod
    def of(cls, figures):
        return cls(statistics.fmean(figures), statistics.variance(figures) / len(figures))

    @classmethod
    def corrected(cls, figures, signs, known=()):
        """The mean that `figures` would have over all the deals, less that of `known`.

        `signs` and `known` have a figure for every deal, and `figures` for the first few.
        """
        first = signs[: len(figures)]
        slope = statistics.linear_regression(first, figures).slope if len(set(first)) > 1 else 0
        unexplained = cls.of(less(figures, [slope * sign for sign in first]))
        explained = cls.of(less([slope * sign for sign in signs], known or [0] * len(signs)))
        # With few deals, the fitted slope and Student's t widen an interval by about this much.
        widened = unexplained.variance * (len(figures) - 1) / (len(figures) - 4)
        return cls(unexplained.value + explained.value, widened + explained.variance)

    def __str__(self):
        if not any(self):
            return "0"
        return f"{self.value:z.2f} ± {1.96 * math.sqrt(self.variance):.2f}".replace("-", "−")


def less(these, those):
    return [this - that for this, that in zip(these, those, strict=True)]


class Advised:
    def choose(self, prompt, view):
        return measuring.advice(view, prompt)


def play(game, number, player, seats=SEATS, must_play=False):
    """The player is in seat 0. Careless ones lapse alike on one deal, so their hands pair well."""
    given = {"stalling": False, "must_play": must_play} if game.scoring.has_pool else {}
    options = game.options_in_force(given)
    rules, dealer = game.rules(options), number % seats
    totals = [game.scoring.starting_total(rules)] * seats
    random.seed(f"lapses {number}")
    deck = random.Random(number).sample(DECK, len(DECK))
    hand = game.start(rules, game.deal(options, Shuffle(deck), dealer, totals))
    views = [view_after(game.name, options, Sight(seat), hand.opening) for seat in range(seats)]
    players = [player, *[load_strategy("steady")()] * (seats - 1)]
    while not hand.ending:
        seat = hand.turn
        for told in hand.play(seat, as_move(players[seat].choose(hand.prompt(seat), views[seat]))):
            for view in views:
                view.apply(seen_by(told, Sight(view.seat)))
    return hand


def remembered(search):
    """The hands of one deal begin alike, and a search always finds the same from the same view."""
    found = {}

    def recall(*args, **keywords):
        if (key := repr(args)) not in found:
            found[key] = search(*args, **keywords)
        return found[key]

    return recall


class Trial(NamedTuple):
    """One deal. Each field is by strategy, and has only those that the deal was used for."""

    results: dict[str, int]
    losses: dict[str, float]
    plays: dict[str, float]


def try_deal(table, reviewed, number):
    game, trial = CARD_GAMES[table.partition(",")[0]], Trial({}, {}, {})
    players = {name: load_strategy(name)() for name in STRATEGIES}
    players |= {"advised": Advised()} if number < ADVISED * reviewed else {}
    searches = {name: remembered(getattr(measuring, name)) for name in ("advice", "analyse")}
    with mock.patch.multiple(measuring, **searches):
        for name, player in players.items():
            hand = play(game, number, player, must_play=table == MUST_PLAY)
            trial.results[name] = hand.ending.change[0] * (-1 if game.unit == "points" else 1)
            if number < reviewed and name in STRATEGIES:
                turns = list(judge_hand(hand.record(), play_back(hand.record()), 0))
                trial.losses[name] = sum(turn.loss for turn in turns)
                trial.plays[name] = sum(turn.gain for turn in turns)
    return trial


class Row(NamedTuple):
    """`result` is over that of `steady`, and `gap` is the loss less that of the next strategy."""

    result: Mean
    play: Mean
    loss: Mean
    gain: Mean
    gap: Mean | None


def rows_of(trials):
    def column(field, name):
        return [getattr(each, field)[name] for each in trials if name in getattr(each, field)]

    results = {name: column("results", name) for name in STRATEGIES}
    usual = [statistics.fmean(deal) for deal in zip(*results.values(), strict=True)]
    rows = {}
    for name, stronger in pairwise([*STRATEGIES, None]):
        own, losses = results[name], column("losses", name)
        gaps = stronger and less(losses, column("losses", stronger))
        rows[name] = Row(
            result=Mean.of(less(own, results["steady"])),
            play=Mean.corrected(column("plays", name), less(own, results["steady"])),
            loss=Mean.corrected(losses, own),
            gain=Mean.corrected(column("results", "advised"), usual, known=own),
            gap=gaps and Mean.corrected(gaps, less(own, results[stronger])),
        )
    return rows


def spread_of(trials):
    return statistics.stdev(trial.results["steady"] for trial in trials)


def pooled(trials_by_game):
    """The mean over the games, each in units of the standard deviation of a hand's result."""
    units, tables = list(map(spread_of, trials_by_game)), list(map(rows_of, trials_by_game))

    def mean(cells):
        if cells[0] is None:
            return None
        scaled = list(zip(cells, units, strict=True))
        return Mean(
            statistics.fmean(cell.value / unit for cell, unit in scaled),
            sum(cell.variance / unit**2 for cell, unit in scaled) / len(scaled) ** 2,
        )

    return {
        name: Row(*map(mean, zip(*(rows[name] for rows in tables), strict=True)))
        for name in STRATEGIES
    }


def print_rows(title, rows):
    for name, row in rows.items():
        cells = ("" if cell is None else str(cell) for cell in row)
        print(f"| {title} | `{name}` | {' | '.join(cells)} |", flush=True)
        title = ""


def check_claims(tables, deals, workers):
    print("| Game | Strategy | Result | Play | Loss | Gain from advice | Loss less the next's |")
    print("|---|---|---|---|---|---|---|")
    found = {}
    with ProcessPoolExecutor(workers) as pool:
        for table in tables:
            trials = pool.map(partial(try_deal, table, deals), range(PLAYED * deals), chunksize=4)
            found[table] = list(trials)
            print_rows(table, rows_of(found[table]))
    print_rows("All, scaled", pooled(list(found.values())))


def time_reviews(deals):
    print("| Game | Median CPU-seconds | Most |\n|---|---|---|")
    for game in CARD_GAMES.values():
        seconds = []
        # The first builds the game's tables, and is not counted.
        for number in range(deals + 1):
            record = play(game, number, load_strategy("novice")(), 3 + number % 2).record()
            started = time.process_time()
            review(record, 0)
            seconds.append(time.process_time() - started)
        print(f"| {game.name} | {statistics.median(seconds[1:]):.2f} | {max(seconds[1:]):.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30, help="to review in each game, at least 10")
    parser.add_argument("--games", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--speed", action="store_true", help="time a review in each game instead")
    args = parser.parse_args()
    if args.speed:
        time_reviews(args.deals)
    else:
        check_claims(args.games, args.deals, args.workers)


if __name__ == "__main__":
    main()
