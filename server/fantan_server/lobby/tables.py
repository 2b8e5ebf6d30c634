"""The live tables, and who is at which.

Nothing calls a table but through `run`. So a bug in one closes that one alone, and after each step
its alarm, its line in the lobby and its people's whereabouts are brought up to date.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar, TypeVarTuple

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.record import Proof
from fantan_protocol.messages.replies import Left
from fantan_protocol.messages.table import TableInfo
from fantan_protocol.text import name_key
from fantan_server.bots.bot_pool import Question
from fantan_server.clock import Alarm
from fantan_server.lobby.listing import Listing
from fantan_server.names import distinct
from fantan_server.sessions.accounts import Accounts
from fantan_server.sessions.identities import Account, Computer, Identity
from fantan_server.storage.checkpoints import SavedTable, pack
from fantan_server.table.match_runner import give_hint
from fantan_server.table.services import Services
from fantan_server.table.table import Table

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_FAULT = "a fault in the server has closed the table"


@dataclass(slots=True)
class _Entry:
    """A table, the address that it was made from, and how it stood after its last step."""

    table: Table
    origin: str | None
    alarm: Alarm
    info: TableInfo | None = None
    present: dict[Identity, None] = field(default_factory=dict)


class LiveTables:
    def __init__(self, services: Services, accounts: Accounts) -> None:
        self._services = services
        self._accounts = accounts
        self._entries: dict[int, _Entry] = {}
        self.by_name: dict[str, Table] = {}
        self.of: dict[Identity | None, Table] = {}
        self.listing = Listing(
            lambda: (table.info for table in self.by_name.values()),
            services.clock,
            services.config.limits.page_size,
        )
        services.stores.journal.checkpoint_of = self._checkpoint
        services.bots.on_answer = self._answered
        services.bots.roster.on_arrival = self.reconnected

    def restore(self) -> None:
        """Bring back the journal's tables. One that cannot be rebuilt stays there untouched."""
        longest = self._services.config.limits.name_length
        for table_id, saved in self._services.stores.journal.live_tables():
            saved.name = distinct(saved.name, self.by_name, longest)
            with suppress(Refusal):
                self._settle(self.open(table_id, saved, None))

    def open(self, table_id: int, saved: SavedTable, origin: str | None) -> Table:
        """Raises `Refusal` with `internal`."""
        try:
            table = Table(table_id, saved, self._accounts.recall, self._services)
        except Exception:
            log.exception("table %r cannot be set up, and is skipped", saved.name)
            raise Refusal(Code.INTERNAL, _FAULT) from None
        self.by_name[name_key(table.name)] = table
        return self.add(table, origin)

    def add(self, table: Table, origin: str | None) -> Table:
        """By itself, this lists it nowhere, and nobody else can find it."""
        alarm = Alarm(self._services.clock, partial(self.run_unasked, table, table.attend))
        self._entries[table.id] = _Entry(table, origin, alarm)
        return table

    @property
    def count(self) -> int:
        return len(self._entries)

    def is_playing(self, match: object, proof: Proof) -> bool:
        """Whether that match has a hand in play that was dealt from this proof."""
        runners = (t.match for t in self.by_name.values() if t.has_hand_in_play)
        states = (runner.state for runner in runners if runner and runner.state.match == match)
        return any(state.hand and state.hand.proof == proof for state in states)

    def matches(self) -> set[str | None]:
        return {table.info.match for table in self.by_name.values()}

    def made_from(self, address: str) -> int:
        return sum(entry.origin == address for entry in self._entries.values())

    def run(self, table: Table, step: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """A step that a request asks for. Raises `Refusal`: the table's, or `internal`."""
        try:
            result = step(*args)
            self._settle(table)
        except Refusal:
            raise
        except Exception:
            self._fail(table)
            raise Refusal(Code.INTERNAL, _FAULT) from None
        return result

    def run_unasked(self, table: Table, step: Callable[[], object]) -> None:
        """A step that nobody is waiting on, where even a refusal is a bug."""
        try:
            step()
            self._settle(table)
        except Exception:
            self._fail(table)

    def reconnected(self, who: Identity) -> None:
        if table := self.of.get(who):
            self.run_unasked(table, partial(table.reconnected, who))

    def eject(self, account: Account) -> None:
        if table := self.of.get(account):
            self.run_unasked(table, partial(table.remove, account))

    def release_if_idle(self, who: Identity) -> None:
        if isinstance(who, Account) and who not in self._services.online and who not in self.of:
            self._accounts.release(who)

    def _settle(self, table: Table) -> None:
        entry = self._entries[table.id]
        if table.closed:
            self._remove(entry)
            return
        entry.alarm.ring_by(table.due)
        if table.info is not entry.info:
            entry.info = table.info
            self._update_whereabouts(entry, dict.fromkeys(table.seating.everyone()))

    def _update_whereabouts(self, entry: _Entry, present: dict[Identity, None]) -> None:
        before, entry.present = entry.present, present
        for who in (who for who in before if who not in present):
            del self.of[who]
            self.release_if_idle(who)
            if isinstance(who, Computer):
                self._services.bots.roster.remove(who)
        for who in (who for who in present if who not in before):
            self.of[who] = entry.table
            if isinstance(who, Computer):
                self._services.bots.roster.add(who)
            elif peer := self._services.online.get(who):
                self.listing.unsubscribe(peer)
        self.listing.invalidate()

    def _fail(self, table: Table) -> None:
        log.exception("a fault has closed table %r", table.name)
        if entry := self._entries.get(table.id):
            for member in table.seating.members:
                if peer := self._services.online.get(member):
                    peer.send(Left("internal", _FAULT))
            self._remove(entry)

    def _remove(self, entry: _Entry) -> None:
        del self._entries[entry.table.id]
        if not entry.table.practice:
            del self.by_name[name_key(entry.table.name)]
        entry.alarm.discard()
        self._update_whereabouts(entry, {})
        self._services.stores.journal.table_changed(entry.table.id)

    def _checkpoint(self, table_id: int) -> bytes | None:
        if entry := self._entries.get(table_id):
            try:
                return pack(entry.table.saved())
            except Exception:
                self._fail(entry.table)
        return None

    def _answered(self, table_id: int, question: Question) -> None:
        if entry := self._entries.get(table_id):
            self.run_unasked(entry.table, partial(entry.table.answered, question))
        give_hint(question)
