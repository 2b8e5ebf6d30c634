"""`fantan-bot supply`: a child process that runs some of a server's computer players.

It names its strategies, plays the seats that it is given, and answers the server's questions for
stand-ins and hints. It ends when its standard input or its connection closes.
"""

import argparse
import logging
import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import msgspec
import trio

from fantan_boards.languages import language_for
from fantan_bots.coach.reasons import reason_for
from fantan_bots.runner.agenda import Agenda, Pending
from fantan_bots.strategies import (
    BY_LEVEL,
    OFFERED,
    RATINGS,
    STRONGEST,
    as_move,
    choose_within,
    prepare,
    stand_in_for,
)
from fantan_protocol.errors import Refusal
from fantan_protocol.language import speaking
from fantan_protocol.messages import requests
from fantan_protocol.messages.base import Message
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.replies import Error, Goodbye, Pong
from fantan_protocol.messages.server_bots import (
    SECRET_VARIABLE,
    Answer,
    Consult,
    Dismiss,
    From,
    Offer,
    Summon,
    To,
)
from fantan_protocol.messages.table import Snapshot, TableEvent
from fantan_protocol.net.dialling import dial
from fantan_protocol.net.framing import encode, unframe
from fantan_protocol.net.tls import NO_TLS
from fantan_protocol.process.command_line import parse_address
from fantan_protocol.process.lifeline import wait_for_parent_exit
from fantan_rules import Move, Rules, Wager, parse_move, rules_of

log = logging.getLogger(__name__)

# Hosts can make up any number of mixes of options.
_MOST_PREPARED = 256

_Order = To | Summon | Dismiss | Consult | requests.Ping | Error | Goodbye
# The server is of this same release, so its lines are decoded with no allowance for newer ones.
_decode = msgspec.msgpack.Decoder(_Order | Snapshot | Prompt | TableEvent).decode
_READ_BYTES = 1 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", type=parse_address, help="the server's private port")
    parser.add_argument("child", type=int, help="the number that the server knows it by")


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(asctime)s bots: %(message)s")
    if failure := trio.run(_while_parent_lives, args):
        raise failure
    return 0


async def _while_parent_lives(args: argparse.Namespace) -> Refusal | None:
    async def watch_parent() -> None:
        await wait_for_parent_exit()
        nursery.cancel_scope.cancel()

    # Our parent listens on that port itself, on this machine, so it cannot be a tunnel.
    bots = ServerBots(await dial(args.address, NO_TLS))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(watch_parent)
        await bots.run(os.environ.get(SECRET_VARIABLE, ""), args.child)
        nursery.cancel_scope.cancel()
    return bots.failure


def adviser_for(consult: Consult) -> str:
    if consult.for_stand_in:
        return stand_in_for(int(consult.view.options["level"]))
    # To win a bank match the strongest may stake everything, which is poor advice.
    return "steady" if consult.prompt.betting else STRONGEST


@dataclass(slots=True)
class _Computer:
    strategy: str
    table: Snapshot | None = None
    prompt: Prompt | None = None


