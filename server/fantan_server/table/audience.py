"""Everyone connected at a table: it numbers the events, and gives each what they may see."""

from collections.abc import Callable

from msgspec.structs import replace

from fantan_protocol.messages.table import RECENT_CHAT, ChatLine, Said, TableEvent
from fantan_protocol.rules import Secret, Sight
from fantan_server.sessions.identities import Identity
from fantan_server.sessions.peer import Peer, broadcast


class Audience:
    def __init__(self, seq: int, chat: list[ChatLine]) -> None:
        self.seq = seq
        self.chat = chat
        self.peers: dict[Identity, Peer] = {}

    def tell(self, event: TableEvent) -> None:
        self.seq += 1
        broadcast(replace(event, seq=self.seq), self.peers.values())

    def confide(self, secret: Secret, sight_of: Callable[[Identity], Sight]) -> None:
        self.seq += 1
        for identity, peer in self.peers.items():
            peer.send(replace(secret.seen_by(sight_of(identity)), seq=self.seq))

    def say(self, line: ChatLine) -> None:
        self.chat = [*self.chat, line][-RECENT_CHAT:]
        self.tell(Said(line))
