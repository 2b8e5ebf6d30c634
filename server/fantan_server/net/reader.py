"""A connection's life, and the reader that cuts its bytes into lines for the core."""

import logging
from typing import Generic, Protocol, TypeVar

import trio

from fantan_protocol.net.framing import JSON, Encoding, LineSplitter
from fantan_server.net.transports import BROKEN, Outlet, Transport

log = logging.getLogger(__name__)

_LINES_AT_A_TIME = 32
# For each line past the rate limit, so that a flood takes a small share of the server's time.
_REST_SECONDS = 0.001


class Caller(Protocol):
    """What the core keeps for a connection."""

    number: int
    encoding: Encoding


C = TypeVar("C", bound=Caller)


class Core(Protocol[C]):
    """The synchronous part of the server, to which connections are handed."""

    line_bytes: int

    def connect(self, outlet: Outlet, address: str, private: bool = False) -> C: ...

    def receive(self, caller: C, line: bytes | None, /) -> bool:
        """Handle a line (None for one too long). False if the caller is over its rate limit."""

    def disconnect(self, caller: C, /, is_fault: bool = False) -> None: ...


async def serve_connection(
    core: Core[C], transport: Transport, address: str, private: bool = False
) -> None:
    """Returns when the connection is closed. No fault of this connection escapes."""
    try:
        try:
            await _converse(core, transport, core.connect(transport, address, private))
        finally:
            await transport.finish()
    except Exception:
        log.exception("a fault in opening or closing a connection")


async def _converse(core: Core[C], transport: Transport, caller: C) -> None:
    is_fault = False
    try:
        with transport.reading:
            reader = Reader(core, caller)
            while await transport.pump(reader.consume):
                await trio.sleep(reader.rest)
                while not reader.work():  # noqa: ASYNC110 (it rests; it does not poll)
                    await trio.sleep(reader.rest)
    except BROKEN:
        pass
    except Exception:
        log.exception("a fault has closed connection %d", caller.number)
        is_fault = True
    finally:
        core.disconnect(caller, is_fault)


class Reader(Generic[C]):
    """When `consume` or `work` returns False, let others run: wait `rest`, then `work`."""

    __slots__ = ("_caller", "_core", "_is_new", "_lines", "_splitter", "rest")

    def __init__(self, core: Core[C], caller: C) -> None:
        self._core = core
        self._caller = caller
        self._splitter = LineSplitter(core.line_bytes)
        self._lines: list[bytes | None] = []
        self._is_new = True
        self.rest = 0.0

    def consume(self, data: bytes) -> bool:
        if self._is_new:
            self._is_new = False
            if data.startswith(b"{"):
                self._caller.encoding = JSON
        self._lines = self._splitter.feed(data)
        if not self._lines and len(data) > 1024:
            # Most likely an endless line, which would otherwise be read as fast as it comes.
            self.rest = _REST_SECONDS
            return False
        return self.work()

    def work(self) -> bool:
        caller, lines = self._caller, self._lines
        self._lines, self.rest = lines[_LINES_AT_A_TIME:], 0.0
        for line in lines[:_LINES_AT_A_TIME]:
            is_blank = caller.encoding is JSON and line is not None and not line.strip()
            if is_blank or not self._core.receive(caller, line):
                self.rest += _REST_SECONDS
        return not (self._lines or self.rest)
