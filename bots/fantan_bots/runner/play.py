"""`fantan-bot play`: headless bots sit at a table and play one match."""

import argparse
import json
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import trio

from fantan_bots.runner.bot import Bot
from fantan_bots.strategies import BUILT_IN, Strategy, StrategyError, load_strategy
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import MatchEnded
from fantan_protocol.messages.replies import Left, Limits, Welcome
from fantan_protocol.messages.requests import Create, Leave, Rematch, Sit, Start, Watch
from fantan_protocol.messages.table import Snapshot, TableChanged, TableInfo
from fantan_protocol.net.connection import ConnectionLost
from fantan_protocol.net.session import Dropped, Ended, Login, Session, Update
from fantan_protocol.process.command_line import (
    INTERRUPTED,
    TABLE_PASSWORD_VARIABLE,
    add_password_argument,
    add_tls_arguments,
    complain,
    parse_address,
    parse_option,
    password_from,
    positive_integer,
)
from fantan_protocol.rules import GAMES, find_game
from fantan_protocol.text import harmless, shortened

_USUAL_SEATS = 4
_LEAVING_SECONDS = 2.0


class CannotPlay(Exception):
    """The text says why, for people."""


@dataclass(frozen=True)
class PlaySettings:
    """`table` is how to create the table if there is none; `game` is what it must play, if set."""

    login: Login
    table: Create
    game: str | None
    count: int
    strategy: Callable[[], Strategy]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", type=parse_address, metavar="HOST:PORT", help="the server")
    add("--table", required=True, metavar="NAME", help="the table; it is created if need be")
    add("--game", metavar="G", help=f"for a new table: {', '.join(GAMES)} (default: sevens)")
    add("--seats", type=positive_integer, metavar="N", help="for a new table (default: 4, or K)")
    add("--hands", type=positive_integer, metavar="N", help="for a new table: hands, or rounds")
    add(
        "--option",
        type=parse_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="for a new table: any other option (repeatable)",
    )
    add("--count", type=positive_integer, default=1, metavar="K", help="bots to seat (default: 1)")
    add(
        "--strategy",
        default="steady",
        metavar="S",
        help=f"{', '.join(BUILT_IN)}, or path/to/file.py:Name (default: steady)",
    )
    add("--name", help="the bots' name (default: the strategy's)")
    add("--json", action="store_true", help="print the final standings as one line of JSON")
    add(
        "--patience",
        type=positive_integer,
        default=300,
        metavar="SECONDS",
        help="how long to keep reconnecting after a drop (default: 300)",
    )
    add_password_argument(parser)
    add_tls_arguments(parser)
    parser.epilog = f"A table's password is taken from ${TABLE_PASSWORD_VARIABLE}."


def run(args: argparse.Namespace) -> int:
    settings = _settings_from(args)
    finished = trio.run(_until_stopped, settings)
    if finished is None:
        return INTERRUPTED
    _print_standings(*finished, as_json=args.json)
    return 0


def _settings_from(args: argparse.Namespace) -> PlaySettings:
    options = {"pace_ms": 0, "auto_start": True} | dict(args.option)
    if args.hands:
        options["hands"] = args.hands
    seats = args.seats or max(args.count, _USUAL_SEATS)
    if args.count > seats:
        raise CannotPlay(f"--count {args.count} is more than --seats {seats}")
    game = find_game(args.game or "sevens").name
    table = Create(args.table, game, seats, options, os.environ.get(TABLE_PASSWORD_VARIABLE))
    name = args.name or shortened(args.strategy.rpartition(":")[2], Limits().name_length)
    login = Login(args.address, name, password_from(args), tls=args.tls, patience=args.patience)
    return PlaySettings(login, table, args.game, args.count, load_strategy(args.strategy))


async def _until_stopped(settings: PlaySettings) -> tuple[str, MatchEnded] | None:
    team = Team(settings)

    async def stop_on_signal() -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            async for _ in signals:
                team.stop()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(stop_on_signal)
        await team.play()
        nursery.cancel_scope.cancel()
    if team.failure:
        raise team.failure
    return None if team.ending is None else (team.game, team.ending)


