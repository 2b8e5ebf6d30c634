"""The synchronous core of a server: a line comes in from a peer, and gets exactly one reply."""

from functools import partial
from typing import Any

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Reply, RequestId
from fantan_protocol.messages.codec import FROM_CLIENT, ClientMessage, Vocabulary
from fantan_protocol.messages.replies import Error, Leaders, Ok, Pong, Records
from fantan_protocol.messages.server_bots import Answer, Offer
from fantan_protocol.net.framing import MSGPACK, check_plain, encode, is_unicode, unpack_map
from fantan_server.bots.bot_pool import Computers
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.lobby.lobby import Lobby
from fantan_server.net.transports import Outlet
from fantan_server.services import Services
from fantan_server.sessions import trace
from fantan_server.sessions.accounts import People, Player
from fantan_server.sessions.admission import Admission
from fantan_server.sessions.greeting import Greeter, check_version
from fantan_server.sessions.outbox import Outbox
from fantan_server.sessions.peer import Peer
from fantan_server.storage.journal import Journal
from fantan_server.table import requests as table_requests
from fantan_server.table.table import Table

# No request needs more than a seat's 40 bets.
_LONGEST_ARRAY = 1024
_PLAIN_OK = encode(Ok())
_FROM_BOT_PROCESS: Vocabulary[ClientMessage | Offer | Answer] = Vocabulary(
    ClientMessage | Offer | Answer
)


class Router:
    def __init__(self, config: Config, journal: Journal, clock: Clock) -> None:
        self.config = config
        self.clock = clock
        self.computers = Computers(clock)
        self.outbox = Outbox(journal, config)
        people = People(journal, config.limits.name_length)
        services = Services(config, clock, journal, people, self.computers)
        self.admission = Admission(config.limits, clock, self.outbox.add)
        self.greeter = Greeter(services)
        self.line_bytes = config.limits.line_bytes
        self.lobby = Lobby(services)
        self._journal = journal
        self.lobby.restore()
        journal.forget_passers_by(keep=set(people.by_id))

    def connect(self, outlet: Outlet, address: str, private: bool = False) -> Peer:
        return self.admission.connect(outlet, address, private)

    def disconnect(self, peer: Peer, is_fault: bool = False) -> None:
        if is_fault:
            peer.dismiss("internal", "a fault in the server has closed the connection")
        self.lobby.listing.unsubscribe(peer)
        self.admission.release(peer)
        self.greeter.disconnect(peer)
        if peer.pending:
            self.outbox.flush()

    def receive(self, peer: Peer, line: bytes | None) -> bool:
        """Handle a line (None for one too long). False if the peer is over its rate limit."""
        if peer.closing:
            return True
        if peer.unwanted:
            peer.dismiss(peer.unwanted.reason, peer.unwanted.message)
            return True
        if self.config.trace:
            trace.received(peer, line)
        peer.heard_at = now = self.clock.now()
        request_id, is_counted = None, False
        try:
            fields = self._unpack(peer, line)
            request_id = _id_in(fields)
            check_plain(fields, self.config.limits.nesting)
            if peer.player is None:
                check_version(fields)
            request = (_FROM_BOT_PROCESS if peer.private else FROM_CLIENT).parse(fields)
            if not self._is_free(peer, request):
                is_counted = True
                peer.requests.spend(now)
            reply = self._route(peer, request, request_id)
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

    def _is_free(self, peer: Peer, request: object) -> bool:
        player = peer.player
        if player and player.table and table_requests.is_awaited(player.table, player, request):
            return True
        return peer is self.computers.supplier

    def _route(
        self, peer: Peer, request: ClientMessage | Offer | Answer, request_id: RequestId | None
    ) -> Reply | None:
        player = peer.player
        if player and player.table and type(request) is ask.Move:
            return self._at_table(player.table, peer, player, request, request_id)
        match request:
            case ask.Hello():
                _reply(peer, request_id, self.greeter.hello(peer, request))
                self.admission.welcome(peer, request.heartbeats)
                self.greeter.seat(peer)
            case Offer():
                self.computers.accept(peer, request)
                self.admission.welcome(peer, heartbeats=True)
            case Answer() if peer is self.computers.supplier:
                self.computers.answer(request)
            case Pong():
                pass
            case _ if player is None or isinstance(request, Answer):
                raise Refusal(
                    Code.HELLO_FIRST, 'first send {"type":"hello","protocol":1,"name":"…"}'
                )
            case _:
                return self._for_player(peer, player, request, request_id)
        return None

    def _for_player(
        self, peer: Peer, player: Player, request: ask.AnyRequest, request_id: RequestId | None
    ) -> Reply | None:
        lobby, table = self.lobby, player.table
        match request:
            case ask.Ping():
                return Pong()
            case ask.ListTables():
                lobby.listing.unsubscribe(peer)
                if request.live:
                    lobby.listing.subscribe(peer, request.page)
                return lobby.listing.page(request.page)
            case ask.ListRecords():
                return self._records(player, request)
            case ask.ListLeaders():
                leaders = self._journal.leaders(self.config.limits.page_size)
                return Leaders(leaders, self._journal.leader(player.id))
            case ask.Create():
                lobby.create(peer, player, request)
            case ask.Watch():
                wanted = lobby.enter(peer, player, request.table, request.password)
                if wanted is table:
                    raise Refusal(Code.ALREADY_AT_TABLE, "you are at that table already")
                wanted.watch(player)
            case ask.Sit(table=str(name)):
                lobby.enter(peer, player, name, request.password).sit(player, request.seat)
            case _ if table is None or isinstance(request, ask.Hello):
                raise Refusal(Code.NOT_AT_TABLE, "you are in the lobby: create, sit or watch first")
            case _:
                return self._at_table(table, peer, player, request, request_id)
        if player.table is not table:
            lobby.listing.unsubscribe(peer)
        return Ok()

    def _at_table(
        self,
        table: Table,
        peer: Peer,
        player: Player,
        request: ask.TableRequest,
        request_id: RequestId | None,
    ) -> Reply | None:
        try:
            return table_requests.handle(table, player, request, partial(_reply, peer, request_id))
        except Refusal:
            raise
        except Exception:
            table.fail()
            return Error(Code.INTERNAL, "a fault in the server has closed the table")

    def _records(self, player: Player, request: ask.ListRecords) -> Records:
        at_table = player.table.info.match if player.table else None
        match = request.match or at_table or player.last_match or ""
        hands, size = self._journal.count_records(match), self.config.limits.page_size
        if not hands and match != at_table:
            raise Refusal(Code.UNKNOWN_MATCH, "the server has no finished hand of that match")
        records = self._journal.records(match, request.page * size, size)
        return Records(match, request.page, max(-(-hands // size), 1), records)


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
