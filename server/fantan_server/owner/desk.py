"""Does what the owner asks, by the table of actions, and holds players to what was decided."""

from collections.abc import Mapping

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr
from fantan_server.lobby.tables import LiveTables
from fantan_server.owner.actions import ACTIONS
from fantan_server.owner.club import Club
from fantan_server.owner.console_access import new_link
from fantan_server.owner.console_keys import ConsoleKeys
from fantan_server.owner.fields import Field, described
from fantan_server.owner.messages import HOLD_STILL, OwnerAsks, OwnerTold
from fantan_server.owner.restrictions import Kind, Restrictions, unix_time
from fantan_server.owner.status import Status
from fantan_server.owner.views import current_status
from fantan_server.runners.runner import Services
from fantan_server.sessions.accounts import Accounts
from fantan_server.sessions.identities import Account
from fantan_server.sessions.peer import Peer
from fantan_server.storage.moderation import LogEntry
from fantan_server.tournament.desk import TournamentDesk

COMMAND_LINE = "command line"


class OwnerDesk:
    def __init__(
        self,
        tables: LiveTables,
        tournaments: TournamentDesk,
        accounts: Accounts,
        services: Services,
    ) -> None:
        stores = services.stores
        self._restrictions = Restrictions(stores.moderation, services.config.proxies)
        self.console_keys = ConsoleKeys(stores.consoles)
        self._club = Club(
            *(services, tables, tournaments, accounts),
            *(self._restrictions, self.console_keys, services.clock.now()),
        )
        self._holder: object = None

    def status(self) -> Status:
        return current_status(self._club)

    def first_link(self) -> str:
        """The console's link for the server to print as it starts. Raises `Refusal`."""
        return new_link(self._club).in_full()

    def answer(self, asked: OwnerAsks, caller: object = None) -> OwnerTold:
        """For the command line. Raises `Refusal` or `JournalError`."""
        if asked.task == HOLD_STILL:
            self._hold_still(caller)
            return OwnerTold("")
        return self.act(asked.task, asked.values, COMMAND_LINE)

    def act(self, task: str, typed: Mapping[str, str], source: str) -> OwnerTold:
        """`source` is for the log. Raises `Refusal` or `JournalError`."""
        if not (action := ACTIONS.get(task)):
            why = tr("This server has no action {name}: restart it.", name=repr(task[:40]))
            raise Refusal(Code.UNKNOWN_TYPE, why)
        self._club.tournaments.catch_up()
        values = {each.name: self._read(each, typed.get(each.name, "")) for each in action.fields}
        told = action.handler(self._club, *values.values())
        if action.is_logged:
            details = {name: described(value) for name, value in values.items() if value}
            self.log(source, task, details)
        return told

    def log(self, source: str, task: str, details: dict[str, str]) -> None:
        self._club.stores.moderation.log(LogEntry(unix_time(), source, task, details))

    def admit(self, address: str, player: int | None) -> None:
        """Raises `Refusal` if they are banned. `player` is None before they have an account."""
        if player is not None:
            self._restrictions.note_address(player, address)
        self._restrictions.check(Kind.BAN, player, address)

    def note_arrival(self, peer: Peer, who: Account) -> None:
        self._restrictions.note_address(who.id, peer.address)

    def check_may_chat(self, peer: Peer, who: Account) -> None:
        """Raises `Refusal` if they are muted."""
        self._restrictions.check(Kind.MUTE, who.id, peer.address)

    def has_left(self, caller: object) -> None:
        if caller is self._holder:
            self._holder = None
            self._club.stores.transaction.hold_still(False)

    def _read(self, field: Field, text: str) -> object:
        text = text.strip()
        return field.read(self._club, text) if text or field.is_required else None

    def _hold_still(self, caller: object) -> None:
        if self._holder not in (None, caller):
            raise Refusal(Code.WRONG_STATE, "another backup is being made: try again soon")
        if self._holder is None:
            self._club.stores.commit()
            self._club.stores.transaction.hold_still(True)
            self._holder = caller
