"""The `fantan` command."""

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path

from fantan_protocol.process.loading import loading

with loading():
    from fantan_boards.languages import language_for, own_names
    from fantan_client import check
    from fantan_client.forms.rules import split_link
    from fantan_client.look import Look
    from fantan_client.state.language import adopt_language
    from fantan_client.storage.preferences import Preferences
    from fantan_protocol.language import ENGLISH
    from fantan_protocol.messages.coach import FIRST_LESSON, GAMES_WITH_LESSONS
    from fantan_protocol.messages.replies import Limits
    from fantan_protocol.process.command_line import (
        Parser,
        add_password_argument,
        add_tls_arguments,
        parse_address,
    )
    from fantan_protocol.process.locales import as_tag
    from fantan_protocol.process.output import run_program
    from fantan_protocol.text import tidy
    from fantan_rules import GAMES

_COMMANDS = ("join", "learn", "replay", "review", "scores", "league", "check")
_LETTERS = {"s": "--no-sound", "m": "--mono", "c": "--colour"}
_RECORDS = "hand records, or a folder of them; - for standard input"

AddArguments = Callable[[argparse.ArgumentParser], None]


def main() -> None:
    sys.exit(run_program("fantan", _run))


def _run() -> int:
    args = parse_arguments(sys.argv[1:])
    look = Look.detect(args.colour, args.ascii)
    # JSON and CSV are read by programs, so they are the same in every language.
    if args.json or args.csv:
        args.language = ENGLISH.tag
    # The interface warns of a damaged file when it reads it again.
    args.language = args.language or Preferences(warn=lambda _: None).now.language
    adopt_language(args.language, look, is_full_screen=False)
    if args.command == "check":
        return check.run(args)
    # Imported late, so that `check` and `--help` do not wait for the game to load.
    with loading():
        from fantan_client.launch import launch

    return launch(args, look)


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    unset = argparse.Namespace(seat=None, json=False, csv=False, link="", season=None)
    parser = _parser()
    args = parser.parse_args(_spell_out_letters(arguments), unset)
    if args.first_game and args.command:
        parser.error(f"--game starts a game against the computer, so leave out {args.command}")
    return args


def _spell_out_letters(arguments: list[str]) -> list[str]:
    """Turn the start-up letters into flags, except after a command or as an option's value."""
    takes_value = (
        "--name",
        "--host",
        "--port",
        "--data",
        "--password-file",
        "--certificate",
        "--key",
        "--game",
        "--language",
    )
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
        description="Fan Tan: play against the computer, or with friends on your network.",
        epilog="The start-up letters of the 1990 game work too, in any order and case: s for "
        "sound off, m for mono, c for colour, as in `fantan ms`.",
    )
    parser.add_argument(
        "--game",
        dest="first_game",
        type=str.lower,
        choices=GAMES,
        metavar="GAME",
        help=f"go straight to a game against the computer: {', '.join(GAMES)}",
    )
    _add_look(parser)
    _add_name(parser)
    _add_access(parser)
    hosting = parser.add_argument_group("when you host from the menu")
    hosting.add_argument("--host", help="the interface to listen on (default: all)")
    hosting.add_argument("--port", type=_port, help="the port to listen on; 0 picks a free one")
    hosting.add_argument("--data", metavar="DIR", help="the server's data folder")
    hosting.add_argument("--no-announce", action="store_true", help="do not announce it on the LAN")
    hosting.add_argument("--no-web", action="store_true", help="serve no page for browsers")
    _add_commands(parser)
    return parser


def _add_commands(parser: Parser) -> None:
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, help: str, *shared: AddArguments) -> argparse.ArgumentParser:
        # With no defaults of its own, a command keeps the options that came before its name.
        own = commands.add_parser(
            name, help=help, description=help, argument_default=argparse.SUPPRESS
        )
        for add_arguments in shared:
            add_arguments(own)
        return own

    help = "enter a server's lobby, or open a link that was shared; with no address, search the LAN"
    command("join", help, _add_address, _add_look, _add_name, _add_access)

    help = "a short guided hand; by default, of Sevens"
    add = command("learn", help, _add_name, _add_look).add_argument
    add("game", nargs="?", choices=GAMES_WITH_LESSONS, default=FIRST_LESSON)

    help = "step through played hands; by default, your last match"
    add = command("replay", help, _add_look).add_argument
    add("file", nargs="?", type=Path, default=None, metavar="FILE")

    help = "judge one seat's choices; by default, yours in your last match"
    add = command("review", help, _add_look).add_argument
    add("file", nargs="?", default=None, metavar="FILE", help=_RECORDS)
    add("--seat", type=int, metavar="N", help="from 0 (default: the seat with your name, or 0)")
    add("--json", action="store_true", help="print the figures, one line for each record")

    command("scores", "print the high scores", _add_look)

    help = "print a server's ratings; with no address, search the LAN"
    league = command("league", help, _add_address, _add_access, _add_language)
    league.add_argument("--season", type=int, metavar="N", help="from 1 (default: the present one)")
    formats = league.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="as one JSON object")
    formats.add_argument("--csv", action="store_true", help="as CSV, for a spreadsheet")

    add = command("check", "run hand records through the rules", _add_language).add_argument
    add("file", metavar="FILE", help=_RECORDS)
    add("--json", action="store_true", help="print each record's computed result, one line each")


def _add_look(parser: argparse.ArgumentParser) -> None:
    def switch(*flags: str, sets: str, to: bool, help: str) -> None:
        parser.add_argument(*flags, dest=sets, action="store_const", const=to, help=help)

    switch("--plain", sets="plain", to=True, help="line by line, for screen readers")
    switch("--mono", sets="colour", to=False, help="no colour (also: NO_COLOR=1)")
    switch("--colour", "--color", sets="colour", to=True, help="colour, despite NO_COLOR")
    switch("--ascii", sets="ascii", to=True, help="letters in place of suit signs and lines")
    switch("--unicode", sets="ascii", to=False, help="suit signs, whatever the locale says")
    switch("--no-sound", sets="sound", to=False, help="do not ring the bell")
    _add_language(parser)


def _add_language(parser: argparse.ArgumentParser) -> None:
    help = "for this run, as fi or zh-TW (default: the one chosen in the menu, or the locale's)"
    parser.add_argument("--language", type=_language, metavar="TAG", help=help)


def _add_address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address", nargs="?", action=_AddressOrLink, default=None, metavar="HOST[:PORT]|URL"
    )


class _AddressOrLink(argparse.Action):
    """A link to rules or to a tournament gives its query as `link`."""

    def __call__(
        self, parser: object, args: argparse.Namespace, text: object, flag: object = None
    ) -> None:
        address, args.link = split_link(str(text or ""))
        try:
            args.address = parse_address(address) if address else None
        except argparse.ArgumentTypeError as error:
            raise argparse.ArgumentError(self, str(error)) from None


def _add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, help="your name; it is remembered")


def _add_access(parser: argparse.ArgumentParser) -> None:
    add_password_argument(parser)
    add_tls_arguments(parser)


def _name(text: str) -> str:
    longest = Limits().name_length
    if not 0 < len(tidy(text)) <= longest:
        raise argparse.ArgumentTypeError(f"a name has 1 to {longest} characters")
    return tidy(text)


def _language(text: str) -> str:
    language = language_for(tag := as_tag(text))
    if language is ENGLISH and tag.lower().partition("-")[0] != ENGLISH.tag:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(own_names())}")
    return language.tag


def _port(text: str) -> str:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return text
