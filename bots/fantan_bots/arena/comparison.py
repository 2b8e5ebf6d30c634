"""`fantan-bot compare A B`: each plays the same cards against the same others, until one leads."""

import argparse
import json
from collections.abc import Iterable, Iterator

from fantan_bots.arena import command_line
from fantan_bots.arena.players import STUCK_SECONDS
from fantan_bots.arena.rounds import PlayedRound
from fantan_bots.arena.schedule import comparison_rounds
from fantan_bots.arena.sequential import SequentialTest, Verdict
from fantan_bots.arena.stopping import stopping_as_on_ctrl_c
from fantan_bots.processes.confinement import add_sandbox_arguments
from fantan_bots.processes.specs import FORMS
from fantan_protocol.text import harmless
from fantan_rules import find_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help=f"the strategy to beat: {FORMS}")
    add("b", metavar="B", help="the challenger")
    add("--against", default="steady", metavar="S", help="in the other seats (default: steady)")
    add(
        "--margin",
        type=command_line.not_negative,
        default=0.1,
        metavar="X",
        help="stop too once they are known to be within X a hand (default: %(default)s)",
    )
    command_line.add_seats_argument(parser)
    command_line.add_shared_arguments(
        parser, deals="give up after N", seed="1", move_seconds=f"{STUCK_SECONDS:g}"
    )
    add_sandbox_arguments(parser, by_default=False)
    parser.set_defaults(deals=40_000, seed="1")


@stopping_as_on_ctrl_c()
def run(args: argparse.Namespace) -> int:
    """Raises `Refusal` or `StrategyError`, with a line for the user."""
    terms = command_line.terms_from(args, (args.a, args.b, args.against), args.seats)
    game = find_game(terms.game)
    sign = 1 if game.scoring.most_wins else -1
    bound = game.widest_gap(game.rules(terms.options), args.seats)
    test, verdict = SequentialTest(args.margin, bound), Verdict.UNDECIDED
    rounds = comparison_rounds(args.seats, args.deals)
    with (
        command_line.confined(args, terms) as terms,
        command_line.playing(args, terms, rounds, 2 * args.seats * args.deals) as played,
    ):
        for difference in _differences(played, args.seats):
            if (verdict := test.add(sign * difference)) != Verdict.UNDECIDED:
                break
    if args.json:
        figures = {"deals": test.count, "lead": test.mean, "interval": test.interval()}
        print(json.dumps({"verdict": verdict, **figures}))
    else:
        print(_in_words(args, verdict, test))
    return 0


def _differences(rounds: Iterable[PlayedRound], seats: int) -> Iterator[float]:
    """By deal: B's mean result less A's."""
    for played in rounds:
        for deal in zip(*(outcome.changes for outcome in played.outcomes), strict=True):
            results = [changes[place % seats] for place, changes in enumerate(deal)]
            yield (sum(results[seats:]) - sum(results[:seats])) / seats


def _in_words(args: argparse.Namespace, verdict: Verdict, test: SequentialTest) -> str:
    a, b, unit = args.a, args.b, find_game(args.game).unit
    headline = {
        Verdict.BETTER: f"{b} is better than {a}.",
        Verdict.WORSE: f"{b} is worse than {a}.",
        Verdict.EVEN: f"{b} is within {args.margin:g} {unit} a hand of {a}.",
        Verdict.UNDECIDED: f"Undecided whether {b} is better than {a}: allow more --deals.",
    }[verdict]
    interval = test.interval()
    within = " (95% interval {:+.2f} to {:+.2f})".format(*interval) if interval else ""
    figures = (
        f"Its lead is {test.mean:+.2f} {unit} a hand{within}, after {test.count:,} deals "
        f"of {args.game} against {args.against}, seed {args.seed}."
    )
    return f"{harmless(headline)}\n{harmless(figures)}"
