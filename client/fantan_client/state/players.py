"""The people at this terminal, each with a connection of their own to one server."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

import trio

from fantan_client.state.moment import game_named
from fantan_client.tasks import background
from fantan_client.text import joining
from fantan_client.text.words import sentence
from fantan_client.trouble import Trouble
from fantan_protocol.messages.catalogue import GameInfo
from fantan_protocol.messages.replies import Welcome
from fantan_protocol.messages.requests import StandIn
from fantan_protocol.messages.table import SeatInfo, Snapshot, TableInfo
from fantan_protocol.net.session import Dropped, Ended, Login, Session, Update

Listener = Callable[[Session, Update], None]


def sitter_of(session: Session) -> SeatInfo | None:
    table = session.table
    return None if table is None or table.seat is None else table.table.seats[table.seat]


class LocalPlayers:
    """The first to connect is the `lead`, whose view of the table feeds the log.

    `outage` is what to tell the player while a connection is down.
    """

    def __init__(self, nursery: trio.Nursery) -> None:
        self.sessions: list[Session] = []
        self.outage: str | None = None
        self.ended: str | None = None
        self.listeners: list[Listener] = []
        self._nursery = nursery
        self._changed = trio.Event()

    @property
    def lead(self) -> Session:
        return self.sessions[0]

    @property
    def table(self) -> Snapshot | None:
        return self.lead.table

    def game_at(self, table: TableInfo) -> GameInfo:
        return game_named(table.game, self.lead.welcome.games)

    @property
    def seated(self) -> list[Session]:
        return [session for session in self.sessions if sitter_of(session)]

    @property
    def host(self) -> Session | None:
        """Whichever of us hosts the table."""
        host = self.table.table.host if self.table else None
        return next((s for s in self.sessions if host and s.welcome.player == host.player), None)

    @property
    def in_demo(self) -> bool:
        sitters = map(sitter_of, self.sessions)
        return any(sitter and sitter.stand_in == "demo" for sitter in sitters)

    @property
    def is_away(self) -> bool:
        return any(sitter and sitter.stand_in == "away" for sitter in map(sitter_of, self.sessions))

    def come_back(self) -> None:
        """Somebody is at the keyboard, so no stand-in need play for their absence."""
        for session in self.sessions:
            if (sitter := sitter_of(session)) and sitter.stand_in == "away":
                session.send(StandIn(False))

    async def connect(self, login: Login) -> Session:
        """Returns once any table that this player was at is in view. Raises as `Session.open`."""
        session: Session = await Session.open(
            replace(login, boards=True), lambda update: self._hear(session, update)
        )
        self.sessions.append(session)
        self._nursery.start_soon(session.run)
        self._hear(session, session.welcome)
        await self.until(lambda: session.welcome.table is None or session.table is not None)
        return session

    async def until(self, condition: Callable[[], object]) -> None:
        """Raises `Trouble` if a connection ends for good first."""
        while not condition():
            if self.ended:
                raise Trouble(self.ended)
            await self._changed.wait()

    @contextmanager
    def heard_by(self, listener: Listener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

    def _hear(self, session: Session, update: Update) -> None:
        match update:
            case Dropped():
                self.outage = joining.RECONNECTING.format(why=sentence(update.why))
            case Welcome() if all(member.connected for member in self.sessions):
                self.outage = None
            case Ended():
                self.ended = update.why
        for listener in self.listeners:
            listener(session, update)
        self._changed.set()
        self._changed = trio.Event()


@asynccontextmanager
async def open_players() -> AsyncIterator[LocalPlayers]:
    """Its connections close with the block, which keeps their seats."""
    async with background() as nursery:
        yield LocalPlayers(nursery)
