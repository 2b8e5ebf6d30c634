"""A connection's life. Its first bytes say what it speaks: msgpack lines, JSON lines or HTTP.

Any of the three may come inside TLS.
"""

import logging
from contextlib import suppress
from http import HTTPMethod
from typing import TYPE_CHECKING, Generic

from fantan_protocol.language import tr
from fantan_protocol.net.framing import JSON, LineSplitter
from fantan_server.net.errands import wait_for_turn
from fantan_server.net.reader import C, Core, Reader
from fantan_server.net.server_key import ServerKey
from fantan_server.net.site import NO_SITE, Site
from fantan_server.net.tls import TLS_OPENING
from fantan_server.net.transports import BROKEN, Outlet, Transport

if TYPE_CHECKING:
    from fantan_server.net.websocket import WebSocket

log = logging.getLogger(__name__)

# PRI opens HTTP/2. No line begins as these do, for a letter is an integer in msgpack.
REQUEST_OPENINGS = tuple(f"{method} ".encode() for method in (*HTTPMethod, "PRI"))
_USE_HTTPS = (
    b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain; charset=utf-8\r\n"
    b"Connection: close\r\nContent-Length: %d\r\n\r\n%b"
)


async def serve_connection(
    core: Core[C],
    transport: Transport,
    address: str,
    private: bool = False,
    site: Site = NO_SITE,
    key: ServerKey | None = None,
) -> None:
    """Returns when the connection is closed. No fault of this connection escapes."""
    try:
        try:
            await _Connection(core, transport, address, private, site).converse(key)
        finally:
            await transport.finish()
    except Exception:
        log.exception("a fault in opening or closing a connection")


class _Connection(Generic[C]):
    """It is registered with the core for its whole life, so it always counts against the limits."""

    __slots__ = ("_address", "_caller", "_core", "_site", "_transport", "_websocket")

    def __init__(
        self, core: Core[C], transport: Transport, address: str, private: bool, site: Site
    ) -> None:
        self._core = core
        self._transport = transport
        self._address = address
        self._site = site
        self._websocket: WebSocket | None = None
        self._caller = core.connect(transport, site.proxies.guest(address), private)

    async def converse(self, key: ServerKey | None) -> None:
        is_fault = False
        try:
            with self._transport.reading, suppress(*BROKEN):
                opening = await self._opening(await self._first_bytes(key))
                if opening.startswith(REQUEST_OPENINGS):
                    await self._speak_http(opening)
                elif opening:
                    if opening.startswith(b"{"):
                        self._caller.encoding = JSON
                    reader = Reader(self._core, self._caller, LineSplitter(self._core.line_bytes))
                    await reader.read(self._transport, opening)
            await wait_for_turn()
        except Exception:
            log.exception("a fault has closed connection %d", self._caller.number)
            is_fault = True
        finally:
            self._core.disconnect(self._caller, is_fault)
            if self._websocket:
                self._websocket.close()

    async def _first_bytes(self, key: ServerKey | None) -> bytes:
        """Empty if the connection is to end."""
        data = await self._transport.receive()
        if key and data.startswith(TLS_OPENING):
            self._caller.is_encrypted = True
            return await self._transport.start_tls(key.context, data)
        if key and key.is_required:
            # A typed address opens as `http://`. Every HTTP request begins with a capital letter.
            if data[:1].isupper():
                body = tr("This server speaks TLS: put https:// before the address.").encode()
                self._transport.deliver(_USE_HTTPS % (len(body), body))
            return b""
        return data

    async def _opening(self, opening: bytes) -> bytes:
        """Read enough to tell HTTP from a line, unless the stream ends first."""
        while opening and any(
            each != opening and each.startswith(opening) for each in REQUEST_OPENINGS
        ):
            if not (data := await self._transport.receive()):
                break
            opening += data
        return opening

    async def _speak_http(self, opening: bytes) -> None:
        # Imported late: they are slow to load, and a terminal's own server needs neither.
        from fantan_server.net.http import HttpConnection
        from fantan_server.net.websocket import WebSocket, WebSocketReader

        transport, core = self._transport, self._core
        upgrade = await HttpConnection(transport, self._site, self._enter_again).serve(opening)
        if upgrade:
            self._websocket = WebSocket(transport, core.line_bytes, self._site.queued_bytes)
            caller = self._enter_again(self._websocket, upgrade.forwarded_for)
            await WebSocketReader(core, caller, self._websocket).read(transport, upgrade.rest)

    def _enter_again(self, outlet: Outlet, forwarded_for: str) -> C:
        """Each request may be another guest's, if a proxy sent it."""
        self._core.disconnect(self._caller)
        guest = self._site.proxies.guest(self._address, forwarded_for)
        self._caller = self._core.connect(outlet, guest, is_forwarded=bool(forwarded_for))
        self._caller.encoding = JSON
        self._caller.is_encrypted = self._transport.is_encrypted
        return self._caller
