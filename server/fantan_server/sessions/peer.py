"""A connection as the synchronous core sees it: somewhere to queue lines."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

from fantan_protocol.messages.base import Message
from fantan_protocol.messages.replies import Goodbye
from fantan_protocol.net.framing import JSON, MSGPACK, encode
from fantan_server.net.transports import Outlet
from fantan_server.sessions.rate_limits import Bucket

if TYPE_CHECKING:
    from fantan_server.sessions.accounts import Player

_numbers = count(1)


class Peer:
    """`private` marks the port of the server's own bot process.

    `is_addressed` says that `pending` has a line meant for this peer alone.
    """

    __slots__ = (
        "address",
        "closing",
        "encoding",
        "heard_at",
        "is_addressed",
        "number",
        "on_pending",
        "outlet",
        "pending",
        "player",
        "private",
        "requests",
        "unwanted",
    )

    def __init__(
        self,
        outlet: Outlet,
        on_pending: Callable[["Peer"], None],
        address: str,
        private: bool,
        requests: Bucket,
    ) -> None:
        self.outlet = outlet
        self.on_pending = on_pending
        self.address = address
        self.private = private
        self.requests = requests
        self.number = next(_numbers)
        self.encoding = MSGPACK
        self.pending: list[bytes] = []
        self.is_addressed = False
        self.player: Player | None = None
        self.heard_at = 0.0
        self.closing = False
        self.unwanted: Goodbye | None = None

    @property
    def is_local(self) -> bool:
        return self.address == "::1" or self.address.startswith("127.")

    def send(self, message: Message) -> None:
        self.is_addressed = True
        self.write(encode(message, self.encoding))

    def write(self, line: bytes) -> None:
        """Nothing leaves until the journal has what caused it."""
        if self.closing:
            return
        if not self.pending:
            self.on_pending(self)
        self.pending.append(line)

    def dismiss(self, reason: str, message: str, reconnect: bool = True) -> None:
        self.send(Goodbye(reason, message, reconnect))
        self.closing = True


def broadcast(message: Message, peers: list[Peer]) -> None:
    """Encode once for each encoding in use."""
    packed = text = None
    for peer in peers:
        if peer.encoding is MSGPACK:
            peer.write(packed := packed or encode(message))
        else:
            peer.write(text := text or encode(message, JSON))
