"""The one task that each connection has: it reads lines and hands them to the hub."""

import logging

import trio

from fantan_protocol.framing import Encoding, LineSplitter
from fantan_server.hub import Hub
from fantan_server.links import BROKEN, BaseLink
from fantan_server.peer import Peer

log = logging.getLogger(__name__)

# After this many lines in a row the others get their turn, and a peer over its rate limit rests.
_LINES_AT_A_TIME = 32
_REST_SECONDS = 0.02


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
            await _read_lines(hub, link, peer)
    except BROKEN:
        pass
    except Exception:
        log.exception("a fault has closed connection %d", peer.number)
        peer.dismiss("internal", "a fault in the server has closed the connection")
    finally:
        hub.disconnect(peer)
        if peer.pending:
            hub.outbox.flush()


async def _read_lines(hub: Hub, link: BaseLink, peer: Peer) -> None:
    splitter = LineSplitter(hub.config.limits.line_bytes)
    data = await link.receive()
    if data.startswith(b"{"):
        peer.encoding = Encoding.JSON
    handled, within_rate = 0, True
    while data:
        lines = splitter.feed(data)
        for line in lines:
            is_blank = peer.encoding is Encoding.JSON and line is not None and not line.strip()
            if not is_blank and not hub.receive(peer, line):
                within_rate = False
            handled += 1
            if handled >= _LINES_AT_A_TIME and (len(lines) > 1 or not within_rate):
                await trio.sleep(0 if within_rate and not is_blank else _REST_SECONDS)
                handled, within_rate = 0, True
        if not lines and len(data) > 1024:
            # Most likely an endless line, which would otherwise be read as fast as it comes.
            await trio.sleep(0.001)
        data = await link.receive()
