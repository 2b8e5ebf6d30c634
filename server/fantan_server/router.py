"""The synchronous core of a server: a line comes in from a peer, and gets exactly one reply."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, get_args

from msgspec import UNSET

from fantan_boards.catalogue import games_in_brief, games_in_full
from fantan_boards.languages import language_for
from fantan_protocol import PROTOCOL_VERSION, __version__
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import speaking, spoken, tr
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.accounts import AccountRequest, LinkDevice
from fantan_protocol.messages.base import Reply, RequestId
from fantan_protocol.messages.coach import Learn, ReviewHand, TryAgain
from fantan_protocol.messages.codec import FROM_CLIENT, ClientMessage, move_on
from fantan_protocol.messages.replies import Error, Ok, Pong, Welcome
from fantan_protocol.messages.tournament import TournamentRequest
from fantan_protocol.net.framing import JSON, check_plain, encode, is_unicode, unpack_map
from fantan_server.bots.bot_pool import BotPool
from fantan_server.bots.coach import Coach
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.lobby.account_desk import AccountDesk
from fantan_server.lobby.coaching import Coaching
from fantan_server.lobby.front_desk import FrontDesk
from fantan_server.lobby.tables import LiveTables
from fantan_server.net.reader import Errand
from fantan_server.net.transports import Outlet
from fantan_server.owner.console import Console
from fantan_server.owner.desk import OwnerDesk
from fantan_server.private_port import PrivatePort
from fantan_server.runners.runner import Services
from fantan_server.sessions import trace
from fantan_server.sessions.accounts import Accounts
from fantan_server.sessions.admission import Admission
from fantan_server.sessions.greeting import Greeter, check_version
from fantan_server.sessions.identities import Account, Identity, Wishes
from fantan_server.sessions.outbox import Outbox
from fantan_server.sessions.peer import Peer
from fantan_server.sessions.rate_limits import Guesses
from fantan_server.sessions.slow_work import Outcome, Slow, SlowWork
from fantan_server.storage.stores import Stores
from fantan_server.table import absence, actions
from fantan_server.table.shuffler import DealSource
from fantan_server.tournament.desk import TournamentDesk
from fantan_server.tournament.venue import Venue

# The longest array in a request is a record's moves. This allows 1,024 in a line of the usual size.
_BYTES_AN_ITEM = 8
_PLAIN_OK = encode(Ok()), encode(Ok(), JSON)
# These can take milliseconds and no table waits for them, so they queue behind moves.
_ERRANDS = frozenset(
    {
        *(ask.Hello, ask.Create, ask.Sit, ask.Watch, ask.Leave, ask.Start, ask.Invite),
        *(ask.ListTables, ask.ListRecords, ask.ShowHand, ask.ListLeaders, ask.ListLeague),
        *(ask.ShowPlayer, ask.ListMatches, ReviewHand, TryAgain, Learn, LinkDevice),
        *get_args(TournamentRequest),
    }
)


class Router:
    def __init__(
        self, config: Config, stores: Stores, clock: Clock, deals: DealSource | None = None
    ) -> None:
        self.config = config
        self.clock = clock
        self.line_bytes = config.limits.line_bytes
        self._online: dict[Identity | None, Peer] = {}
        self._accounts = accounts = Accounts(stores.accounts, config.limits, clock, self._online)
        self.outbox = Outbox(stores, config, clock)
        self.admission = Admission(config, clock, self.outbox.add)
        self.bots = BotPool(clock, self._online)
        services = Services(
            config, clock, deals or DealSource(), self.bots, stores.league, stores, self._online
        )
        self.tables = LiveTables(services, accounts)
        self.coach = Coach()
        self._coaching = Coaching(self.tables, stores.archive, self.coach)
        guesses = Guesses()
        self._front_desk = FrontDesk(self.tables, services, self._coaching, guesses)
        venue = Venue(services, self.tables, accounts, self.coach, guesses)
        self.tournaments = TournamentDesk(venue)
        self._account_desk = AccountDesk(accounts, self.tables, services)
        self.slow_work = SlowWork()
        self.owner = OwnerDesk(self.tables, self.tournaments, accounts, services)
        self._console = Console(self.owner, self.admission)
        self._greeter = Greeter(config, clock, accounts, self.tables.of, self.owner.admit)
        self.secret = config.private_secret
        self._private = PrivatePort(self.tables, self.bots, self.admission, self.owner, self.secret)
        self.tables.restore(self.tournaments.restore())
        self.tournaments.resume()
        accounts.forget_passers_by()

    def connect(
        self, outlet: Outlet, address: str, private: bool = False, is_forwarded: bool = False
    ) -> Peer:
        return self.admission.connect(outlet, address, private, is_forwarded)

    def disconnect(self, peer: Peer, is_fault: bool = False) -> None:
        if is_fault:
            with speaking(peer.language):
                peer.dismiss("internal", tr("A fault in the server has closed the connection."))
        self.tables.listing.unsubscribe(peer)
        self.tournaments.unfollow(peer)
        self.admission.release(peer)
        self._private.disconnect(peer)
        if who := peer.identity:
            del self._online[who]
            self.tables.at_table_of(who, partial(absence.dropped, silent_since=peer.silent_since))
            self.tables.release_if_idle(who)
            self.tournaments.note_presence(who)
        if peer.pending:
            self.outbox.flush()

    def receive(self, peer: Peer, line: bytes | None, may_wait: bool = False) -> bool | Errand:
        """As `Core.receive`. The line is handled in its sender's language."""
        if peer.language is not spoken():
            with speaking(peer.language):
                return self.receive(peer, line, may_wait)
        if peer.closing:
            return True
        if peer.unwanted:
            with suppress(Refusal):
                _meet(peer, self._unpack(peer, line))
            self.admission.turn_away(peer)
            return True
        if peer.held is not None:
            peer.held.append(line)
            if len(peer.held) > self.config.limits.request_burst:
                why = tr("Too many requests came while your passphrase was checked.")
                peer.dismiss("too_fast", why)
            return True
        if self.config.trace:
            trace.received(peer, line)
        peer.heard_at = self.clock.now()
        if peer.private:
            self._private.receive(peer, line)
            return True
        who, request_id = peer.identity, None
        request: ClientMessage | None
        if who and line and (request := move_on(line, peer.encoding is JSON)):
            request_id = request.id if request.id is not UNSET else None
        else:
            try:
                fields = self._unpack(peer, line)
                request_id = _id_in(fields)
                check_plain(fields, self.config.limits.nesting)
                if who is None:
                    _meet(peer, fields)
                    if reply := self._console.answer(peer, fields):
                        _reply(peer, request_id, reply)
                        return True
                request = FROM_CLIENT.parse(fields)
            except Refusal as refusal:
                return _refuse(peer, request_id, _counted(peer, refusal))
        runner = self.tables.of.get(who)
        if type(request) not in _ERRANDS and not (runner and runner.must_give_way()):
            return self._handle(peer, request, request_id)
        errand = partial(self._handle_later, peer, request, request_id)
        return errand if may_wait else errand()

    def _handle_later(
        self, peer: Peer, request: ClientMessage, request_id: RequestId | None
    ) -> bool:
        with speaking(peer.language):
            return peer.closing or self._handle(peer, request, request_id)

    def _unpack(self, peer: Peer, line: bytes | None) -> dict[str, Any]:
        if line is None:
            longest = self.config.limits.line_bytes
            raise Refusal(Code.LINE_TOO_LONG, f"A line may have {longest} bytes.")
        return unpack_map(line, peer.encoding, self.line_bytes // _BYTES_AN_ITEM)

    def _handle(self, peer: Peer, request: ClientMessage, request_id: RequestId | None) -> bool:
        who = peer.identity
        runner = self.tables.of.get(who)
        is_awaited = who and runner and actions.is_awaited(runner.table, who, request)
        reply: Reply | None
        try:
            if who and runner and is_awaited:
                reply = self.tables.request(runner, who, request)
                if request_id is None and type(reply) is Ok:
                    # Nobody waits for a reply that has no id, so it may leave with the next event.
                    peer.write(_PLAIN_OK[peer.encoding is JSON])
                    return True
            else:
                peer.requests.spend(peer.heard_at)
                reply = self._route(peer, request, request_id)
        except Refusal as refusal:
            return _refuse(peer, request_id, _counted(peer, refusal) if is_awaited else refusal)
        if reply:
            _reply(peer, request_id, reply)
        return True

    def _route(
        self, peer: Peer, request: ClientMessage, request_id: RequestId | None
    ) -> Reply | None:
        who = peer.identity
        if isinstance(request, ask.Hello):
            self._hello(peer, request, request_id)
            return None
        if isinstance(request, Pong):
            return None
        if who is None:
            raise Refusal(Code.HELLO_FIRST, 'First send {"type":"hello","protocol":1,"name":"…"}.')
        if isinstance(request, ask.Ping):
            return Pong()
        if isinstance(request, ask.Protect):
            slow = self._greeter.protect(peer, who, request.passphrase)
            self._later(peer, request_id, slow, lambda _: _reply(peer, request_id, Ok()))
            return None
        if isinstance(request, AccountRequest):
            self._account_desk.handle(peer, who, request, partial(_reply, peer, request_id))
            return None
        if isinstance(request, ReviewHand):
            self._coaching.review(peer, who, request, partial(_reply, peer, request_id))
            return None
        if isinstance(request, TournamentRequest):
            return self.tournaments.handle(peer, who, request, partial(_reply, peer, request_id))
        if isinstance(request, ask.Invite) and request.tournament is not None:
            return self.tournaments.invitation(request.tournament)
        runner = self.tables.of.get(who)
        if type(request) is (ask.Chat if runner else ask.LobbyChat):
            self.owner.check_may_chat(peer, who)
            self._accounts.spend_chat(who, peer.heard_at)
        if reply := self._front_desk.handle(peer, who, request):
            return reply
        if runner is None:
            raise Refusal(
                Code.NOT_AT_TABLE, tr("You are in the lobby: create, sit or watch first.")
            )
        return self.tables.request(runner, who, request, partial(_reply, peer, request_id))

    def _hello(self, peer: Peer, hello: ask.Hello, request_id: RequestId | None) -> None:
        found = self._greeter.identify(peer, hello)
        welcome = partial(self._welcome, peer, hello, request_id)
        if isinstance(found, Slow):
            self._later(peer, request_id, found, welcome)
        else:
            welcome(found)

    def _welcome(
        self,
        peer: Peer,
        hello: ask.Hello,
        request_id: RequestId | None,
        found: tuple[Account, str],
    ) -> None:
        who, token = found
        runner, boards = self.tables.of.get(who), ask.BOARDS in hello.understands
        old = self._online.get(who)
        silent_since = old.silent_since if old else inf
        if old:
            old.identity = None
            with speaking(old.language):
                why = tr("You have connected again from somewhere else.")
            old.dismiss("replaced", why, reconnect=False)
        peer.identity, peer.token, peer.wants_boards = who, token, boards
        peer.wants_changes = ask.CHANGES in hello.understands
        who.wishes = Wishes(
            hello.reviews,
            hello.contributes,
            hello.reviews or boards,
            peer.language,
            hello.only_watches,
        )
        self._online[who] = peer
        self.owner.note_arrival(peer, who)
        self.admission.welcome(peer, hello.heartbeats)
        welcome = Welcome(
            protocol=PROTOCOL_VERSION,
            server=__version__,
            player=who.id,
            name=who.name,
            token=token,
            table=runner.table.name if runner else None,
            limits=self.config.limits,
            strategies=self.bots.strategies,
            games=(games_in_full if boards else games_in_brief)(peer.language),
            understands=[word for word in ask.UNDERSTOOD if word in hello.understands],
            protected=who.is_protected,
            may_sign_in=not who.is_protected and self._accounts.holder_of(hello.name) is not None,
            language=peer.language.tag,
            tournament=self.tournaments.latest_of(who),
        )
        _reply(peer, request_id, welcome)
        self.tables.at_table_of(who, partial(absence.returned, silent_since=silent_since))
        self.tournaments.note_presence(who)

    def _later(
        self, peer: Peer, request_id: RequestId | None, slow: Slow, then: Callable[[Any], None]
    ) -> None:
        """Requests are handled in order, so the peer's next ones wait for this."""

        def finish(outcome: Outcome) -> None:
            lines, peer.held = peer.held or [], None
            if peer.closing:
                return
            try:
                with speaking(peer.language):
                    then(outcome())
            except Refusal as refusal:
                _refuse(peer, request_id, refusal)
            for line in lines:
                self.receive(peer, line)

        self.slow_work.submit(slow, peer.address, finish)
        peer.held = []


def _meet(peer: Peer, fields: dict[str, Any]) -> None:
    """Read the language before the rest of `hello`, so that even its refusal is translated."""
    tag = fields.get("language")
    peer.language = language_for(tag if isinstance(tag, str) else None)
    with speaking(peer.language):
        check_version(fields)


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
    peer.send(reply)


def _counted(peer: Peer, refusal: Refusal) -> Refusal:
    """A refused line counts against the rate too, so that garbage is slowed like anything else."""
    try:
        peer.requests.spend(peer.heard_at)
    except Refusal as too_fast:
        return too_fast
    return refusal


def _refuse(peer: Peer, request_id: RequestId | None, refusal: Refusal) -> bool:
    """False if the peer is over its rate limit."""
    _reply(peer, request_id, Error(str(refusal.code), refusal.message, refusal.retry_seconds))
    return refusal.code != Code.TOO_FAST
