"""What has happened and been said at the table, and how the shuffles checked out."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from fantan_client.state.players import LocalPlayers
from fantan_client.text import joining, news
from fantan_client.text.words import Paragraph, sentence
from fantan_protocol.messages.base import Event
from fantan_protocol.messages.board import Board, Line
from fantan_protocol.messages.replies import Error, Left, Welcome
from fantan_protocol.messages.table import (
    ChatLine,
    Said,
    Snapshot,
    TableChanged,
    TableInfo,
)
from fantan_protocol.net.session import Dropped, Session, Update
from fantan_protocol.records.audit import Finding, Verdict

# About 30 hands.
_KEPT = 2000


class Log:
    """`verdict` is this match's latest, except that a failure stays while we are at the table."""

    def __init__(self, players: LocalPlayers) -> None:
        self.entries: deque[Paragraph] = deque(maxlen=_KEPT)
        self.written = 0
        self.verdict: Verdict | None = None
        self._players = players
        self._table: TableInfo | None = None
        self._chat: list[ChatLine] = []
        self._was_dropped = False
        # Which hand was last heard of, and how many of its lines.
        self._seen: tuple[object, int] = None, 0
        players.listeners.append(self._hear)

    def since(self, written: int) -> list[Paragraph]:
        return list(islice(reversed(self.entries), self.written - written))[::-1]

    @property
    def _has_failure(self) -> bool:
        return self.verdict is not None and self.verdict.finding is Finding.FAILED

    def _write(self, entry: Paragraph) -> None:
        self.entries.append(entry)
        self.written += 1

    def _hear(self, session: Session, update: Update) -> None:
        if isinstance(update, Verdict):
            self._note_verdict(update)
        elif session is self._players.lead:
            for entry in self._entries_for(update, session.table):
                self._write(entry)

    def _missed(self, table: TableInfo, board: Board) -> list[Line]:
        """What happened in this hand before we came, or while we were cut off."""
        hand, lines = self._seen
        self._seen = (table.match, board.progress), len(board.news)
        is_news, self._was_dropped = self._table is None or self._was_dropped, False
        if self._table and hand == self._seen[0]:
            return board.news[lines:]
        return board.news if is_news else []

    def _note_verdict(self, verdict: Verdict) -> None:
        if verdict.finding is Finding.FAILED:
            if verdict != self.verdict:
                self._write(Paragraph(news.cheat_warning(verdict), "warning"))
            self.verdict = verdict
            return
        if verdict.finding is Finding.UNCHECKED and verdict != self.verdict:
            self._write(Paragraph(news.unchecked(verdict), "dim"))
        if not self._has_failure:
            self.verdict = verdict

    def _entries_for(self, update: Update, table: Snapshot | None) -> Iterator[Paragraph]:
        match update:
            case Dropped():
                self._was_dropped = True
                yield Paragraph(self._players.outage or "", "warning")
            case Welcome() if self._was_dropped:
                yield Paragraph(joining.RECONNECTED, "dim")
            case Error():
                yield Paragraph(sentence(update.message), "warning")
            case Left():
                self._table, self._chat, self.verdict = None, [], None
                self.entries.clear()
            case Snapshot():
                # Nothing says when this was said, and the moves must run on into those to come.
                yield from (news.said(line) for line in update.chat if line not in self._chat)
                if update.board:
                    yield from map(self._told, self._missed(update.table, update.board))
                self._table, self._chat = update.table, update.chat
            case Said() if table:
                self._chat = table.chat
                yield news.said(update.line)
            case TableChanged():
                if self._table:
                    yield from (
                        Paragraph(n, "dim") for n in news.table_news(self._table, update.table)
                    )
                    if self._table.match != update.table.match and not self._has_failure:
                        self.verdict = None
                self._table = update.table
        if isinstance(update, Event) and update.board and table:
            hand, lines = (table.table.match, update.board.progress), update.board.news
            before = self._seen[1] if self._seen[0] == hand else 0
            self._seen = hand, before + sum(line.style != "aim" for line in lines)
            yield from map(self._told, lines)

    def _told(self, line: Line) -> Paragraph:
        return news.told(line, is_discreet=len(self._players.sessions) > 1)
