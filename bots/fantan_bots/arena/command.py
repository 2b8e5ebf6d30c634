"""The arena's command line, and its report."""

import argparse
import json
import sys
import tempfile

import msgspec

from fantan_bots.arena.contest import Contest, Foul
from fantan_bots.arena.progress import ProgressBar
from fantan_bots.arena.tally import Tally
from fantan_bots.arena.workers import run_contest, usable_cores
from fantan_bots.strategies import BUILT_IN, StrategyError
from fantan_protocol.process.command_line import parse_option, positive_integer
from fantan_protocol.rules import GAMES, find_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="+",
        metavar="STRATEGY",
        help=f"one for each seat: {', '.join(BUILT_IN)}, or path/to/file.py:Name",
    )
    parser.add_argument(
        "--game", default="sevens", metavar="G", help=f"{', '.join(GAMES)} (default: sevens)"
    )
    parser.add_argument(
        "--option",
        type=parse_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an option of the game, such as must_play=true; may be repeated",
    )
    parser.add_argument(
        "--deals",
        type=positive_integer,
        default=2000,
        metavar="N",
        help="each is played once for each seat (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", default="1", metavar="X", help="the same seed gives the same result (default: 1)"
    )
    parser.add_argument(
        "--cores", type=positive_integer, metavar="N", help="use at most N (default: all)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON line")


def run(args: argparse.Namespace) -> int:
    """Raises `Refusal` or `StrategyError`, with a line for the user."""
    contest = Contest(tuple(args.strategies), args.game, dict(args.option), args.seed, args.deals)
    game = find_game(contest.game)
    game.check_seats(len(contest.strategies), game.rules(contest.options))
    cores = min(args.cores or sys.maxsize, usable_cores())
    try:
        with ProgressBar(contest.deals, sys.stderr) as bar:
            tally = run_contest(contest, cores, bar.show)
    except Foul as foul:
        # In ASCII, which is the same JSON in whatever encoding the output has.
        line = json.dumps(msgspec.to_builtins(foul.record), separators=(",", ":"))
        print(line, flush=True)
        raise StrategyError(f"{foul}; {_save_for_replay(line)}") from None
    print(_as_json(contest, tally) if args.json else _as_table(contest, tally))
    return 0


def _save_for_replay(line: str) -> str:
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="fantan-arena-", suffix=".jsonl", delete=False
        ) as file:
            print(line, file=file)
    except OSError:
        return "the hand's record is on standard output"
    return f"see the hand with: fantan replay {file.name}"


def _as_json(contest: Contest, tally: Tally) -> str:
    """Without the times, so that one seed always gives the same bytes."""
    players = [
        {"strategy": strategy, **tally.standing(player)._asdict()}
        for player, strategy in enumerate(contest.strategies)
    ]
    return json.dumps({"deals": tally.deals, "players": players})


def _as_table(contest: Contest, tally: Tally) -> str:
    unit = find_game(contest.game).unit
    rows = [["strategy", f"{unit} a hand", "95% +/-", "wins", "ms a decision", "99% within"]]
    for player, strategy in enumerate(contest.strategies):
        standing, times = tally.standing(player), tally.times[player]
        rows.append(
            [
                strategy,
                format(standing.per_hand, "+.2f" if unit == "chips" else ".2f"),
                "-" if standing.ci95 is None else f"{standing.ci95:.2f}",
                f"{standing.win_rate:.1%}",
                f"{times.mean() / 1e6:.3f}",
                f"{times.quantile(0.99) / 1e6:.3f}",
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in rows
    ]
    summary = f"{contest.game}, seed {contest.seed}: {tally.deals:,} deals, {tally.hands:,} hands"
    if tally.cpu_seconds:
        summary += f", {tally.hands / tally.cpu_seconds:,.0f} hands a second a core"
    if unit == "points":
        summary += ". Fewer points are better."
    return "\n".join([*lines, "", summary])
