"""Whether the coach is right: `python -m tests.benchmarks.coach`

Each strategy plays the same deals of sevens against three `steady`, and each hand is reviewed.
Wherever the coach would have moved otherwise, the hand is played on from both moves with the real
cards, against the real opponents, and with `expert` in the seat. The difference is what the advice
gained.
"""

import argparse
import math
import random
import statistics
import time
from collections import defaultdict

from fantan_bots.coach.judging import judge_hand
from fantan_bots.strategies import as_move, load_strategy
from fantan_bots.strategies.levels import at_level
from fantan_protocol.cards import DECK
from fantan_protocol.records.playback import play_back
from fantan_protocol.rules import GAMES, Deal, Sight, parse_move, seen_by, view_after

STRATEGIES = ("random", "novice", "steady", "expert")
SEATS = 4


def play(game, options, deal, players, first_moves=()):
    """The finished hand. Seat 0 is the one that is tested."""
    hand = game.start(game.rules(options), deal)
    views = [view_after(game.name, options, Sight(seat), hand.opening) for seat in range(SEATS)]
    given = iter(first_moves)
    while not hand.ending:
        seat, move = hand.turn, next(given, None)
        move = (
            parse_move(move)
            if move
            else as_move(players[seat].choose(hand.prompt(seat), views[seat]))
        )
        for happening in hand.play(seat, move):
            for view in views:
                view.apply(seen_by(happening, Sight(view.seat)))
    return hand


def result(hand):
    return hand.ending.change[0] * (-1 if hand.scoring.unit == "points" else 1)


def deal_of(game, number):
    totals = [game.scoring.starting_total(game.rules({}))] * SEATS
    deck = random.Random(number).sample(DECK, len(DECK))
    return Deal(number % SEATS, totals, 0, game.deal_out(deck, number % SEATS, totals))


def interval(values):
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.2f} ± {error:.2f}"


def measure(name, game, options, hands, arena_hands):
    """By column, a value for each hand."""
    others, columns = [load_strategy("steady")()] * (SEATS - 1), defaultdict(list)
    player, heir = load_strategy(name)(), at_level(7)
    for number in range(arena_hands):
        random.seed(number)
        deal = deal_of(game, number)
        hand = play(game, options, deal, [player, *others])
        columns["result"].append(result(hand))
        if number >= hands:
            continue
        record, started = hand.record(), time.process_time()
        turns = list(judge_hand(record, play_back(record), 0))
        columns["seconds"].append(time.process_time() - started)
        gain = 0
        for turn in (turn for turn in turns if turn.loss):
            for move, sign in ((turn.best, 1), (turn.played, -1)):
                moves = [*record.moves[: turn.index], move]
                gain += sign * result(play(game, options, deal, [heir, *others], moves))
        columns["loss"].append(sum(turn.loss for turn in turns))
        columns["gain"].append(gain)
        columns["mistakes"].append(sum(turn.is_mistake for turn in turns))
    return columns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200, help="reviewed, for each strategy")
    parser.add_argument("--arena-hands", type=int, default=4000, help="played, for its result")
    parser.add_argument("--game", default="sevens")
    args = parser.parse_args()
    game = GAMES[args.game]
    options = game.options_in_force({"stalling": False} if game.scoring.has_pool else {})
    print("| Strategy | Result | Loss that the coach claims | Gain from its advice | Mistakes |")
    print("|---|---|---|---|---|")
    seconds = []
    for name in STRATEGIES:
        columns = measure(name, game, options, args.hands, max(args.hands, args.arena_hands))
        cells = (interval(columns[column]) for column in ("result", "loss", "gain", "mistakes"))
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
        seconds += columns["seconds"]
    print(f"CPU seconds a review: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