class ServerBots:
    """One task reads, one thinks and one writes.

    Only the loading of a strategy has a thread. It words nothing, so `speaking` is safe here.
    """

    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self._computers: dict[int, _Computer] = {}
        self._addressee = 0
        self._prepared: set[tuple[str, Rules]] = set()
        self._agenda = Agenda()
        self._has_work = trio.Event()
        self._unsent: list[bytes] = []
        self._has_lines = trio.Event()
        self.failure: Refusal | None = None

    async def run(self, secret: str, child: int) -> None:
        """Returns when the connection ends."""
        self._send(Offer(secret, child, list(OFFERED), list(BY_LEVEL), RATINGS))
        async with self._stream, trio.open_nursery() as nursery:
            nursery.start_soon(self._think)
            nursery.start_soon(self._write)
            unfinished = b""
            with suppress(trio.BrokenResourceError):
                while data := await self._stream.receive_some(_READ_BYTES):
                    *lines, unfinished = (unfinished + data).split(b"\n")
                    for line in lines:
                        self._hear(_decode(unframe(line)))
            nursery.cancel_scope.cancel()

    def _hear(self, message: Message) -> None:
        if type(message) is To:
            self._addressee = message.computer
        elif isinstance(message, TableEvent):
            if table := self._computers[self._addressee].table:
                table.apply(message)
        elif isinstance(message, Prompt):
            self._prompted(self._addressee, message)
        else:
            self._obey(message)

    def _obey(self, message: Message) -> None:
        match message:
            case Snapshot():
                computer = self._computers[self._addressee]
                computer.table, computer.prompt = message, None
            case Summon():
                # Only built-in names are looked up: nothing from the wire is taken for a path.
                name = message.strategy if message.strategy in OFFERED else STRONGEST
                self._computers[message.computer] = _Computer(name)
            case Dismiss():
                self._computers.pop(message.computer).prompt = None
            case Consult():
                answer = partial(self._advise, message)
                name, now = adviser_for(message), trio.current_time()
                self._add(Pending(now, name, message.prompt, message.view, answer))
            case requests.Ping():
                self._send(Pong())
            case Error():
                self.failure = Refusal(message.code, message.message)

    def _prompted(self, number: int, prompt: Prompt) -> None:
        computer = self._computers[number]
        if not (computer.table and (view := computer.table.view)):
            return
        computer.prompt, turns = prompt, len(view.history)

        def is_wanted() -> bool:
            # If we are very late, the server has moved for us.
            return computer.prompt is prompt and len(view.history) == turns and not view.hand_ended

        due = trio.current_time() + int(view.options["pace_ms"]) / 1000
        move = partial(self._move, number, prompt)
        self._add(Pending(due, computer.strategy, prompt, view, move, is_wanted))

    def _add(self, decision: Pending) -> None:
        if len(decision.prompt.moves) == 1 and not decision.prompt.betting:
            decision.then(parse_move(decision.prompt.moves[0]), None)
        else:
            self._agenda.add(decision)
            self._has_work.set()

    async def _think(self) -> None:
        while True:
            await self._has_work.wait()
            batch, seconds_each = self._agenda.next_batch(trio.current_time())
            if not self._agenda:
                self._has_work = trio.Event()
            by_strategy = defaultdict(list)
            for decision in batch:
                by_strategy[decision.strategy].append(decision)
                await self._prepare(decision)
            for name, decisions in by_strategy.items():
                _decide(name, [each for each in decisions if each.is_wanted()], seconds_each)
            # Sending and reading take a few turns of the event loop.
            for _ in range(3):
                await trio.lowlevel.checkpoint()

    async def _prepare(self, decision: Pending) -> None:
        """Load in a thread, since importing numpy and building tables can outlast a heartbeat."""
        if (key := (decision.strategy, rules_of(decision.view))) not in self._prepared:
            if len(self._prepared) >= _MOST_PREPARED:
                self._prepared.clear()
            self._prepared.add(key)
            await trio.to_thread.run_sync(prepare, decision.strategy, decision.view)

    def _move(self, number: int, prompt: Prompt, move: Move | None, played_as: str | None) -> None:
        if isinstance(move, Wager):
            self._send(From(number, requests.PlaceBets(prompt.number, list(move.bets)), played_as))
        elif move is not None:
            self._send(From(number, requests.Move(prompt.number, str(move)), played_as))

    def _advise(self, consult: Consult, move: Move | None, _played_as: str | None) -> None:
        if move is None:
            self._send(Answer(consult.question, None))
            return
        text, bets = str(move), []
        if isinstance(move, Wager):
            text, bets = consult.prompt.moves[0], list(move.bets)
        with speaking(language_for(consult.language)):
            reason = "" if consult.for_stand_in else reason_for(consult.view, text, consult.names)
        self._send(Answer(consult.question, text, bets, reason))

    def _send(self, message: Message) -> None:
        self._unsent.append(encode(message))
        self._has_lines.set()

    async def _write(self) -> None:
        with suppress(trio.BrokenResourceError):
            while True:
                await self._has_lines.wait()
                lines, self._unsent, self._has_lines = self._unsent, [], trio.Event()
                await self._stream.send_all(b"".join(lines))


def _decide(name: str, decisions: list[Pending], seconds_each: float) -> None:
    try:
        chosen = choose_within(name, [(each.prompt, each.view) for each in decisions], seconds_each)
        moves = [(as_move(answer), hurried_as or name) for answer, hurried_as in chosen]
    except Exception:
        if len(decisions) == 1:
            log.exception("a strategy has failed, and the server will move for it")
            decisions[0].then(None, None)
        else:
            # Try them one by one, so that a failure at one table does not affect the others.
            for decision in decisions:
                _decide(name, [decision], seconds_each)
        return
    for decision, (move, played_as) in zip(decisions, moves, strict=True):
        decision.then(move, played_as)
