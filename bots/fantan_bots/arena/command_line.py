"""What the commands with no server share: options, progress, records and tables."""

import argparse
import json
import math
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from fantan_bots import PROGRAM
from fantan_bots.arena.referee import Foul
from fantan_bots.arena.rounds import PlayedRound, play_rounds
from fantan_bots.arena.schedule import Round
from fantan_bots.arena.terms import Terms
from fantan_bots.arena.workers import usable_cores
from fantan_bots.processes.confinement import NoSandbox, confining, files_of, policy_from
from fantan_bots.processes.specs import check_spec
from fantan_bots.record_file import add_records_argument, append_records, prepare_records
from fantan_protocol.process.command_line import add_option_argument, complain, positive_integer
from fantan_protocol.text import harmless
from fantan_rules import GAMES, find_game
from fantan_rules.table_options import RATED, TableOptions

USUAL_SEATS = 4


def add_shared_arguments(
    parser: argparse.ArgumentParser, *, deals: str, seed: str, move_seconds: str
) -> None:
    """The keywords are help texts. Each command sets its own defaults for those three options."""
    add = parser.add_argument
    add("--game", default="sevens", metavar="G", help=f"{', '.join(GAMES)} (default: sevens)")
    add_option_argument(parser, "an option of the game, such as must_play=true; may be repeated")
    add("--deals", type=positive_integer, metavar="N", help=f"{deals} (default: %(default)s)")
    add("--seed", metavar="X", help=f"the same seed gives the same result (default: {seed})")
    add(
        "--move-seconds",
        type=not_negative,
        metavar="S",
        help=f"the time for a move of a file or a program; 0 is no limit (default: {move_seconds})",
    )
    add("--cores", type=positive_integer, metavar="N", help="use at most N (default: all)")
    add_records_argument(parser)
    add("--json", action="store_true", help="print the result as one JSON line")


def add_seats_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seats",
        type=positive_integer,
        default=USUAL_SEATS,
        metavar="N",
        help="at each table (default: %(default)s)",
    )


def not_negative(text: str) -> float:
    try:
        if 0 <= (number := float(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0, such as 0.5")


def cores_from(args: argparse.Namespace) -> int:
    return min(args.cores or sys.maxsize, usable_cores())


def terms_from(
    args: argparse.Namespace, strategies: Sequence[str], seats: int, fault_limit: int | None = None
) -> Terms:
    """Raises `Refusal` or `StrategyError`, with a line for the user."""
    game, options = find_game(args.game), dict(args.option)
    game.check_seats(seats, game.rules(options))
    for spec in strategies:
        check_spec(spec)
    for name in options:
        if name in TableOptions.__struct_fields__ and name != RATED.name:
            advice = "; use --move-seconds" if name == "turn_seconds" else ""
            complain(PROGRAM, f"the option {name} is for real tables, and is ignored{advice}")
    prepare_records(args.records)
    return Terms(
        tuple(strategies),
        args.game,
        options,
        args.seed,
        args.move_seconds,
        fault_limit,
        keeps_records=bool(args.records),
        attended=fault_limit is None and cores_from(args) == 1,
    )


@contextmanager
def confined(
    args: argparse.Namespace, terms: Terms, own_paths: Mapping[str, Sequence[str]] | None = None
) -> Iterator[Terms]:
    """With the sandbox, if it was asked for. Raises `StrategyError`.

    A strategy can read its `own_paths`, or if none are given, the files that it names.
    """
    paths: Mapping[str, Sequence[str | Path]]
    paths = own_paths or {spec: files_of(spec) for spec in terms.strategies}
    entries = {spec: [Path(path) for path in own] for spec, own in paths.items()}
    try:
        with confining(policy_from(args), entries) as confinements:
            yield replace(terms, confinements=confinements)
    except NoSandbox as error:
        raise NoSandbox(f"{error}; or, if you trust every bot, {args.without_sandbox}") from None


@contextmanager
def playing(
    args: argparse.Namespace,
    terms: Terms,
    rounds: Iterable[Round],
    hands: int,
    at_fault: Iterable[int] = (),
) -> Iterator[Iterator[PlayedRound]]:
    """Play the rounds under a progress bar. Raises `StrategyError`.

    If a strategy fails, the record of its hand goes to standard output and to a file.
    """
    from tqdm import tqdm  # Imported late, so that a server's bot processes start without it.

    def recorded(rounds: Iterator[PlayedRound]) -> Iterator[PlayedRound]:
        for played in rounds:
            append_records(args.records, played.records())
            yield played

    try:
        with (
            # The bar is drawn only on a terminal, and is cleared at the end.
            tqdm(total=hands, unit=" hands", disable=None, leave=False, dynamic_ncols=True) as bar,
            closing(play_rounds(terms, rounds, cores_from(args), bar.update, at_fault)) as played,
        ):
            yield recorded(played)
    except Foul as foul:
        # In ASCII, which is the same JSON in whatever encoding the output has.
        line = json.dumps(msgspec.to_builtins(foul.record), separators=(",", ":"))
        print(line, flush=True)
        append_records(args.records, line.encode() + b"\n")
        foul.message += f"; {_save_for_replay(line)}"
        raise


def say(line: str) -> None:
    """Write a line of progress that stays, above the bar."""
    from tqdm import tqdm

    tqdm.write(harmless(line), sys.stderr)


def _save_for_replay(line: str) -> str:
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="fantan-arena-", suffix=".jsonl", delete=False
        ) as file:
            print(line, file=file)
    except OSError:
        return "the hand's record is on standard output"
    return f"see the hand with: fantan replay {file.name}"


def per_hand_text(per_hand: float, unit: str) -> str:
    return format(per_hand, "+.2f" if unit == "chips" else ".2f")


def in_columns(rows: list[list[str]], text_columns: Sequence[int] = (0,)) -> list[str]:
    """Text is set to the left, and figures to the right."""
    from wcwidth import ljust, rjust, wcswidth

    rows = [list(map(harmless, row)) for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            ljust(cell, width) if column in text_columns else rjust(cell, width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
