"""`fantan-bot`."""

import os
import sys
from importlib import import_module

from fantan_protocol.process.loading import loading

with loading():
    from fantan_bots import PROGRAM
    from fantan_bots.runner import CannotPlay
    from fantan_bots.strategies import StrategyError
    from fantan_protocol.errors import Refusal
    from fantan_protocol.net.connection import ConnectionLost
    from fantan_protocol.process.command_line import Parser, complain
    from fantan_protocol.process.output import run_program
    from fantan_protocol.text import harmless

# Each command's module, which has `add_arguments` and `run`, and its summary.
_COMMANDS = {
    "play": ("runner.play", "Play at a table on a server, or in a tournament."),
    "par": ("par_command", "Work out a tournament's par from hand records."),
    "arena": ("arena.command", "Measure a table of strategies, with no server."),
    "compare": ("arena.comparison", "Find out whether one strategy is better than another."),
    "contest": ("contest.command", "Rank any number of entrants, whatever their faults."),
    "check": ("contest.check", "Try an entry under a contest's limits, before handing it in."),
    "supply": (
        "runner.server_bots",
        "Be a server's computer players (the server runs this itself).",
    ),
    "coach": ("runner.server_coach", "Review hands for a server (the server runs this itself)."),
}


def main(arguments: list[str] | None = None) -> int:
    # This comes before numpy loads. On a busy machine, more threads make `master` many times
    # slower.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # A bot that left because nobody reads its output would spoil the match for the others.
    return run_program(PROGRAM, lambda: _run(arguments), outlives_reader=True)


def _run(arguments: list[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    with loading():
        parser = _parser(next(iter(arguments), ""))
    args = parser.parse_args(arguments)
    try:
        status: int = args.run(args)
    except (StrategyError, Refusal, ConnectionLost, CannotPlay) as error:
        for traceback in getattr(error, "__notes__", ()):
            print(*map(harmless, traceback.splitlines()), sep="\n", file=sys.stderr)
        complain(PROGRAM, error)
        return 1
    return status


def _parser(first_word: str) -> Parser:
    """If that word is a command, the other commands are not loaded."""
    parser = Parser(prog=PROGRAM, description="Computer players for Fan Tan.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        path, summary = _COMMANDS[name]
        module = import_module(f"fantan_bots.{path}")
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
