"""From the parsed command line to a flow, running on the interface that suits this terminal."""

import argparse
import os
from collections.abc import Awaitable, Callable

from fantan_client.flows.home import home, replay_file
from fantan_client.flows.interface import Interface
from fantan_client.flows.lan import Access, join
from fantan_client.flows.language import tell_once
from fantan_client.flows.solo import high_scores
from fantan_client.look import Look, can_address_cursor
from fantan_client.state.language import adopt_language, advice_to_use_plain_mode, wanted_language
from fantan_client.state.viewer import RecordViewer
from fantan_client.trouble import EXPECTED
from fantan_protocol.process.command_line import TABLE_PASSWORD_VARIABLE, complain, password_from
from fantan_protocol.process.loading import loading

Flow = Callable[[Interface], Awaitable[None]]


def launch(args: argparse.Namespace, look: Look) -> int:
    """Returns the exit status. Only the command and the interface that are wanted are loaded."""
    viewer = None
    try:
        if args.command == "scores":
            for paragraph in high_scores():
                print(look.showable(paragraph.text))
            return 0
        if args.command == "league":
            from fantan_client.league import print_league

            print_league(args, look)
            return 0
        if args.command == "review":
            from fantan_client.review import print_reviews

            return print_reviews(args, look)
        viewer = RecordViewer(args.file) if args.command == "replay" else None
        is_full_screen = not args.plain and can_address_cursor()
        flow = _flow(args, viewer, adopt_language(args.language, look, is_full_screen))
        if not is_full_screen:
            from fantan_client.plain.interface import run_plain

            return run_plain(flow, look)
        # The terminal lays out a plain line itself, and shows it again when the full screen closes.
        if advice := advice_to_use_plain_mode(wanted_language(args.language), look):
            print(look.showable(advice), flush=True)
        with loading():
            from fantan_client.screens.terminal import run_full_screen

        return run_full_screen(flow, look)
    except EXPECTED as problem:
        complain("fantan", look.showable(str(problem)))
        return 1
    finally:
        if viewer:
            viewer.close()


def _flow(args: argparse.Namespace, viewer: RecordViewer | None, why_english: str) -> Flow:
    table_password = os.environ.get(TABLE_PASSWORD_VARIABLE)
    access = Access(password_from(args), table_password, args.tls, args.link)

    async def flow(ui: Interface) -> None:
        tell_once(ui, why_english)
        if args.name:
            ui.preferences.change(name=args.name)
        if args.sound is not None:
            ui.preferences.override(sound=args.sound)
        if viewer:
            await replay_file(ui, viewer)
        elif args.command == "join":
            await join(ui, access, args.address)
        else:
            lesson = args.game if args.command == "learn" else None
            await home(ui, access, _hosting_arguments(args), lesson, args.first_game)

    return flow


def _hosting_arguments(args: argparse.Namespace) -> list[str]:
    given = {"--host": args.host, "--port": args.port, "--data": args.data}
    arguments = [f"{flag}={value}" for flag, value in given.items() if value is not None]
    return arguments + ["--no-announce"] * args.no_announce + ["--no-web"] * args.no_web
