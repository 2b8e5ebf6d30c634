"""The synchronous core of a server: a line comes in from a peer, and gets exactly one reply."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fantan_protocol import PROTOCOL_VERSION, __version__
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Reply, RequestId
from fantan_protocol.messages.codec import FROM_CLIENT, ClientMessage, Vocabulary
from fantan_protocol.messages.replies import Error, Ok, Pong, Welcome
from fantan_protocol.messages.server_bots import Answer, Offer
from fantan_protocol.net.framing import MSGPACK, check_plain, encode, is_unicode, unpack_map
from fantan_protocol.rules.catalogue import BRIEF_GAMES
from fantan_server.bots.bot_pool import HEARTBEAT_SECONDS, BotPool
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.lobby.front_desk import FrontDesk
from fantan_server.lobby.tables import LiveTables
from fantan_server.net.transports import Outlet
from fantan_server.sessions import trace
from fantan_server.sessions.accounts import Accounts
from fantan_server.sessions.admission import Admission
from fantan_server.sessions.dialects import UNDERSTOOD, dialect_of
from fantan_server.sessions.greeting import Greeter, check_version
from fantan_server.sessions.identities import Account, Identity
from fantan_server.sessions.outbox import Outbox
from fantan_server.sessions.peer import Peer
from fantan_server.sessions.slow_work import Slow, SlowWork
from fantan_server.storage.stores import Stores
from fantan_server.table import requests as table_requests
from fantan_server.table.services import Services
from fantan_server.table.shuffler import DealSource
from fantan_server.table.table import Table

# No request needs more than a seat's 40 bets.
_LONGEST_ARRAY = 1024
_PLAIN_OK = encode(Ok())
_FROM_BOT_PROCESS: Vocabulary[ClientMessage | Offer | Answer] = Vocabulary(
    ClientMessage | Offer | Answer
)


class Router:
    def __init__(
        self, config: Config, stores: Stores, clock: Clock, deals: DealSource | None = None
    ) -> None:
        self.config = config
        self.clock = clock
        self.line_bytes = config.limits.line_bytes
        self._online: dict[Identity | None, Peer] = {}
        self._accounts = accounts = Accounts(stores.accounts, config.limits)
        self.outbox = Outbox(stores, config)
        self.admission = Admission(config.limits, clock, self.outbox.add)
        self.bots = BotPool(clock, self._online)
        services = Services(config, clock, stores, self._online, self.bots, deals or DealSource())
        self.tables = LiveTables(services, accounts)
        self._front_desk = FrontDesk(self.tables, services)
        self.slow_work = SlowWork()
        self._greeter = Greeter(config, clock, accounts, self.bots.by_token, self.tables.of)
        self.tables.restore()
        stores.accounts.forget_passers_by(keep=accounts.active)

    def connect(self, outlet: Outlet, address: str, private: bool = False) -> Peer:
        return self.admission.connect(outlet, address, private)

    def disconnect(self, peer: Peer, is_fault: bool = False) -> None:
        if is_fault:
            peer.dismiss("internal", "a fault in the server has closed the connection")
        self.tables.listing.unsubscribe(peer)
        self.admission.release(peer)
        self.bots.lose(peer)
        if who := peer.identity:
            del self._online[who]
            if table := self.tables.of.get(who):
                self.tables.run_unasked(table, table.changed)
            self.tables.release_if_idle(who)
        if peer.pending:
            self.outbox.flush()

    def receive(self, peer: Peer, line: bytes | None) -> bool:
        """Handle a line (None for one too long). False if the peer is over its rate limit."""
        if peer.closing:
            return True
        if peer.unwanted:
            peer.dismiss(peer.unwanted.reason, peer.unwanted.message)
            return True
        if peer.held is not None:
            peer.held.append(line)
            if len(peer.held) > self.config.limits.request_burst:
                peer.dismiss("too_fast", "too many requests came while your passphrase was checked")
            return True
        if self.config.trace:
            trace.received(peer, line)
        peer.heard_at = now = self.clock.now()
        request_id, is_counted = None, False
        try:
            fields = self._unpack(peer, line)
            request_id = _id_in(fields)
            check_plain(fields, self.config.limits.nesting)
            if peer.identity is None:
                check_version(fields)
            request = (_FROM_BOT_PROCESS if peer.private else FROM_CLIENT).parse(fields)
            table = self.tables.of.get(peer.identity)
            is_awaited = table and table_requests.is_awaited(table, peer.identity, request)
            if not (is_awaited or peer is self.bots.process):
                is_counted = True
                peer.requests.spend(now)
            reply = self._route(peer, table, request, request_id)
        except Refusal as refusal:
            error = _error(refusal if is_counted else _counted(peer, now, refusal))
            _reply(peer, request_id, error)
            return error.code != Code.TOO_FAST
        if reply:
            _reply(peer, request_id, reply)
        return True

    def _unpack(self, peer: Peer, line: bytes | None) -> dict[str, Any]:
        if line is None:
            longest = self.config.limits.line_bytes
            raise Refusal(Code.LINE_TOO_LONG, f"a line may have {longest} bytes")
        return unpack_map(line, peer.encoding, _LONGEST_ARRAY)

    def _route(
        self,
        peer: Peer,
        table: Table | None,
        request: ClientMessage | Offer | Answer,
        request_id: RequestId | None,
    ) -> Reply | None:
        who = peer.identity
        match request:
            case ask.Move() | ask.PlaceBets() if table and who:
                pass
            case ask.Hello():
                self._hello(peer, request, request_id)
                return None
            case Offer():
                self.bots.accept(peer, request)
                self.admission.expect_heartbeats(peer, *HEARTBEAT_SECONDS)
                return None
            case Answer() if peer is self.bots.process:
                self.bots.answer(request)
                return None
            case Pong():
                return None
            case _ if who is None or isinstance(request, Answer):
                raise Refusal(
                    Code.HELLO_FIRST, 'first send {"type":"hello","protocol":1,"name":"…"}'
                )
            case ask.Ping():
                return Pong()
            case ask.Protect() if isinstance(who, Account):
                slow = self._greeter.protect(peer, who, request.passphrase)
                self._later(peer, request_id, slow, lambda _: _reply(peer, request_id, Ok()))
                return None
            case _ if isinstance(who, Account):
                if type(request) is (ask.Chat if table else ask.LobbyChat):
                    self._accounts.spend_chat(who, self.clock.now())
                if reply := self._front_desk.handle(peer, who, request):
                    return reply
        if table is None or who is None:
            raise Refusal(Code.NOT_AT_TABLE, "you are in the lobby: create, sit or watch first")
        reply_later = partial(_reply, peer, request_id)
        return self.tables.run(table, table_requests.handle, table, who, request, reply_later)

    def _hello(self, peer: Peer, hello: ask.Hello, request_id: RequestId | None) -> None:
        found, welcome = (
            self._greeter.identify(peer, hello),
            partial(self._welcome, peer, hello, request_id),
        )
        if isinstance(found, Slow):
            self._later(peer, request_id, found, welcome)
        else:
            welcome(found)

    def _welcome(
        self,
        peer: Peer,
        hello: ask.Hello,
        request_id: RequestId | None,
        found: tuple[Identity, str],
    ) -> None:
        who, token = found
        table, dialect = self.tables.of.get(who), dialect_of(hello)
        if table:
            dialect.check_follows(table.terms.game, table.terms.options)
        if old := self._online.get(who):
            old.identity = None
            old.dismiss("replaced", "you have connected again from somewhere else", reconnect=False)
        peer.identity, peer.dialect, self._online[who] = who, dialect, peer
        self.admission.welcome(peer, hello.heartbeats)
        is_protected = isinstance(who, Account) and who.is_protected
        welcome = Welcome(
            protocol=PROTOCOL_VERSION,
            server=__version__,
            player=who.id if isinstance(who, Account) else 0,
            name=who.name,
            token=token,
            table=table.name if table else None,
            limits=self.config.limits,
            strategies=self.bots.strategies,
            games=BRIEF_GAMES,
            understands=[word for word in UNDERSTOOD if word in hello.understands],
            protected=is_protected,
            may_sign_in=not is_protected and self._accounts.holder_of(hello.name) is not None,
        )
        _reply(peer, request_id, welcome)
        if table:
            self.tables.run_unasked(table, partial(table.reconnected, who))

    def _later(
        self, peer: Peer, request_id: RequestId | None, slow: Slow, then: Callable[[Any], None]
    ) -> None:
        """Requests are handled in order, so the peer's next ones wait for this."""

        def finish(result: object) -> None:
            lines, peer.held = peer.held or [], None
            if peer.closing:
                return
            try:
                then(slow.finish(result))
            except Refusal as refusal:
                _reply(peer, request_id, _error(refusal))
            for line in lines:
                self.receive(peer, line)

        self.slow_work.submit(Slow(slow.work, finish))
        peer.held = []


def _id_in(fields: dict[str, Any]) -> RequestId | None:
    """Read apart from the rest, so that the refusal of a malformed request can quote it."""
    request_id = fields.get("id")
    if request_id is None or (type(request_id) is int and abs(request_id) <= 2**53):
        return request_id
    is_text = type(request_id) is str and len(request_id) <= 64 and is_unicode(request_id)
    return request_id if is_text else None


def _reply(peer: Peer, request_id: RequestId | None, reply: Reply) -> None:
    if request_id is not None:
        reply.re = request_id
    elif type(reply) is Ok and peer.encoding is MSGPACK:
        # With no id to match it by, nobody is waiting for it.
        peer.write(_PLAIN_OK)
        return
    peer.send(reply)


def _counted(peer: Peer, now: float, refusal: Refusal) -> Refusal:
    """A refused line counts against the rate too, so that garbage is slowed like anything else."""
    try:
        peer.requests.spend(now)
    except Refusal as too_fast:
        return too_fast
    return refusal


def _error(refusal: Refusal) -> Error:
    return Error(str(refusal.code), refusal.message, refusal.retry_seconds)
