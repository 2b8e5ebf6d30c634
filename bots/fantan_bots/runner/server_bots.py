"""`fantan-bot supply`: the child process that is a server's computer players.

It names its strategies, connects a player for each summons, and answers the server's questions for
stand-ins and hints. It ends with its standard input or its connection; the server starts another.
"""

import argparse
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import trio

from fantan_bots.runner.bot import Bot
from fantan_bots.runner.thinking import think
from fantan_bots.strategies import (
    BUILT_IN,
    BY_LEVEL,
    RATINGS,
    STRONGEST,
    Strategy,
    StrategyError,
    load_strategy,
)
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.base import Message
from fantan_protocol.messages.codec import Vocabulary
from fantan_protocol.messages.replies import Error, Pong
from fantan_protocol.messages.requests import Ping
from fantan_protocol.messages.server_bots import SECRET_VARIABLE, Answer, Consult, Offer, Summon
from fantan_protocol.net.address import Address
from fantan_protocol.net.connection import Connection, ConnectionLost, dial
from fantan_protocol.net.session import Dial, Login
from fantan_protocol.process.command_line import parse_address
from fantan_protocol.process.lifeline import wait_for_parent_exit
from fantan_protocol.rules import Wager

log = logging.getLogger(__name__)

Order = Summon | Consult | Ping | Error
_ORDERS: Vocabulary[Order] = Vocabulary(Order)
_PATIENCE_SECONDS = 60
_RETRY_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", type=parse_address, help="the server's private port")


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(asctime)s bots: %(message)s")
    bots = ServerBots(args.address, os.environ.get(SECRET_VARIABLE, ""))
    trio.run(_while_parent_lives, bots)
    if bots.failure:
        raise bots.failure
    return 0


async def _while_parent_lives(bots: "ServerBots") -> None:
    async def watch_parent() -> None:
        await wait_for_parent_exit()
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(watch_parent)
        await bots.run()
        nursery.cancel_scope.cancel()


@cache
def _maker(name: str) -> Callable[[], Strategy]:
    """Only built-in names are looked up: nothing from the wire is ever taken for a path."""
    return load_strategy(name if name in BUILT_IN else STRONGEST)


def adviser_for(consult: Consult) -> str:
    """A stand-in plays at the table's level, up to `steady`, which never pays to pass."""
    if consult.for_stand_in:
        at_level = BY_LEVEL[consult.view.options["level"] - 1]
        return min(at_level, "steady", key=BUILT_IN.index)
    # To win a bank match the strongest may stake everything, which is poor advice.
    return "steady" if consult.prompt.betting else STRONGEST


class ServerBots:
    def __init__(self, address: Address, secret: str, dial: Dial = dial) -> None:
        self._address = address
        self._secret = secret
        self._dial = dial
        self._sending = trio.StrictFIFOLock()
        self.failure: Exception | None = None

    async def run(self) -> None:
        try:
            connection = Connection(await self._dial(self._address, None), _ORDERS)
        except ConnectionLost as error:
            self.failure = error
            return
        try:
            async with trio.open_nursery() as nursery:
                with suppress(ConnectionLost):
                    await self._take_orders(connection, nursery)
                nursery.cancel_scope.cancel()
        finally:
            await connection.aclose()

    async def _take_orders(self, connection: Connection[Order], nursery: trio.Nursery) -> None:
        await connection.send(Offer(self._secret, list(BUILT_IN), list(BY_LEVEL), RATINGS))
        while True:
            match await connection.receive():
                case Summon() as summon:
                    nursery.start_soon(self._play_seat, summon)
                case Consult() as consult:
                    nursery.start_soon(self._advise, connection, consult)
                case Ping():
                    nursery.start_soon(self._send, connection, Pong())
                case Error() as error:
                    self.failure = Refusal(error.code, error.message)
                    return

    async def _strategy(self, name: str) -> Strategy:
        # Loading the strongest imports numpy, which takes too long for the event loop.
        return (await trio.to_thread.run_sync(_maker, name))()

    async def _play_seat(self, summon: Summon) -> None:
        bot = Bot(await self._strategy(summon.strategy), on_update=lambda update: None)
        login = Login(
            self._address,
            summon.name,
            token=summon.token,
            patience=_PATIENCE_SECONDS,
            dial=self._dial,
        )
        while True:
            try:
                await bot.connect(login)
                break
            except Refusal:
                # The seat was cleared before we got there.
                return
            except ConnectionLost:
                await trio.sleep(_RETRY_SECONDS)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_answering, bot)
            await bot.session.run()
            nursery.cancel_scope.cancel()

    async def _keep_answering(self, bot: Bot) -> None:
        while True:
            try:
                await bot.answer_prompts()
            except StrategyError:
                log.exception("the server will make this move itself")

    async def _advise(self, connection: Connection[Order], consult: Consult) -> None:
        answer = Answer(consult.question, None)
        try:
            move = await think(
                await self._strategy(adviser_for(consult)), consult.prompt, consult.view
            )
        except StrategyError:
            log.exception("the server gets no advice")
        else:
            if isinstance(move, Wager):
                answer.move, answer.bets = consult.prompt.moves[0], list(move.bets)
            else:
                answer.move = str(move)
        await self._send(connection, answer)

    async def _send(self, connection: Connection[Order], message: Message) -> None:
        async with self._sending:
            with suppress(ConnectionLost):
                await connection.send(message)
