"""Connections that are nobody's own: for practice, and for reading a league."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from fantan_client.state.players import LocalPlayers
from fantan_client.storage.tokens import claim_store, visitor_stores
from fantan_protocol.messages.requests import Leave
from fantan_protocol.net.session import Login, Session

_VISITOR = "visitor"


@asynccontextmanager
async def visit(players: LocalPlayers, login: Login, key: str) -> AsyncIterator[Session]:
    """In the lobby, and the same player each time for one `key`, so that a server gains only one.

    The key must be that server's alone, since a token is a secret.
    """
    # A token that cannot be kept loses the player nothing, so there is no warning.
    with claim_store(visitor_stores(key), warn=lambda _: None) as store:
        session = await players.connect(replace(login, token=store.contents.tokens.get(_VISITOR)))
        store.keep(tokens={_VISITOR: session.welcome.token})
        if session.table:
            await session.request(Leave())
        yield session