class Team:
    """The bots of one command. After `play`, there is an `ending` or a `failure`, or neither."""

    def __init__(self, settings: PlaySettings, say: Callable[[str], None] | None = None) -> None:
        self._settings = settings
        self._say = say or (lambda text: complain("fantan-bot", text))
        self._bots: list[Bot] = []
        self._earlier_match: str | None = None
        self._playing = trio.CancelScope()
        self.game = settings.table.game
        self.ending: MatchEnded | None = None
        self.failure: Exception | None = None

    def stop(self, failure: Exception | None = None) -> None:
        if not self._playing.cancel_called:
            self.failure = failure
            self._playing.cancel()

    async def play(self) -> None:
        async with trio.open_nursery() as nursery:
            with self._playing:
                try:
                    await self._sit_down(nursery)
                except (Refusal, ConnectionLost, CannotPlay, StrategyError) as error:
                    self.stop(error)
                await trio.sleep_forever()
            with trio.move_on_after(_LEAVING_SECONDS):
                for bot in self._bots:
                    with suppress(Refusal, ConnectionLost):
                        await bot.session.request(Leave())
            nursery.cancel_scope.cancel()

    async def _sit_down(self, nursery: trio.Nursery) -> None:
        settings = self._settings
        for number in range(settings.count):
            bot = Bot(settings.strategy(), partial(self._hear, number))
            await bot.connect(settings.login)
            self._bots.append(bot)
            nursery.start_soon(bot.session.run)
            nursery.start_soon(self._think, bot)
        table = await self._find_table(self._bots[0].session)
        self._check(table)
        self.game = table.game
        self._earlier_match = table.match
        for bot in self._bots:
            await bot.session.request(Sit(table.name, password=settings.table.password))
        if free := table.seats.count(None) - settings.count:
            self._say(f"seated at {table.name!r}; waiting for {free} more")

    async def _find_table(self, session: Session) -> TableInfo:
        create = self._settings.table
        while session.table is None:
            try:
                await session.request(Watch(create.table or "", create.password))
            except Refusal as refusal:
                if refusal.code != Code.UNKNOWN_TABLE:
                    raise
                try:
                    await session.request(create)
                except Refusal as refusal:
                    # Another command has just made it.
                    if refusal.code != Code.TABLE_EXISTS:
                        raise
        return session.table.table

    def _check(self, table: TableInfo) -> None:
        if self._settings.game not in (None, table.game):
            raise CannotPlay(f"table {table.name!r} plays {table.game}: name another --table")
        if (free := table.seats.count(None)) < self._settings.count:
            raise CannotPlay(
                f"table {table.name!r} has {free} free seats, and we need {self._settings.count}: "
                "name another --table"
            )

    async def _think(self, bot: Bot) -> None:
        try:
            await bot.answer_prompts()
        except StrategyError as error:
            self.stop(error)

    def _hear(self, number: int, update: Update) -> None:
        if self._playing.cancel_called:
            return
        session = self._bots[number].session
        match update:
            case Dropped() if number == 0:
                self._say(f"{update.why}; reconnecting")
            case Welcome(table=None):
                self.stop(CannotPlay("reconnected, but the seat is gone"))
            case Welcome() if number == 0:
                self._say("reconnected")
            case Ended():
                self.stop(CannotPlay(update.why))
            case Left():
                self.stop(CannotPlay(update.message))
            case Snapshot() | TableChanged() | MatchEnded() if session.table:
                self._follow(session, session.table)

    def _follow(self, session: Session, snapshot: Snapshot) -> None:
        table, view = snapshot.table, snapshot.view
        if snapshot.seat is None:
            return
        if table.match != self._earlier_match:
            if view and view.match_ended:
                self.ending = view.match_ended
                self._warn_of_stand_ins(self.ending)
                self.stop()
        elif table.host and table.host.player == session.welcome.player and all(table.seats):
            # The table's host has left us in charge of it.
            if table.state == "finished":
                session.send(Rematch())
            elif table.state == "waiting" and not table.options.get("auto_start"):
                session.send(Start())

    def _warn_of_stand_ins(self, ending: MatchEnded) -> None:
        ours = {bot.session.table.seat for bot in self._bots if bot.session.table}
        for seat, moves in enumerate(_stand_in_moves(ending)):
            if moves and seat in ours:
                self._say(
                    f"{_by_a_stand_in(moves)} for {ending.names[seat]}, "
                    "so its result is not the strategy's alone"
                )


def _stand_in_moves(ending: MatchEnded) -> list[int]:
    """By seat. A server of release 1.0 does not count them."""
    return ending.stand_in_moves or [0] * len(ending.names)


def _by_a_stand_in(moves: int) -> str:
    return f"a stand-in made {moves} move{'s' * (moves != 1)}"


def _print_standings(game: str, ending: MatchEnded, as_json: bool) -> None:
    unit = find_game(game).unit
    by_seat = list(zip(ending.names, ending.totals, _stand_in_moves(ending), strict=True))
    if as_json:
        players = [
            {"name": name, unit: total, "stand_in_moves": moves} for name, total, moves in by_seat
        ]
        print(json.dumps({"hands": ending.hands, "players": players}))
        return
    lines = [f"{game}: {ending.hands} played"]
    best_first = sorted(enumerate(by_seat), key=lambda row: row[1][1], reverse=unit == "chips")
    for seat, (name, total, moves) in best_first:
        marks = " (wins)" * (seat in ending.winners) + f" ({_by_a_stand_in(moves)})" * (moves > 0)
        lines.append(f"{total:>7} {unit}  {harmless(name)}{marks}")
    print("\n".join(lines))
