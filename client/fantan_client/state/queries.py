"""Questions to a server that may be many in a row."""

from collections.abc import AsyncIterator
from typing import TypeVar

import trio

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Reply, Request
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Records
from fantan_protocol.messages.requests import ListRecords
from fantan_protocol.net.session import Session

R = TypeVar("R", bound=Reply)


async def ask_patiently(session: Session, request: Request, reply_type: type[R]) -> R:
    """As `Session.ask`, but it waits out the server's rate limit, and a busy coach."""
    while True:
        try:
            return await session.ask(request, reply_type)
        except Refusal as refusal:
            if refusal.code not in (Code.TOO_FAST, Code.COACH_BUSY):
                raise
            await trio.sleep(refusal.retry_seconds or 1)


async def records_of(session: Session, match: str | None) -> AsyncIterator[Record]:
    """A match's finished hands; with None, those of the session's own."""
    page, pages = 0, 1
    while page < pages:
        reply = await ask_patiently(session, ListRecords(match, page), Records)
        match, page, pages = reply.match, page + 1, reply.pages
        for record in reply.records:
            yield record
