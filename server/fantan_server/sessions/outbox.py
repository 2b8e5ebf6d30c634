"""Commit, then tell: the one place where anything leaves the server.

Handlers only queue journal writes and lines. Once a pass of the event loop, `flush` makes one
commit for all of them, and then one send for each connection.
"""

import logging

import trio

from fantan_protocol.messages.replies import Goodbye
from fantan_protocol.net.framing import encode
from fantan_server.config import Config
from fantan_server.sessions import trace
from fantan_server.sessions.peer import Peer
from fantan_server.storage.database import JournalError
from fantan_server.storage.stores import Stores

log = logging.getLogger(__name__)


class Outbox:
    """After a commit has failed, `failure` is set and only goodbyes are sent."""

    def __init__(self, stores: Stores, config: Config) -> None:
        self._stores = stores
        self._config = config
        self._peers: list[Peer] = []
        self._sleeper: trio.lowlevel.Task | None = None
        self.failure: JournalError | None = None
        stores.transaction.on_write = self._wake

    def add(self, peer: Peer) -> None:
        self._peers.append(peer)
        if self._sleeper:
            self._wake()

    def flush(self, addressed_only: bool = False) -> None:
        """A busy server first sends only to peers with a reply or a prompt, who may be waiting on
        it. Those who have just events get them a few moves at a time, which saves many sends."""
        if self.failure is None:
            try:
                self._stores.commit()
            except JournalError as error:
                self.failure = error
                self._wake()
        peers, self._peers = self._peers, []
        most_queued = self._config.limits.queued_bytes
        for peer in peers:
            if addressed_only and not peer.is_addressed:
                self._peers.append(peer)
                continue
            lines, peer.pending, peer.is_addressed = peer.pending, [], False
            if self.failure:
                lines, peer.closing = [encode(_CANNOT_SAVE, peer.encoding)], True
            if self._config.trace:
                trace.sent(peer, lines)
            queued = peer.outlet.deliver(b"".join(lines))
            # A bot process takes the lines of many, and is watched by its heartbeat.
            if queued > most_queued and not (peer.closing or peer.private):
                log.warning("connection %d has stopped reading, and is dropped", peer.number)
                peer.outlet.deliver(encode(_NOT_READING, peer.encoding))
                peer.closing = True
            if peer.closing:
                peer.outlet.hang_up()

    async def run(self) -> JournalError:
        """Flush whenever there is something to flush. Returns only if the journal fails."""
        while True:
            self.flush()
            if self.failure:
                return self.failure
            # Far cheaper than a new trio.Event, and this happens on every pass of the loop.
            self._sleeper = trio.lowlevel.current_task()
            await trio.lowlevel.wait_task_rescheduled(self._abort_sleep)

    def _wake(self) -> None:
        if sleeper := self._sleeper:
            self._sleeper = None
            trio.lowlevel.reschedule(sleeper)

    def _abort_sleep(self, _: object) -> trio.lowlevel.Abort:
        self._sleeper = None
        return trio.lowlevel.Abort.SUCCEEDED


_CANNOT_SAVE = Goodbye("shutdown", "the server cannot save its games, and has stopped", True)
_NOT_READING = Goodbye("not_reading", "you stopped reading what the server sent", True)
