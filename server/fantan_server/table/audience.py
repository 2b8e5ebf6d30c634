"""Everyone connected at a table: it numbers the events, and gives each what they may see."""

from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from fantan_protocol.boards.presenter import Follower, Presenter
from fantan_protocol.messages.table import (
    RECENT_CHAT,
    ChatLine,
    Said,
    Snapshot,
    TableChanged,
    TableEvent,
    TableInfo,
)
from fantan_protocol.rules import Secret, Sight
from fantan_server.sessions.identities import Identity
from fantan_server.sessions.peer import Peer, broadcast

# The list of watchers goes to every watcher, so in a crowd their comings and goings are gathered.
CROWD = 20
GATHER_SECONDS = 1.0


class Audience:
    """At `due`, a gathered change is to be told."""

    def __init__(self, seq: int, chat: list[ChatLine]) -> None:
        self.seq = seq
        self.chat = chat
        self.peers: dict[Identity, Peer] = {}
        self.due = inf
        self._gallery: Follower | None = None

    def tell(self, event: TableEvent) -> None:
        self.seq += 1
        broadcast(replace(event, seq=self.seq), self.peers.values())

    def confide(self, secret: Secret, sight_of: Callable[[Identity], Sight]) -> None:
        self.seq += 1
        by_sight: dict[Sight, list[Peer]] = {}
        for identity, peer in self.peers.items():
            by_sight.setdefault(sight_of(identity), []).append(peer)
        for sight, peers in by_sight.items():
            broadcast(replace(secret.seen_by(sight), seq=self.seq), peers)

    def say(self, line: ChatLine) -> None:
        self.chat = [*self.chat, line][-RECENT_CHAT:]
        self.tell(Said(line))

    def tell_change(self, old: TableInfo, new: TableInfo, now: float) -> None:
        if len(new.watchers) > CROWD and replace(old, watchers=new.watchers) == new:
            self.due = min(self.due, now + GATHER_SECONDS)
        else:
            self.tell_table(new)

    def tell_table(self, info: TableInfo) -> None:
        self.due = inf
        self.tell(TableChanged(info))

    def show(self, who: Identity, peer: Peer, snapshot: Snapshot) -> None:
        self.peers[who] = peer
        peer.send(snapshot)
        presenter = peer.dialect.translate
        if snapshot.seat is None and isinstance(presenter, Presenter):
            # All watchers are told the same, so one board serves them all.
            if self._gallery and self._gallery.table.seq == self.seq:
                presenter.follower = self._gallery
            self._gallery = presenter.follower
