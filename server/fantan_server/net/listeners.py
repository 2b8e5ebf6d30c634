"""Listening sockets, and the loop that accepts from one."""

import errno
import socket
import ssl
import sys
from contextlib import suppress

import trio

from fantan_protocol.net.address import Address
from fantan_server.net.connection import serve_connection
from fantan_server.net.overflow import Spare, turn_away
from fantan_server.net.reader import C, Core
from fantan_server.net.site import NO_SITE, Site
from fantan_server.net.socket_poller import SocketPoller
from fantan_server.net.transports import SocketTransport, TlsTransport, Transport

_BACKLOG = 4096
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE)
# Finds a vanished peer that did not ask for heartbeats in about a minute and a half.
# TCP_KEEPALIVE is what macOS calls TCP_KEEPIDLE.
_KEEPALIVE = {"TCP_KEEPIDLE": 60, "TCP_KEEPALIVE": 60, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}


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
    site: Site = NO_SITE,
) -> None:
    """Serve each connection in `connections`, until cancelled."""

    def accept() -> tuple[Transport, str]:
        connected, address = listener.accept()
        try:
            return _transport_for(connected, connections, poller, tls), address[0]
        except OSError:
            connected.close()
            raise

    with Spare() as spare:
        while True:
            await trio.lowlevel.wait_readable(listener)
            spare.regain()
            try:
                transport, address = accept()
            except OSError as error:
                if error.errno in _OUT_OF_FILES:
                    spare.lend()
                    with suppress(OSError):
                        await turn_away(*accept(), site)
                    spare.regain()
                await trio.sleep(0.005)
            else:
                connections.start_soon(serve_connection, core, transport, address, private, site)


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
        # Python may know an option that an older system does not.
        with suppress(AttributeError, OSError):
            connected.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    if tls is None:
        return SocketTransport(nursery, connected, poller)
    return TlsTransport(nursery, connected, tls)
