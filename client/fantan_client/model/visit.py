"""A stay at one server, as an interface sees it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import trio

from fantan_client.model.bet_slip import BetSlip, kinds_of_bet
from fantan_client.model.commands import Command, table_commands
from fantan_client.model.keeper import Keeper
from fantan_client.model.log import Log
from fantan_client.model.party import Party, open_party
from fantan_client.model.scene import Scene
from fantan_client.model.turns import Turns
from fantan_client.model.words import listed
from fantan_client.storage.files import Warn
from fantan_client.storage.lockers import Locker
from fantan_client.storage.preferences import Preferences
from fantan_client.trouble import Trouble
from fantan_protocol.messages.game import Covered, Prompt
from fantan_protocol.messages.requests import Chat
from fantan_protocol.messages.table import Person, SeatInfo
from fantan_protocol.net.session import Session, Update


@dataclass
class Visit:
    """`invitation` gives the command that friends should type, if we are the host."""

    party: Party
    turns: Turns
    log: Log
    keeper: Keeper
    is_solo: bool = False
    invitation: Callable[[], str | None] = lambda: None
    _slips: dict[tuple[Session, str], BetSlip] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.party.listeners.append(self._hear)

    def _hear(self, session: Session, update: Update) -> None:
        """A bet left in the making must not be placed in a later round."""
        if isinstance(update, Covered) and session is self.party.lead:
            for slip in self._slips.values():
                slip.clear()

    @property
    def scene(self) -> Scene | None:
        """The match as the player at the keyboard sees it."""
        table = self.turns.player.table
        return Scene.at(table) if table else None

    @property
    def commands(self) -> dict[str, Command]:
        return table_commands(self.party, self.is_solo)

    @property
    def seconds_left(self) -> float | None:
        """On the turn clock, or until the next hand; None if no clock is running."""
        ends = self.turns.player.clock_ends
        return None if ends is None or ends <= trio.current_time() else ends - trio.current_time()

    @property
    def your_turn(self) -> str:
        shared = len(self.party.seated) > 1
        return f"Your turn, {self.turns.player.welcome.name}." if shared else "Your turn."

    @property
    def before_match(self) -> str:
        """What the table is waiting for, if no match is on."""
        info = self.party.table.table if self.party.table else None
        if info is None or info.state == "playing":
            return ""
        if self.party.host is None:
            host = info.host.name if info.host else "a host"
            return f"Waiting for {host} to start {'a rematch' if info.match else 'the match'}."
        if None in info.seats:
            return "Wait for friends, or start now: computers will take the free seats."
        return "Another match?" if info.match else "Everyone is seated."

    @property
    def between_hands(self) -> str:
        table = self.party.table
        if table is None or not table.waiting_for:
            return ""
        if "ready" in self.commands:
            return "Press Enter to go on."
        people: list[SeatInfo | Person | None] = [*table.table.seats, table.table.host]
        names = {person.player: person.name for person in people if person}
        return (
            f"Waiting for {listed(names.get(player, 'somebody') for player in table.waiting_for)}."
        )

    async def carry_out(self, command: Command, text: str = "") -> None:
        """The table may have changed since this was offered: a seat may be another's, say."""
        now = self.commands.get(command.words)
        if now is None or (now.title, now.question) != (command.title, command.question):
            raise Trouble("the table has changed since that was offered, so nothing was done")
        await now.run(text)

    async def say(self, text: str) -> None:
        if text.strip():
            await self.turns.player.request(Chat(text))

    def slip(self, scene: Scene) -> BetSlip:
        player = self.turns.player
        key = player, scene.settings.odds
        return self._slips.setdefault(key, BetSlip(player, kinds_of_bet(scene)))

    def own_turn(self) -> tuple[Scene, Prompt]:
        """Raises `Trouble` if there is no move to make."""
        scene, prompt = self.scene, self.turns.prompt
        if scene and prompt:
            return scene, prompt
        if self.party.in_demo:
            raise Trouble("the computer is playing for you: turn demo mode off first")
        raise Trouble("it is not your turn" if self.party.seated else "you are only watching")


@asynccontextmanager
async def open_visit(
    locker: Locker, preferences: Preferences, ring: Callable[[], None], warn: Warn
) -> AsyncIterator[Visit]:
    async with open_party() as party:
        yield Visit(party, Turns(party, preferences, ring), Log(party), Keeper(party, locker, warn))
