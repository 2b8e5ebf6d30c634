"""Listening sockets, and the loop that accepts from one."""

import errno
import logging
import os
import socket
import ssl
import sys
from contextlib import suppress

import trio

from fantan_protocol.messages.replies import Goodbye
from fantan_protocol.net.address import Address
from fantan_protocol.net.framing import encode
from fantan_server.net.reader import C, Core, serve_connection
from fantan_server.net.socket_poller import SocketPoller
from fantan_server.net.transports import SocketTransport, StreamTransport, Transport

log = logging.getLogger(__name__)

_BACKLOG = 4096
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE)
_FULL = Goodbye("full", "the server can open no more connections: try again later", True)
# Finds a vanished peer that did not ask for heartbeats in about a minute and a half.
_KEEPALIVE = {"TCP_KEEPIDLE": 60, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}


class CannotListen(Exception):
    """The text names the cause and the remedy."""


def listen(host: str | None, port: int) -> list[socket.socket]:
    """With no host: all IPv4 interfaces, and on the same port all IPv6 ones if there are any."""
    try:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        listeners = [socket.create_server(address, family=family, backlog=_BACKLOG)]
    except (OSError, UnicodeError) as error:
        raise CannotListen(_why_not(Address(host or "0.0.0.0", port), error)) from None
    if host is None:
        with suppress(OSError):
            same_port = ("::", address_of(listeners[0]).port)
            listeners.append(
                socket.create_server(same_port, family=socket.AF_INET6, backlog=_BACKLOG)
            )
    for listener in listeners:
        listener.setblocking(False)
    return listeners


def address_of(listener: socket.socket) -> Address:
    return Address(*listener.getsockname()[:2])


def _why_not(address: Address, error: OSError | UnicodeError) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"port {address.port} is in use: stop what has it, or choose another with --port"
    if code == errno.EACCES:
        return f"you may not listen on port {address.port}: choose one above 1023 with --port"
    if code == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
        return f"{address.host} is not an address of this machine: correct --host, or leave it out"
    return f"cannot listen on {address}: {error}"


def allow_many_files() -> None:
    """The usual soft limit of 1,024 open files would cap the connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, yet refuses more than this.
        wanted = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def accept_from(
    listener: socket.socket,
    core: Core[C],
    connections: trio.Nursery,
    poller: SocketPoller,
    tls: ssl.SSLContext | None = None,
    private: bool = False,
) -> None:
    """Serve each connection in `connections`, until cancelled."""
    with _Spare() as spare:
        while True:
            await trio.lowlevel.wait_readable(listener)
            try:
                connected, address = listener.accept()
            except OSError as error:
                if error.errno in _OUT_OF_FILES:
                    spare.turn_away(listener)
                await trio.sleep(0.005)
                continue
            try:
                transport = _transport_for(connected, connections, poller, tls)
            except OSError:
                connected.close()
                continue
            connections.start_soon(serve_connection, core, transport, address[0], private)


def _transport_for(
    connected: socket.socket,
    nursery: trio.Nursery,
    poller: SocketPoller,
    tls: ssl.SSLContext | None,
) -> Transport:
    connected.setblocking(False)
    connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connected.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            connected.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    if tls is None:
        return SocketTransport(nursery, connected, poller)
    stream = trio.SocketStream(trio.socket.from_stdlib_socket(connected))
    return StreamTransport(
        nursery, trio.SSLStream(stream, tls, server_side=True, https_compatible=True)
    )


class _Spare:
    """A file descriptor held back, so that with none left a caller can still be told so."""

    def __init__(self) -> None:
        self._descriptor: int | None = None
        self._warned = False

    def __enter__(self) -> "_Spare":
        with suppress(OSError):
            self._descriptor = os.open(os.devnull, os.O_RDONLY)
        return self

    def __exit__(self, *_: object) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def turn_away(self, listener: socket.socket) -> None:
        if not self._warned:
            log.warning("out of file descriptors, so callers are turned away: raise `ulimit -n`")
            self._warned = True
        self.__exit__()
        with suppress(OSError), listener.accept()[0] as connected:
            connected.setblocking(False)
            connected.send(encode(_FULL))
            connected.recv(65536)
        self.__enter__()
