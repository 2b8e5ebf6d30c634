"""A player's lasting link to a server, shared by the client and the bots.

A session says hello, pairs requests with replies, keeps the table up to date, watches for silence,
and reconnects. Its owner hears of everything through one synchronous callback, which is called
after the session's own state has been updated. An event's `changes` are applied here, so the owner
always finds a whole board on the event.
"""

import logging
import random
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self, TypeVar

import trio
from msgspec import UNSET, structs

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import sentences, tr
from fantan_protocol.messages.base import Event, Message, OtherEvent, Reply, Request
from fantan_protocol.messages.changes import Reasons
from fantan_protocol.messages.game import (
    BetsChanged,
    CardMoveEvent,
    Covered,
    Dealt,
    HandEnded,
    MatchEnded,
    Prompt,
)
from fantan_protocol.messages.owner import Notice
from fantan_protocol.messages.replies import Error, Goodbye, Left, Ok, Pong, Welcome
from fantan_protocol.messages.requests import Move, Ping, PlaceBets
from fantan_protocol.messages.table import Committed, Snapshot, TableChanged, TableEvent
from fantan_protocol.net.connection import Connection, ConnectionLost
from fantan_protocol.net.dialling import WrongKey
from fantan_protocol.net.greeting import Dial, Heard, Login, greet, refusal_in
from fantan_protocol.net.verdicts import Audit, Verdict

__all__ = ["Dial", "Dropped", "Ended", "Login", "Session", "Update"]

_FIRST_RETRY_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 5.0
# Nobody awaits this id: a contribution that came too late for its deal is no news to the owner.
_CONTRIBUTION_ID = "contribution"
# What following a server that contradicts itself can raise.
_NONSENSE = (LookupError, ValueError, ArithmeticError, TypeError, Refusal)
# A fresh snapshot cures a slip. This many in so short a time are a broken server.
_MOST_CONTRADICTIONS, _SOON_SECONDS = 3, 60

log = logging.getLogger(__name__)

R = TypeVar("R", bound=Reply)


@dataclass(frozen=True)
class Dropped:
    """The connection is lost, and the session is trying again. A `Welcome` ends the outage."""

    why: str


@dataclass(frozen=True)
class Ended:
    """The session is over, and not by its owner's wish."""

    why: str


Update = Heard | Dropped | Ended | Verdict


@dataclass
class _Pending:
    request: Request
    done: trio.Event = field(default_factory=trio.Event)
    reply: Reply | None = None


