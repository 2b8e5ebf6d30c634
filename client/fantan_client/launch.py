"""From the parsed command line to a flow, running on the interface that suits this terminal."""

import argparse
import os
from collections.abc import Awaitable, Callable

from fantan_client.flows.home import home, show_replay
from fantan_client.flows.interface import Interface
from fantan_client.flows.shared import Access, join
from fantan_client.look import Look
from fantan_client.model.replay import Replay
from fantan_client.model.results import score_page
from fantan_client.plain.interface import run_plain
from fantan_client.storage.scores import read_scores
from fantan_client.trouble import EXPECTED
from fantan_protocol.process.command_line import TABLE_PASSWORD_VARIABLE, complain, password_from

Flow = Callable[[Interface], Awaitable[None]]


def launch(args: argparse.Namespace) -> int:
    """Returns the exit status."""
    look = Look.detect(args.colour, args.ascii)
    try:
        if args.command == "scores":
            for paragraph in score_page(read_scores()):
                print(look.showable(paragraph.text))
            return 0
        flow = _flow(args)
        if args.plain or not _can_address_cursor():
            return run_plain(flow, look)
        # Imported late: plain mode has no use for the toolkit, which is slow to load.
        from fantan_client.screens.terminal import run_full_screen

        return run_full_screen(flow, look)
    except EXPECTED as problem:
        complain("fantan", look.showable(str(problem)))
        return 1


def _flow(args: argparse.Namespace) -> Flow:
    access = Access(password_from(args), os.environ.get(TABLE_PASSWORD_VARIABLE), args.tls)
    replay = Replay(args.file) if args.command == "replay" else None

    async def flow(ui: Interface) -> None:
        if args.name:
            ui.preferences.change(name=args.name)
        if args.sound is not None:
            ui.preferences.override(sound=args.sound)
        if replay:
            await show_replay(ui, replay)
        elif args.command == "join":
            await join(ui, access, args.address)
        else:
            await home(ui, access, _hosting_arguments(args))

    return flow


def _hosting_arguments(args: argparse.Namespace) -> list[str]:
    given = {"--host": args.host, "--port": args.port, "--data": args.data}
    arguments = [f"{flag}={value}" for flag, value in given.items() if value is not None]
    return arguments + ["--no-announce"] * args.no_announce


def _can_address_cursor() -> bool:
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return os.isatty(0) and os.isatty(1) and not is_dumb
