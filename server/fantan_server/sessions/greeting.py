"""`hello`: passwords, tokens and resuming."""

import hmac
from typing import Any

from fantan_protocol import PROTOCOL_VERSION, __version__
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.replies import Welcome
from fantan_protocol.messages.requests import Hello
from fantan_protocol.rules.catalogue import OWN_GAMES
from fantan_server.names import checked_text
from fantan_server.services import Services
from fantan_server.sessions.accounts import Player, new_token
from fantan_server.sessions.peer import Peer
from fantan_server.sessions.rate_limits import ByAddress, Guesses


def check_version(fields: dict[str, Any]) -> None:
    """Before the other fields are looked at, since another version's `hello` may have others."""
    version = fields.get("protocol")
    if fields.get("type") == "hello" and type(version) is int and version != PROTOCOL_VERSION:
        raise Refusal(
            Code.BAD_PROTOCOL, f"this server speaks protocol {PROTOCOL_VERSION}, not {version}"
        )


class Greeter:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._clock = services.clock
        self._limits = limits = services.config.limits
        self._guesses = Guesses()
        self._hellos = ByAddress(
            "hellos", limits.requests_per_second, limits.connections_per_address
        )

    def disconnect(self, peer: Peer) -> None:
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
