"""Play at this keyboard alone, on a private server that keeps the match when we quit."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from fantan_client.child_server import ChildServer
from fantan_client.flows.interface import Interface, confirm
from fantan_client.flows.table import choose_game, stay_at_table
from fantan_client.model.party import Party, open_party
from fantan_client.model.setup import SoloSetup
from fantan_client.model.visit import Visit, open_visit
from fantan_client.storage.lockers import Locker, Tokens
from fantan_client.trouble import Trouble
from fantan_protocol.messages.requests import AddComputer, Leave, Sit, Start
from fantan_protocol.net.session import Login
from fantan_protocol.rules.catalogue import OWN_GAMES

# Long enough to come back after the machine has slept; a server that has died never answers.
_PATIENCE_SECONDS = 2


class Solo:
    """Its server starts at once, so that it is ready by the time the player has chosen."""

    def __init__(self, ui: Interface, locker: Locker, nursery: trio.Nursery) -> None:
        self._ui = ui
        self._locker = locker
        private = ["--solo", "--host", "127.0.0.1", "--port", "0", "--data", str(locker.folder)]
        log = locker.folder / "server.log"
        self._server = ChildServer(nursery, private, secrets.token_hex(16), log)

    @property
    def unfinished(self) -> str | None:
        return self._locker.contents.unfinished

    def last_setup(self) -> SoloSetup:
        last = (game for game in OWN_GAMES if game.name == self._ui.preferences.now.game)
        return SoloSetup(next(last, OWN_GAMES[0]), self._ui.preferences)

    async def play_as_last_time(self) -> None:
        await self._play(self.last_setup())

    async def set_up(self) -> None:
        while game := await choose_game(self._ui, OWN_GAMES):
            setup = SoloSetup(game, self._ui.preferences)
            if await self._ui.fill(setup.form()):
                setup.remember()
                await self._play(setup)
                return

    async def resume(self) -> None:
        self._ui.busy("Finding your seat")
        async with self._visit() as visit:
            for name, token in self._locker.contents.tokens.items():
                await visit.party.connect(await self._login(name, token))
            if not visit.party.sessions or visit.party.table is None:
                self._locker.keep(Tokens())
                raise Trouble(f"the saved match is no longer in {self._locker.folder}")
            await self._stay(visit)

    async def _play(self, setup: SoloSetup) -> None:
        question = f"Your unfinished match of {self.unfinished} will be given up."
        if self.unfinished and not await confirm(self._ui, "New match", question, "Start anew"):
            return
        self._ui.busy("Shuffling")
        await self._give_up_old_table()
        async with self._visit() as visit:
            await self._seat_everyone(visit.party, setup)
            visit.log.entries.clear()
            await visit.party.lead.request(Start())
            await self._stay(visit)

    async def _give_up_old_table(self) -> None:
        async with self._server.relied_on(), open_party() as party:
            for name, token in self._locker.contents.tokens.items():
                session = await party.connect(await self._login(name, token))
                if session.table:
                    await session.request(Leave())
        self._locker.keep(Tokens())

    async def _seat_everyone(self, party: Party, setup: SoloSetup) -> None:
        people = {seat: who.name for seat, who in enumerate(setup.sitters) if who.is_person}
        for name in people.values() or [self._ui.preferences.name]:
            await party.connect(await self._login(name))
        await party.lead.request(setup.request())
        table = party.table.table.name if party.table else None
        for session, seat in zip(party.sessions, people, strict=False):
            await session.request(Sit(table, seat))
        for seat, sitter in enumerate(setup.sitters):
            if not sitter.is_person:
                await party.lead.request(AddComputer(seat, sitter.name or None))

    async def _stay(self, visit: Visit) -> None:
        visit.is_solo = True
        await stay_at_table(self._ui, visit)

    @asynccontextmanager
    async def _visit(self) -> AsyncIterator[Visit]:
        ui = self._ui
        async with (
            self._server.relied_on("Choose Continue to play on."),
            open_visit(self._locker, ui.preferences, ui.ring, ui.warn) as visit,
        ):
            yield visit

    async def _login(self, name: str, token: str | None = None) -> Login:
        return Login(
            await self._server.address(),
            name,
            self._server.password,
            token,
            reviews=True,
            contributes=True,
            patience=_PATIENCE_SECONDS,
        )
