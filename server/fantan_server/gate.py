"""Connections arriving and leaving: limits, `hello`, passwords, resuming and heartbeats."""

import hmac
import logging
from collections import Counter
from functools import partial
from typing import Any

from fantan_protocol import PROTOCOL_VERSION, __version__
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.replies import OWN_GAMES, Goodbye, Welcome
from fantan_protocol.messages.requests import Hello, Ping
from fantan_server.clock import Alarm
from fantan_server.names import checked_text
from fantan_server.outbox import Outbox
from fantan_server.peer import Link, Peer
from fantan_server.players import Player, new_token
from fantan_server.services import Services
from fantan_server.throttle import Bucket, ByAddress, Guesses

log = logging.getLogger(__name__)

# A connection past the limit gets this long to show which encoding its refusal should be in.
_UNWANTED_SECONDS = 1.0


def check_version(fields: dict[str, Any]) -> None:
    """Before the other fields are looked at, since another version's `hello` may have others."""
    version = fields.get("protocol")
    if fields.get("type") == "hello" and type(version) is int and version != PROTOCOL_VERSION:
        raise Refusal(
            Code.BAD_PROTOCOL, f"this server speaks protocol {PROTOCOL_VERSION}, not {version}"
        )


class Gate:
    def __init__(self, services: Services, outbox: Outbox) -> None:
        self._services = services
        self._outbox = outbox
        self._clock = services.clock
        self._limits = services.config.limits
        self._guesses = Guesses()
        limits = self._limits
        self._hellos = ByAddress(
            "hellos", limits.requests_per_second, limits.connections_per_address
        )
        self._by_address: Counter[str] = Counter()
        self._admitted = 0
        self.peers: set[Peer] = set()

    def connect(self, link: Link, address: str, private: bool = False) -> Peer:
        limits = self._limits
        requests = Bucket("requests", limits.requests_per_second, limits.request_burst)
        peer = Peer(link, self._outbox, address, private, requests)
        self.peers.add(peer)
        if not private:
            peer.unwanted = self._refusal_for(peer)
            if not peer.unwanted:
                self._admitted += 1
                self._by_address[address] += 1
        peer.heard_at = now = self._clock.now()
        deadline = now + (_UNWANTED_SECONDS if peer.unwanted else limits.hello_seconds)
        peer.alarm = Alarm(self._clock, partial(self._check_on, peer))
        peer.alarm.ring_by(deadline)
        return peer

    def disconnect(self, peer: Peer) -> None:
        peer.closing = True
        self.peers.discard(peer)
        if peer.alarm:
            peer.alarm.discard()
        if not peer.private and not peer.unwanted:
            self._admitted -= 1
            self._by_address[peer.address] -= 1
            if not self._by_address[peer.address]:
                del self._by_address[peer.address]
        self._services.computers.lose(peer)
        if player := peer.player:
            peer.player = player.peer = None
            if player.table:
                player.table.guarded(player.table.changed)
            self._services.people.release_if_idle(player)

    def hello(self, peer: Peer, hello: Hello) -> Welcome:
        """Raises `Refusal`. Once the welcome is sent, call `seat`."""
        if peer.player:
            raise Refusal(Code.ALREADY_WELCOMED, f"you have said hello, as {peer.player.name}")
        player, token = self._identify(peer, hello)
        if old := player.peer:
            old.player = None
            old.dismiss("replaced", "you have connected again from somewhere else", reconnect=False)
        peer.player, player.peer = player, peer
        player.reviews, player.contributes = hello.reviews, hello.contributes
        if hello.heartbeats:
            self.expect_heartbeats(peer)
        return Welcome(
            protocol=PROTOCOL_VERSION,
            server=__version__,
            player=player.id,
            name=player.name,
            token=token,
            table=player.table.name if player.table else None,
            limits=self._limits,
            strategies=self._services.computers.strategies,
            games=OWN_GAMES,
        )

    def seat(self, peer: Peer) -> None:
        """Put a player who has resumed back at their table."""
        if peer.player and (table := peer.player.table):
            table.guarded(table.reconnected, peer.player)

    def expect_heartbeats(self, peer: Peer) -> None:
        peer.heartbeats = True
        if peer.alarm:
            peer.alarm.ring_by(peer.heard_at + self._limits.heartbeat_seconds)

    def _identify(self, peer: Peer, hello: Hello) -> tuple[Player, str]:
        if peer.private:
            return self._services.computers.recognise(hello.token), hello.token or ""
        if not peer.is_local:
            # A program that reconnects in a loop has a new request bucket each time.
            self._hellos[peer.address].spend(self._clock.now())
        self._check_password(peer, hello.password)
        name = checked_text(hello.name, self._limits.name_length, "a name")
        if hello.token is not None:
            return self._services.people.recognise(hello.token, name), hello.token
        token = new_token()
        return self._services.people.register(name, token), token

    def _check_password(self, peer: Peer, guess: str | None) -> None:
        password = self._services.config.password
        if password is None:
            return
        if not guess:
            raise Refusal(Code.BAD_PASSWORD, "this server has a password")
        is_right = hmac.compare_digest(guess.encode(), password.encode(errors="surrogateescape"))
        self._guesses.judge(peer.address, self._clock.now(), is_right, "the server's")

    def _refusal_for(self, peer: Peer) -> Goodbye | None:
        limits = self._limits
        if self._admitted >= limits.connections:
            why = f"the server has its {limits.connections} connections"
        elif not peer.is_local and self._by_address[peer.address] >= limits.connections_per_address:
            why = f"your machine has its {limits.connections_per_address} connections"
        else:
            return None
        return Goodbye("full", f"{why}: try again later", reconnect=True)

    def _check_on(self, peer: Peer) -> None:
        limits, now = self._limits, self._clock.now()
        if peer.unwanted:
            peer.dismiss(peer.unwanted.reason, peer.unwanted.message)
        elif not peer.heartbeats:
            if peer.player is None:
                peer.dismiss("no_hello", f"no hello came within {limits.hello_seconds} seconds")
        elif now >= peer.heard_at + limits.silence_seconds:
            log.info("connection %d has gone silent, and is dropped", peer.number)
            peer.dismiss("silent", f"nothing came from you for {limits.silence_seconds} seconds")
        elif peer.alarm:
            ping_at = peer.heard_at + limits.heartbeat_seconds
            if now >= ping_at:
                peer.send(Ping())
                give_up_at = peer.heard_at + limits.silence_seconds
                ping_at = min(now + limits.heartbeat_seconds, give_up_at)
            peer.alarm.ring_by(ping_at)
