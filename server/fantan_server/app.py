"""A running server: its tasks, and the order in which they start and stop."""

import logging
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path

import msgspec
import trio

from fantan_protocol.language import speaking, tr
from fantan_protocol.process.lifeline import stop_child, wait_for_parent_exit
from fantan_server.banner import Banner
from fantan_server.bots.coach import CoachProcess
from fantan_server.bots.process import Children, start_supplier
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.net.lan import Lan
from fantan_server.net.listeners import accept_from, address_of, listen, room_for_connections
from fantan_server.net.mdns import Announcement, announce
from fantan_server.net.monitoring import Metrics
from fantan_server.net.server_key import ServerKey
from fantan_server.net.site import Site
from fantan_server.net.socket_poller import SocketPoller
from fantan_server.owner.messages import Key
from fantan_server.router import Router
from fantan_server.storage.automatic_backups import keep_backing_up
from fantan_server.storage.pruning import keep_pruning, make_room
from fantan_server.storage.stores import Stores
from fantan_server.storage.syncing import keep_on_disk

log = logging.getLogger(__name__)

# The first welcome should name the strategies, but a broken bot process must not keep people out.
_OFFER_SECONDS = 5.0
_GOODBYE_SECONDS = 1.0


@dataclass(frozen=True)
class Network:
    listeners: list[socket.socket]
    lan: Lan
    site: Site
    banner: Banner
    key: ServerKey | None = None
    announcement: Announcement | None = None

    def with_key(self, key: ServerKey) -> "Network":
        banner = replace(self.banner, key=key.fingerprint)
        announcement = self.announcement and replace(self.announcement, key=key.fingerprint)
        return replace(self, key=key, banner=banner, announcement=announcement)


async def serve(
    config: Config,
    stores: Stores,
    network: Network,
    exit_with_stdin: bool = False,
) -> None:
    """Run until a signal, or the end of standard input. Raises `JournalError`."""
    with listen("127.0.0.1", 0)[0] as private:
        # Nobody is let in without it, so it loads while the tables are restored.
        first = None
        with suppress(OSError):
            first = await start_supplier(address_of(private), config.private_secret, 1)
        try:
            config = _within_open_files(config)
            await _serve(config, stores, network, exit_with_stdin, private, first)
        finally:
            if first:
                await stop_child(first, patience=0)


async def _serve(
    config: Config,
    stores: Stores,
    network: Network,
    exit_with_stdin: bool,
    private: socket.socket,
    first_bot_process: trio.Process | None,
) -> None:
    router = Router(config, stores, Clock(trio.lowlevel.current_clock().current_time))
    make_room(stores, config.keep_days, router.tables.matches)
    # Only now is there sure to be room on the disk for a new key.
    network = network.with_key(network.key or ServerKey.from_journal(stores.transaction))
    folder = stores.transaction.path.parent
    metrics = Metrics(partial(_report_metrics, router, stores), config.metrics_token)
    network = replace(network, site=replace(network.site, metrics=metrics))
    with (
        trio.open_signal_receiver(*_stop_signals()) as signals,
        closing(SocketPoller()) as poller,
        _owner_key(folder, Key(address_of(private).port, router.secret)),
    ):
        network.banner.show()
        network.banner.show_console(router.owner.first_link)
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as tasks:

                async def stop_after(wait: Callable[[], Awaitable[object]]) -> None:
                    await wait()
                    # This comes before the bot processes stop, so that no table misses them.
                    _say_goodbye(router)
                    tasks.cancel_scope.cancel()

                tasks.start_soon(stop_after, signals.__anext__)
                tasks.start_soon(stop_after, router.outbox.run)
                if exit_with_stdin:
                    tasks.start_soon(stop_after, wait_for_parent_exit)
                tasks.start_soon(router.clock.run)
                tasks.start_soon(router.slow_work.run)
                tasks.start_soon(CoachProcess(router.coach, gives_way=not config.solo).run)
                tasks.start_soon(keep_on_disk, stores.transaction)
                if config.keep_days:
                    tasks.start_soon(keep_pruning, stores, config.keep_days, router.tables.matches)
                if config.keep_backups:
                    tasks.start_soon(keep_backing_up, folder, config.keep_backups)
                tasks.start_soon(poller.run)
                accept = partial(accept_from, core=router, connections=connections, poller=poller)
                children = Children(
                    router.bots, address_of(private), router.secret, first_bot_process
                )
                tasks.start_soon(partial(accept, private, private=True))
                await _start_accepting(children, network, tasks, accept)
            for listener in network.listeners:
                listener.close()
            connections.cancel_scope.relative_deadline = _GOODBYE_SECONDS
        router.outbox.flush()
    if router.outbox.failure:
        raise router.outbox.failure
    log.info("stopped; the tables are saved")


def _report_metrics(router: Router, stores: Stores) -> bytes:
    # Imported late: the library is slow to load, and most servers are never asked.
    from fantan_server.owner.metrics import exposition

    return exposition(router.owner.status(), router.admission.peers, stores.transaction)


@contextmanager
def _owner_key(folder: Path, key: Key) -> Iterator[None]:
    try:
        key.write(folder)
    except OSError as error:
        log.warning("--status and --backup cannot reach this server: %s", error)
    try:
        yield
    finally:
        with suppress(OSError):
            key.remove(folder)


def _within_open_files(config: Config) -> Config:
    """A caller can only be told that the server is full while a file descriptor is left."""
    room = room_for_connections()
    if room >= config.limits.connections:
        return config
    log.info("there is room for %d connections: raise `ulimit -n` for more", room)
    return replace(config, limits=msgspec.structs.replace(config.limits, connections=room))


def _stop_signals() -> Iterator[signal.Signals]:
    yield from (signal.SIGINT, signal.SIGTERM)
    # Under nohup, SIGHUP is ignored and should stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        yield signal.SIGHUP


async def _start_accepting(
    children: Children,
    network: Network,
    tasks: trio.Nursery,
    accept: Callable[..., Awaitable[None]],
) -> None:
    if network.site.files:
        # Otherwise the first browser would hold up every table while they load.
        import_module("fantan_server.net.http")
        import_module("fantan_server.net.websocket")
    tasks.start_soon(children.run)
    tasks.start_soon(network.lan.watch)
    tasks.start_soon(network.banner.follow)
    if network.announcement:
        tasks.start_soon(announce, network.announcement, network.lan)
    with trio.move_on_after(_OFFER_SECONDS):
        await children.offered.wait()
    for listener in network.listeners:
        tasks.start_soon(partial(accept, listener, key=network.key, site=network.site))


def _say_goodbye(router: Router) -> None:
    for peer in router.admission.peers:
        with speaking(peer.language):
            why = tr("The server has been stopped. Play goes on when it is back.")
        peer.dismiss("shutdown", why)
    router.outbox.flush()
