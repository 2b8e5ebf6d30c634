"""What has happened and been said at the table, and how the shuffles checked out."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from fantan_client.model.narration import narrate, recap
from fantan_client.model.party import Party
from fantan_client.model.scene import Scene, absence
from fantan_client.model.words import Paragraph
from fantan_client.trouble import sentence
from fantan_protocol.messages.base import Event
from fantan_protocol.messages.game import BetsChanged, Covered, Dealt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.replies import Error, Left, Welcome
from fantan_protocol.messages.table import (
    ChatLine,
    Said,
    SeatInfo,
    Snapshot,
    TableChanged,
    TableInfo,
)
from fantan_protocol.net.session import Dropped, Session, Update
from fantan_protocol.records.audit import Finding, Verdict
from fantan_protocol.rules import Game

# About 30 hands.
_KEPT = 2000
_ABSENCES = {
    "": "{} is playing again",
    "offline": "{} lost the connection",
    "left": "{} left; a stand-in plays on",
    "away": "A stand-in plays for {}",
    "demo": "The computer plays for {}",
}


def cheat_warning(verdict: Verdict) -> str:
    return f"The deal of hand {verdict.hand_number} does NOT check out: {verdict.why}."


class Log:
    """`verdict` is this match's latest, except that a failure stays while we are at the table."""

    def __init__(self, party: Party) -> None:
        self.entries: deque[Paragraph] = deque(maxlen=_KEPT)
        self.written = 0
        self.verdict: Verdict | None = None
        self._party = party
        self._table: TableInfo | None = None
        self._chat: list[ChatLine] = []
        self._bets: dict[int, list[Bet]] = {}
        self._was_dropped = False
        # Which hand was last heard of, and how many of its moves.
        self._seen: tuple[object, int] = None, 0
        party.listeners.append(self._hear)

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
        elif session is self._party.lead:
            for entry in self._entries_for(update, session.table):
                self._write(entry)
            if session.table and (view := session.table.view):
                self._seen = (session.table.table.match, view.hand_number), len(view.history)

    def _missed(self, table: Snapshot, scene: Scene) -> Iterator[Paragraph]:
        """What happened in this hand before we came, or while we were cut off."""
        hand, moves = self._seen
        if self._table and hand == (table.table.match, scene.view.hand_number):
            yield from islice(recap(scene), 1 + moves, None)
        elif self._table is None or self._was_dropped:
            yield from recap(scene)
        self._was_dropped = False

    def _note_verdict(self, verdict: Verdict) -> None:
        if verdict.finding is Finding.FAILED:
            if verdict != self.verdict:
                self._write(Paragraph(cheat_warning(verdict), "warning"))
            self.verdict = verdict
        elif not self._has_failure:
            self.verdict = verdict

    def _entries_for(self, update: Update, table: Snapshot | None) -> Iterator[Paragraph]:
        match update:
            case Dropped():
                self._was_dropped = True
                yield Paragraph(self._party.outage or "", "warning")
            case Welcome() if self._was_dropped:
                yield Paragraph("Reconnected", "dim")
            case Error():
                yield Paragraph(sentence(update.message), "warning")
            case Left():
                self._table, self._chat, self.verdict = None, [], None
                self.entries.clear()
            case Snapshot():
                # Nothing says when this was said, and the moves must run on into those to come.
                yield from (_said(line) for line in update.chat if line not in self._chat)
                if scene := Scene.at(update):
                    yield from self._missed(update, scene)
                self._table, self._chat = update.table, update.chat
            case Said() if table:
                self._chat = table.chat
                yield _said(update.line)
            case TableChanged():
                if self._table:
                    yield from (Paragraph(news, "dim") for news in _news(self._table, update.table))
                    if self._table.match != update.table.match and not self._has_failure:
                        self.verdict = None
                self._table = update.table
            case BetsChanged(ready=True) if self._bets.get(update.seat) == update.bets != []:
                if table and (scene := Scene.at(table)):
                    yield Paragraph(f"{scene.names[update.seat]} is ready")
            case Event() if table and (scene := Scene.at(table)):
                if isinstance(update, BetsChanged | Covered):
                    self._bets = dict(enumerate(scene.view.bets))
                if isinstance(update, Dealt | Covered) and update.hand_number == 1:
                    # So that a newcomer knows the aim without opening the instructions.
                    yield Paragraph(_aim(scene.game), "strong")
                if entry := narrate(update, scene, discreet=len(self._party.sessions) > 1):
                    yield entry


def _aim(game: Game) -> str:
    return game.aim


def _said(line: ChatLine) -> Paragraph:
    return Paragraph(f"<{line.name}> {line.text}", "chat")


def _news(before: TableInfo, now: TableInfo) -> Iterator[str]:
    for was, sitter in zip(before.seats, now.seats, strict=False):
        # Stand-ins are dismissed when a match ends, which is no news.
        if (news := _seat_news(was, sitter)) and (before.state, now.state) != (
            "playing",
            "finished",
        ):
            yield news
    were_here = {sitter.player for sitter in before.seats if sitter}
    were_here |= {watcher.player for watcher in before.watchers}
    yield from (f"{new.name} is watching" for new in now.watchers if new.player not in were_here)
    if now.host and now.host != before.host:
        yield f"{now.host.name} is now the host"


def _seat_news(was: SeatInfo | None, now: SeatInfo | None) -> str | None:
    if now is None:
        return f"{was.name} left the seat" if was else None
    if was is None or was.name != now.name:
        return f"{now.name} sat down"
    if absence(now) != absence(was):
        return _ABSENCES[absence(now)].format(now.name)
    return _ABSENCES["away"].format(now.name) if now.stand_in and not was.stand_in else None
