"""A connection's life, and the reader that cuts its bytes into lines for the hub."""

import logging

import trio

from fantan_protocol.framing import JSON, LineSplitter
from fantan_server.hub import Hub
from fantan_server.links import BROKEN, BaseLink
from fantan_server.peer import Peer

log = logging.getLogger(__name__)

_LINES_AT_A_TIME = 32
# For each line past the rate limit, so that a flood takes a small share of the server's time.
_REST_SECONDS = 0.001


async def serve_link(hub: Hub, link: BaseLink, address: str, private: bool = False) -> None:
    """Returns when the connection is closed. No fault of this connection escapes."""
    try:
        try:
            await _converse(hub, link, hub.gate.connect(link, address, private))
        finally:
            await link.finish()
    except Exception:
        log.exception("a fault in opening or closing a connection")


async def _converse(hub: Hub, link: BaseLink, peer: Peer) -> None:
    try:
        with link.reading:
            reader = Reader(hub, peer)
            while await link.pump(reader.consume):
                await trio.sleep(reader.rest)
                while not reader.work():  # noqa: ASYNC110 (it rests; it does not poll)
                    await trio.sleep(reader.rest)
    except BROKEN:
        pass
    except Exception:
        log.exception("a fault has closed connection %d", peer.number)
        peer.dismiss("internal", "a fault in the server has closed the connection")
    finally:
        hub.disconnect(peer)
        if peer.pending:
            hub.outbox.flush()


class Reader:
    """When `consume` or `work` returns False, let others run: wait `rest`, then `work`."""

    __slots__ = ("_hub", "_is_new", "_lines", "_peer", "_splitter", "rest")

    def __init__(self, hub: Hub, peer: Peer) -> None:
        self._hub = hub
        self._peer = peer
        self._splitter = LineSplitter(hub.config.limits.line_bytes)
        self._lines: list[bytes | None] = []
        self._is_new = True
        self.rest = 0.0

    def consume(self, data: bytes) -> bool:
        if self._is_new:
            self._is_new = False
            if data.startswith(b"{"):
                self._peer.encoding = JSON
        self._lines = self._splitter.feed(data)
        if not self._lines and len(data) > 1024:
            # Most likely an endless line, which would otherwise be read as fast as it comes.
            self.rest = _REST_SECONDS
            return False
        return self.work()

    def work(self) -> bool:
        peer, lines = self._peer, self._lines
        self._lines, self.rest = lines[_LINES_AT_A_TIME:], 0.0
        for line in lines[:_LINES_AT_A_TIME]:
            is_blank = peer.encoding is JSON and line is not None and not line.strip()
            if is_blank or not self._hub.receive(peer, line):
                self.rest += _REST_SECONDS
        return not (self._lines or self.rest)
