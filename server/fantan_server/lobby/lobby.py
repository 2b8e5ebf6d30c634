"""The server's tables: making one, finding one, and getting in."""

import hmac
import logging
import secrets
from operator import countOf

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.requests import Create
from fantan_protocol.rules import find_game
from fantan_protocol.text import name_key
from fantan_server.lobby.listing import Listing
from fantan_server.names import checked_text, distinct
from fantan_server.services import Services
from fantan_server.sessions.accounts import Player
from fantan_server.sessions.peer import Peer
from fantan_server.sessions.rate_limits import Guesses
from fantan_server.storage.checkpoints import SavedTable
from fantan_server.table.table import Table

log = logging.getLogger(__name__)

_SALT_BYTES = 16


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._limits = services.config.limits
        self._guesses = Guesses()
        self._origins: dict[Table, str] = {}
        self.tables: dict[str, Table] = {}
        self.listing = Listing(
            lambda: (table.info for table in self.tables.values()),
            services.clock,
            self._limits.page_size,
        )

    def restore(self) -> None:
        """Bring back the journal's tables. One that cannot be rebuilt stays there untouched."""
        for table_id, saved in self._services.journal.live_tables():
            try:
                self.tables[name_key(saved.name)] = Table(table_id, saved, self._services, self)
            except Exception:
                log.exception("table %r cannot be restored, and is skipped", saved.name)
        for player in self._services.people.by_id.values():
            if player.table is None:
                player.seat = None

    def create(self, peer: Peer, player: Player, request: Create) -> None:
        _require_lobby(player)
        game = find_game(request.game)
        game.check_seats(request.seats, game.settings(request.options))
        name = self._name_for(player, request.table)
        self._check_room(peer)
        password_hash = None
        if request.password:
            password_hash = _salted(request.password, secrets.token_bytes(_SALT_BYTES))
        saved = SavedTable(name, game.name, request.options, password_hash, [None] * request.seats)
        table = Table(self._services.journal.new_table_id(), saved, self._services, self)
        self.tables[name_key(name)] = table
        self._origins[table] = peer.address
        table.watch(player)

    def enter(self, peer: Peer, player: Player, name: str, password: str | None) -> Table:
        """The table, if the player is at it or may come to it. Raises `Refusal`."""
        table = self.tables.get(name_key(name))
        if table is None:
            raise Refusal(Code.UNKNOWN_TABLE, f"there is no table {name[:40]!r}")
        if table is player.table:
            return table
        _require_lobby(player)
        if table.password_hash:
            if not password:
                raise Refusal(Code.BAD_PASSWORD, "this table has a password")
            guess = _salted(password, table.password_hash[:_SALT_BYTES])
            is_right = hmac.compare_digest(guess, table.password_hash)
            self._guesses.judge(peer.address, self._services.clock.now(), is_right, "the table's")
        return table

    def table_changed(self) -> None:
        self.listing.invalidate()

    def table_closed(self, table: Table) -> None:
        del self.tables[name_key(table.name)]
        self._origins.pop(table, None)
        self.listing.invalidate()

    def _name_for(self, player: Player, wanted: str | None) -> str:
        longest = self._limits.name_length
        if wanted is None:
            suffix = "'s table"
            return distinct(player.name[: longest - len(suffix)] + suffix, self.tables, longest)
        name = checked_text(wanted, longest, "a table's name")
        if name_key(name) in self.tables:
            raise Refusal(Code.TABLE_EXISTS, f"there is a table {name!r} already")
        return name

    def _check_room(self, peer: Peer) -> None:
        if len(self.tables) >= self._limits.tables:
            raise Refusal(
                Code.TOO_MANY_TABLES, f"the server has its {self._limits.tables} tables: join one"
            )
        most = self._limits.tables_per_address
        if not peer.is_local and countOf(self._origins.values(), peer.address) >= most:
            raise Refusal(Code.TOO_MANY_TABLES, f"your machine has made its {most} tables")


def _require_lobby(player: Player) -> None:
    if player.table:
        raise Refusal(Code.ALREADY_AT_TABLE, f"you are at {player.table.name!r}: leave it first")


def _salted(password: str, salt: bytes) -> bytes:
    return salt + hmac.digest(salt, password.encode(), "sha256")
