"""The `fantan` command."""

import argparse
import re
import sys
from pathlib import Path

from fantan_client import check
from fantan_client.text import usage
from fantan_protocol.messages.coach import FIRST_LESSON, GAMES_WITH_LESSONS
from fantan_protocol.messages.replies import Limits
from fantan_protocol.process.command_line import (
    Parser,
    add_password_argument,
    add_tls_arguments,
    parse_address,
)
from fantan_protocol.process.output import run_program
from fantan_protocol.text import tidy

_COMMANDS = ("join", "learn", "replay", "review", "scores", "league", "check")
_LETTERS = {"s": "--no-sound", "m": "--mono", "c": "--colour"}


def main() -> None:
    sys.exit(run_program("fantan", _run))


def _run() -> int:
    args = parse_arguments(sys.argv[1:])
    if args.command == "check":
        return check.run(args)
    # Imported late, so that `check` and `--help` do not wait for the game to load.
    from fantan_client.launch import launch

    return launch(args)


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    unset = dict.fromkeys(("colour", "ascii", "sound", "plain", "name", "password", "tls"))
    return _parser().parse_args(_spell_out_letters(arguments), argparse.Namespace(**unset))


def _spell_out_letters(arguments: list[str]) -> list[str]:
    """The letters count only before a command, and not as an option's value."""
    takes_value = ("--name", "--host", "--port", "--data", "--password-file", "--certificate")
    spelt: list[str] = []
    for place, argument in enumerate(arguments):
        is_value = bool(spelt) and spelt[-1] in takes_value
        if argument in _COMMANDS and not is_value:
            return spelt + arguments[place:]
        if re.fullmatch("[-/]?[smc]+", argument.lower()) and not is_value:
            spelt += [_LETTERS[letter] for letter in argument.lower().lstrip("-/")]
        else:
            spelt.append(argument)
    return spelt


def _parser() -> Parser:
    parser = Parser(
        prog="fantan",
        description=usage.DESCRIPTION,
        epilog=usage.LETTERS,
    )
    _add_look(parser)
    _add_access(parser)
    hosting = parser.add_argument_group(usage.HOSTING)
    hosting.add_argument("--host", help=usage.HOST)
    hosting.add_argument("--port", type=_port, help=usage.PORT)
    hosting.add_argument("--data", metavar="DIR", help=usage.DATA)
    hosting.add_argument("--no-announce", action="store_true", help=usage.NO_ANNOUNCE)
    hosting.add_argument("--no-web", action="store_true", help=usage.NO_WEB)

    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add_command(name: str, help: str) -> argparse.ArgumentParser:
        # With no defaults of its own, a command keeps the options that came before its name.
        return commands.add_parser(
            name, help=help, description=help, argument_default=argparse.SUPPRESS
        )

    join = add_command("join", usage.JOIN)
    join.add_argument("address", nargs="?", type=parse_address, default=None, metavar="HOST[:PORT]")
    _add_look(join)
    _add_access(join)
    learn = add_command("learn", usage.LEARN)
    learn.add_argument("game", nargs="?", choices=GAMES_WITH_LESSONS, default=FIRST_LESSON)
    learn.add_argument("--name", type=_name, help=usage.NAME)
    _add_look(learn)
    replay = add_command("replay", usage.REPLAY)
    replay.add_argument("file", nargs="?", type=Path, default=None, metavar="FILE")
    _add_look(replay)
    review = add_command("review", usage.REVIEW)
    review.add_argument("file", nargs="?", default=None, metavar="FILE", help=usage.REVIEW_FILE)
    review.add_argument("--seat", type=int, default=None, metavar="N", help=usage.REVIEW_SEAT)
    review.add_argument("--json", action="store_true", default=False, help=usage.REVIEW_JSON)
    _add_look(review)
    _add_look(add_command("scores", usage.SCORES))
    league = add_command("league", usage.LEAGUE)
    league.add_argument(
        "address", nargs="?", type=parse_address, default=None, metavar="HOST[:PORT]"
    )
    formats = league.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", default=False, help=usage.JSON)
    formats.add_argument("--csv", action="store_true", default=False, help=usage.CSV)
    add_password_argument(league)
    add_tls_arguments(league)
    check.add_arguments(commands.add_parser("check", help=usage.CHECK))
    return parser


def _add_look(parser: argparse.ArgumentParser) -> None:
    def switch(*flags: str, sets: str, to: bool, help: str) -> None:
        parser.add_argument(*flags, dest=sets, action="store_const", const=to, help=help)

    switch("--plain", sets="plain", to=True, help=usage.PLAIN)
    switch("--mono", sets="colour", to=False, help=usage.MONO)
    switch("--colour", "--color", sets="colour", to=True, help=usage.COLOUR)
    switch("--ascii", sets="ascii", to=True, help=usage.ASCII)
    switch("--unicode", sets="ascii", to=False, help=usage.UNICODE)
    switch("--no-sound", sets="sound", to=False, help=usage.NO_SOUND)


def _add_access(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, help=usage.NAME)
    add_password_argument(parser)
    add_tls_arguments(parser)


def _name(text: str) -> str:
    longest = Limits().name_length
    if not 0 < len(tidy(text)) <= longest:
        raise argparse.ArgumentTypeError(usage.BAD_NAME.format(longest=longest))
    return tidy(text)


def _port(text: str) -> str:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 65536):
        raise argparse.ArgumentTypeError(usage.BAD_PORT.format(text=text))
    return text
