"""Who is who. A person is a secret token; the name is only a label, kept distinct while in use."""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Message
from fantan_protocol.text import name_key
from fantan_server.names import distinct
from fantan_server.sessions.peer import Peer
from fantan_server.sessions.rate_limits import Bucket
from fantan_server.storage.journal import Journal, KnownPlayer

if TYPE_CHECKING:
    from fantan_server.table.table import Table


@dataclass(eq=False, slots=True)
class Player:
    """A person has an `id` from 1; a computer player has 0, and a `strategy`.

    `seat` is the seat held at `table`. `dropped_at` is when the connection was lost there.
    """

    id: int
    name: str
    strategy: str | None = None
    peer: Peer | None = None
    table: "Table | None" = None
    seat: int | None = None
    dropped_at: float | None = None
    reviews: bool = False
    contributes: bool = False
    last_match: str | None = None
    chats: Bucket | None = None

    @property
    def is_computer(self) -> bool:
        return self.id == 0

    def send(self, message: Message) -> None:
        if self.peer:
            self.peer.send(message)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> bytes:
    # A token is 192 random bits, so it needs neither a salt nor a slow hash.
    return sha256(token.encode()).digest()


class People:
    """The people who are connected or at a table. The journal remembers the rest."""

    def __init__(self, journal: Journal, name_length: int) -> None:
        self._journal = journal
        self._name_length = name_length
        self.by_id: dict[int, Player] = {}
        self._name_keys: set[str] = set()

    def register(self, name: str, token: str) -> Player:
        name = self._claim(name)
        player = Player(self._journal.add_player(token_hash(token), name), name)
        self.by_id[player.id] = player
        return player

    def recognise(self, token: str, name: str) -> Player:
        """They take the name that they now ask for, unless a table knows them by another."""
        known = self._journal.player_with_token(token_hash(token))
        if known is None:
            raise Refusal(Code.BAD_TOKEN, "this server knows no such token: say hello without one")
        player = self._activate(known)
        if player.table is None:
            self._name_keys.discard(name_key(player.name))
            player.name = self._claim(name)
        self._journal.saw_player(player.id, player.name)
        return player

    def recall(self, player_id: int) -> Player:
        """Someone whom a saved table names."""
        known = self._journal.player_with_id(player_id)
        if known is None:
            raise LookupError(f"the journal has no player {player_id}")
        return self._activate(known)

    def release_if_idle(self, player: Player) -> None:
        if player.peer is None and player.table is None and player.id in self.by_id:
            del self.by_id[player.id]
            self._name_keys.discard(name_key(player.name))

    def _activate(self, known: KnownPlayer) -> Player:
        if known.id not in self.by_id:
            name = self._claim(known.name)
            self.by_id[known.id] = Player(known.id, name, last_match=known.last_match)
        return self.by_id[known.id]

    def _claim(self, name: str) -> str:
        name = distinct(name, self._name_keys, self._name_length)
        self._name_keys.add(name_key(name))
        return name