class Session:
    """Make one with `open`, give `run` a task, and end it with `close` or by cancelling `run`.

    `table` is the table as it stands (None in the lobby), `prompt` the prompt that is still open,
    and `clock_ends` the `trio.current_time()` at which the turn clock or the review runs out
    (None while the match stands still).
    """

    def __init__(
        self,
        login: Login,
        connection: Connection[Heard],
        welcome: Welcome,
        on_update: Callable[[Update], None],
    ) -> None:
        self.login = login
        self._connection = connection
        self.welcome = welcome
        self.on_update = on_update
        self.table: Snapshot | None = None
        self.prompt: Prompt | None = None
        self.clock_ends: float | None = None
        self.connected = True
        self._clock_stopped_at: float | None = None
        self._auditor: Audit | None = None
        self._has_missed_events = False
        self._reasons = Reasons()
        self._ids = count(1)
        self._contradicted_at: list[float] = []
        self._pending: dict[int | str, _Pending] = {}
        self._outgoing: list[bytes] = []
        self._wake_writer = trio.Event()
        self._scope = trio.CancelScope()
        self._conversation = trio.CancelScope()

    @classmethod
    async def open(cls, login: Login, on_update: Callable[[Update], None]) -> Self:
        """Raises `ConnectionLost`, or `Refusal` (a wrong password or too old a server, say).

        A token that the server does not know makes us a new player.
        """
        signs_in = login.passphrase or login.link
        connection, welcome = await greet(login, None if signs_in else login.token)
        name = welcome.name if login.link else login.name
        login = replace(login, name=name, passphrase=None, link=None)
        return cls(login, connection, welcome, on_update)

    async def run(self) -> None:
        """Returns after `close`, or after the callback has had `Ended`."""
        try:
            with self._scope:
                while True:
                    goodbye = await self._converse()
                    self._disconnect()
                    why_over = await (self._reconnect(goodbye) if goodbye else self._hand_over())
                    if why_over is not None:
                        self.on_update(Ended(why_over))
                        return
        finally:
            self._scope.cancel()
            self._disconnect()
            await self._connection.aclose()

    def close(self) -> None:
        self._scope.cancel()

    def greet_again(self) -> None:
        """Change to the language now spoken. The callback gets a `Welcome`, but no `Dropped`."""
        self._conversation.cancel()

    def send(self, message: Message) -> None:
        """Send without waiting; while disconnected, it is dropped. The callback gets the reply."""
        try:
            self._queue(self._connection.line_of(message, self.welcome.limits.line_bytes))
        except Refusal as refusal:
            self.on_update(Error(refusal.code, refusal.message))

    def _queue(self, line: bytes) -> None:
        if self.connected:
            self._outgoing.append(line)
            self._wake_writer.set()

    async def request(self, request: Request) -> None:
        """As `ask`, for a request whose reply is `ok`."""
        await self.ask(request, Ok)

    async def ask(self, request: Request, reply_type: type[R]) -> R:
        """Raises `Refusal`, or `ConnectionLost`. Moves and bets wait out a drop and are resent."""
        if not self.connected and not self._outlasts_drops(request):
            raise ConnectionLost(tr("There is no connection to the server."))
        request.id = request_id = next(self._ids)
        self._queue(self._connection.line_of(request, self.welcome.limits.line_bytes))
        pending = self._pending[request_id] = _Pending(request)
        try:
            await pending.done.wait()
        finally:
            del self._pending[request_id]
        if isinstance(pending.reply, Error):
            raise refusal_in(pending.reply)
        if not isinstance(pending.reply, reply_type):
            raise ConnectionLost(tr("The connection was lost before the server answered."))
        return pending.reply

    def _outlasts_drops(self, request: Request) -> bool:
        return isinstance(request, Move | PlaceBets) and not self._scope.cancel_called

    def _disconnect(self) -> None:
        self.connected = False
        self._outgoing.clear()
        for pending in self._pending.values():
            if not self._outlasts_drops(pending.request):
                pending.done.set()

    async def _converse(self) -> Goodbye | None:
        """None if we are to greet again, and then the connection is left open."""
        goodbye = None
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._write)
            try:
                with self._conversation:
                    goodbye = await self._read()
            except ConnectionLost as lost:
                goodbye = Goodbye("lost", str(lost), reconnect=not self._is_hopeless)
            nursery.cancel_scope.cancel()
        self._conversation = trio.CancelScope()
        if goodbye:
            await self._connection.aclose()
        return goodbye

    @property
    def _is_hopeless(self) -> bool:
        recent = [at for at in self._contradicted_at if trio.current_time() - at < _SOON_SECONDS]
        return len(recent) >= _MOST_CONTRADICTIONS

    async def _write(self) -> None:
        # The reader meets the same break, after it has had the server's last words.
        with suppress(ConnectionLost):
            while True:
                await self._wake_writer.wait()
                self._wake_writer = trio.Event()
                batch, self._outgoing = self._outgoing, []
                await self._connection.send_lines(b"".join(batch))

    async def _read(self) -> Goodbye:
        limits = self.welcome.limits
        while True:
            message = await self._receive_within(limits.heartbeat_seconds)
            if message is None:
                self.send(Ping())
                rest = limits.silence_seconds - limits.heartbeat_seconds
                message = await self._receive_within(rest)
            if message is None:
                raise ConnectionLost(tr("The server has gone silent."))
            if isinstance(message, Goodbye):
                return message
            self._handle(message)

    async def _receive_within(self, seconds: float) -> Heard | None:
        with trio.move_on_after(max(seconds, 1)):
            return await self._connection.receive()
        return None

    async def _hand_over(self) -> str | None:
        """As `_reconnect`. The old connection outlasts the greeting, so that nobody sees a drop."""
        try:
            async with aclosing(self._connection):
                self._connection, self.welcome = await greet(self.login, self.welcome.token)
        except (ConnectionLost, Refusal) as error:
            return await self._reconnect(Goodbye("lost", str(error), reconnect=True))
        self._resume()
        return None

    async def _reconnect(self, goodbye: Goodbye) -> str | None:
        """None once we are back; else why we never shall be."""
        if not goodbye.reconnect or not self.login.patience:
            return goodbye.message
        self.on_update(Dropped(goodbye.message))
        give_up_at = trio.current_time() + self.login.patience
        delay = _FIRST_RETRY_SECONDS
        while True:
            # The jitter keeps a restarted server from meeting everybody in the same instant.
            await trio.sleep(delay * random.uniform(0.5, 1))
            delay = min(delay * 2, _LONGEST_RETRY_SECONDS)
            try:
                self._connection, self.welcome = await greet(self.login, self.welcome.token)
                break
            except WrongKey as error:
                return str(error)
            except (ConnectionLost, Refusal) as error:
                if isinstance(error, Refusal) and error.code != Code.TOO_FAST:
                    return error.message
                if trio.current_time() >= give_up_at:
                    return sentences(tr("Gave up reconnecting."), str(error))
        self._resume()
        return None

    def _resume(self) -> None:
        self.connected = True
        if self.welcome.table is None:
            self._leave_table()
        for pending in self._pending.values():
            if not pending.done.is_set():
                self.send(pending.request)
        self.on_update(self.welcome)

    def _handle(self, message: Heard) -> None:
        if isinstance(message, Prompt):
            message = self._reasons.restored_to(message)
        try:
            self._follow(message)
            verdict = self._audit(message)
        except _NONSENSE as cause:
            log.debug("cannot follow %s", type(message).__name__, exc_info=True)
            self._contradicted_at = [*self._contradicted_at, trio.current_time()][
                -_MOST_CONTRADICTIONS:
            ]
            # The owner must not see what is left of the table.
            self._leave_table()
            raise ConnectionLost(
                tr("The server told of something that cannot have happened.")
            ) from cause
        if isinstance(message, Event) and message.changes is not UNSET and self.table:
            message = structs.replace(message, board=self.table.board, changes=UNSET)
        if isinstance(message, Reply) and message.re:
            if pending := self._pending.get(message.re):
                pending.reply = message
                pending.done.set()
        elif not isinstance(message, Ping | Pong):
            self.on_update(message)
        if verdict:
            self.on_update(verdict)

    def _follow(self, message: Heard) -> None:
        if isinstance(message, Event):
            self._apply(message)
        elif isinstance(message, Prompt):
            self.prompt = message
            self._set_clock(message.seconds_left)
        elif isinstance(message, Snapshot):
            if self.table and self.table.table.name != message.table.name:
                # A tournament moves its entrants straight from one table to the next.
                self._leave_table()
            self.table, self.prompt = message, None
            self._set_clock(message.seconds_left)
        elif isinstance(message, Left):
            self._leave_table()
        elif isinstance(message, Notice):
            self.welcome.name = message.name
        elif isinstance(message, Ping):
            self.send(Pong())
        if not _is_coherent(self.table, self.prompt, self.login.boards):
            raise ValueError

    def _apply(self, event: TableEvent | OtherEvent) -> None:
        if self.table is None:
            return
        self._has_missed_events |= isinstance(event, OtherEvent)
        try:
            self.table.apply(event)
        except _NONSENSE:
            # Events that we cannot read leave the view of a later game behind. Its board is right.
            if not self._has_missed_events:
                raise
        options = self.table.table.options
        match event:
            case _ if _calls_on_new_movers(event):
                self.prompt = None
                self._set_clock(options.get("turn_seconds") or None)
            case HandEnded():
                self.prompt = None
                self._set_clock(options.get("review_seconds") or None)
            case MatchEnded() | TableChanged() if (
                not self.table.view or self.table.view.match_ended
            ):
                self.prompt = None
                self._set_clock(None)
            case TableChanged() if event.table.on_hold:
                self.prompt = None
                self._set_clock(None)
            case TableChanged():
                self._set_clock(self._seconds_left)
            case BetsChanged(ready=True) if event.seat == self.table.seat:
                self.prompt = None

    def _audit(self, message: Heard) -> Verdict | None:
        if not self.login.auditor or self.table is None or self.table.table.practice:
            return None
        self._auditor = self._auditor or self.login.auditor()
        verdict = self._auditor.observe(message, self.table)
        is_new_promise = isinstance(message, Snapshot | Committed)
        if is_new_promise and (contribution := self._auditor.contribution(self.table)):
            contribution.id = _CONTRIBUTION_ID
            self.send(contribution)
        return verdict

    @property
    def _seconds_left(self) -> float | None:
        ends = self.clock_ends
        return self._clock_stopped_at if ends is None else ends - trio.current_time()

    def _set_clock(self, seconds: float | None) -> None:
        """No snapshot comes when awaited players are back, so the reading is kept for then."""
        table = self.table.table if self.table else None
        if seconds is None or (table and (table.on_hold or table.awaits_players)):
            self.clock_ends, self._clock_stopped_at = None, seconds
        else:
            self.clock_ends, self._clock_stopped_at = trio.current_time() + seconds, None

    def _leave_table(self) -> None:
        self.table = self.prompt = self.clock_ends = None
        self._auditor, self._has_missed_events = None, False


def _calls_on_new_movers(event: TableEvent | OtherEvent) -> bool:
    if isinstance(event, OtherEvent):
        return event.board is not UNSET or event.changes is not UNSET
    return isinstance(event, CardMoveEvent | Dealt | Covered)


def _is_coherent(table: Snapshot | None, prompt: Prompt | None, boards: bool) -> bool:
    """What an owner may count on. The rest is so by its type."""
    if table is None:
        return prompt is None
    seats, board = table.table.seats, table.board
    if table.seat is not None and not (table.seat in range(len(seats)) and seats[table.seat]):
        return False
    if prompt and (prompt.seat != table.seat or table.view is None):
        return False
    if table.view and (len(table.view.totals), table.view.seat) != (len(seats), table.seat):
        return False
    if not boards:
        return True
    is_drawable = (
        len(board.seats) == len(seats) if board and table.view else not (board or table.view)
    )
    return is_drawable and table.offers is not UNSET and not (prompt and prompt.guide is UNSET)
