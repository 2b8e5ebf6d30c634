"""Making a table, finding one, and getting in."""

import hmac
import secrets

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.requests import Create, Sit, Watch
from fantan_protocol.text import name_key
from fantan_server.lobby.tables import LiveTables
from fantan_server.match.terms import Terms
from fantan_server.names import checked_text, distinct, with_suffix
from fantan_server.sessions.identities import Account
from fantan_server.sessions.peer import Peer
from fantan_server.sessions.rate_limits import Guesses
from fantan_server.storage.checkpoints import SavedTable
from fantan_server.table.practice import Exercise, PracticeTable
from fantan_server.table.services import Services
from fantan_server.table.table import Table

_SALT_BYTES = 16


class Lobby:
    """Each method raises `Refusal`."""

    def __init__(self, tables: LiveTables, services: Services) -> None:
        self._tables = tables
        self._services = services
        self._journal = services.stores.journal
        self._clock = services.clock
        self._limits = services.config.limits
        self._lateness = services.bots.lateness
        self._guesses = Guesses()

    def create(self, peer: Peer, account: Account, request: Create) -> None:
        self._require_lobby(account)
        terms = Terms.of(request.game, request.options, request.seats)
        peer.dialect.check_follows(terms.game, terms.options)
        name = self._name_for(account, request.table)
        self._check_room(peer)
        password_hash = None
        if request.password:
            password_hash = _salted(request.password, secrets.token_bytes(_SALT_BYTES))
        saved = SavedTable(name, request.game, terms.options, password_hash, [None] * request.seats)
        table = self._tables.open(self._journal.new_table_id(), saved, peer.address)
        self._tables.run(table, table.watch, account)

    def practise(self, peer: Peer, account: Account, exercise: Exercise) -> None:
        self._require_lobby(account)
        peer.dialect.check_follows(exercise.terms.game, exercise.terms.options)
        self._check_room(peer)
        table = PracticeTable(self._journal.new_table_id(), exercise, account, self._services)
        self._tables.run(self._tables.add(table, peer.address), table.begin, account)

    def watch(self, peer: Peer, account: Account, request: Watch) -> None:
        table = self._enter(peer, account, request.table, request.password)
        if account in self._tables.of:
            raise Refusal(Code.ALREADY_AT_TABLE, "you are at that table already")
        self._tables.run(table, table.watch, account)

    def sit(self, peer: Peer, account: Account, name: str, request: Sit) -> None:
        table = self._enter(peer, account, name, request.password)
        self._tables.run(table, table.sit, account, request.seat)

    def _enter(self, peer: Peer, account: Account, name: str, password: str | None) -> Table:
        """The table, if they are at it or may come to it."""
        table = self._tables.by_name.get(name_key(name))
        if table is None:
            raise Refusal(Code.UNKNOWN_TABLE, f"there is no table {name[:40]!r}")
        if table is self._tables.of.get(account):
            return table
        self._require_lobby(account)
        peer.dialect.check_follows(table.terms.game, table.terms.options)
        if table.password_hash:
            if not password:
                raise Refusal(Code.BAD_PASSWORD, "this table has a password")
            guess = _salted(password, table.password_hash[:_SALT_BYTES])
            is_right = hmac.compare_digest(guess, table.password_hash)
            self._guesses.judge(peer.address, self._clock.now(), is_right, "the table's")
        return table

    def _require_lobby(self, account: Account) -> None:
        if table := self._tables.of.get(account):
            raise Refusal(Code.ALREADY_AT_TABLE, f"you are at {table.name!r}: leave it first")

    def _name_for(self, account: Account, wanted: str | None) -> str:
        longest, taken = self._limits.name_length, self._tables.by_name
        if wanted is None:
            return distinct(with_suffix(account.name, "'s table", longest), taken, longest)
        name = checked_text(wanted, longest, "a table's name")
        if name_key(name) in taken:
            raise Refusal(Code.TABLE_EXISTS, f"there is a table {name!r} already")
        return name

    def _check_room(self, peer: Peer) -> None:
        if self._tables.count >= self._limits.tables:
            raise Refusal(
                Code.TOO_MANY_TABLES, f"the server has its {self._limits.tables} tables: join one"
            )
        if self._lateness.is_past_capacity(self._clock.now()):
            why = "the server is too busy for another table: its computer players are running late"
            raise Refusal(Code.TOO_MANY_TABLES, f"{why}; join one, or try again soon")
        most = self._limits.tables_per_address
        if not peer.is_local and self._tables.made_from(peer.address) >= most:
            raise Refusal(Code.TOO_MANY_TABLES, f"your machine has made its {most} tables")


def _salted(password: str, salt: bytes) -> bytes:
    return salt + hmac.digest(salt, password.encode(), "sha256")
