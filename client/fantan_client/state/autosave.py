"""Puts on disk what must outlast this run: tokens, finished hands and high scores."""

from datetime import date

import trio

from fantan_client.state.players import LocalPlayers
from fantan_client.storage.files import Warn
from fantan_client.storage.hands import keep_hand, save_match
from fantan_client.storage.scores import Category, Score, add_score
from fantan_client.storage.tokens import Tokens, TokenStore
from fantan_client.text import playing, problems
from fantan_client.trouble import Trouble
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.replies import Left, Records, Welcome
from fantan_protocol.messages.requests import ListRecords
from fantan_protocol.messages.table import Snapshot, TableChanged
from fantan_protocol.messages.view import View
from fantan_protocol.net.session import Session, Update


class Autosave:
    """After a win that counts, `score` is that win and `best` the list that it competed for."""

    def __init__(self, players: LocalPlayers, store: TokenStore, warn: Warn) -> None:
        self.score: Score | None = None
        self.best: list[Score] = []
        self._players = players
        self._store = store
        self._warn = warn
        players.listeners.append(self._hear)

    async def save_hands(self) -> str:
        """Fetch the match's finished hands, even those we missed, save them, and say where."""
        first = await self._fetch(None, 0)
        records = list(first.records)
        for page in range(1, first.pages):
            records += (await self._fetch(first.match, page)).records
        if not records:
            raise Trouble(problems.NO_HANDS_TO_SAVE)
        return playing.saved(len(records), save_match(records))

    async def _fetch(self, match: str | None, page: int) -> Records:
        while True:
            try:
                return await self._players.lead.ask(ListRecords(match, page), Records)
            except Refusal as refusal:
                if refusal.code != Code.TOO_FAST:
                    raise
                await trio.sleep(refusal.retry_seconds or 1)

    def _hear(self, session: Session, update: Update) -> None:
        self._keep_tokens(session, update)
        table = session.table
        may_have_results = isinstance(update, Snapshot | HandEnded | MatchEnded)
        if may_have_results and table and table.view:
            try:
                self._keep_results(table, table.view)
            except Trouble as trouble:
                self._warn(str(trouble))

    def _keep_tokens(self, session: Session, update: Update) -> None:
        kept = self._store.contents
        match update:
            case Welcome():
                tokens = kept.tokens | {session.login.name: update.token}
                self._store.keep(Tokens(tokens, kept.unfinished if update.table else None))
            case Snapshot() | TableChanged():
                playing = update.table.state == "playing"
                title = self._players.game_at(update.table).title if playing else None
                self._store.keep(Tokens(kept.tokens, title))
            case Left():
                self._store.keep(Tokens(kept.tokens))

    def _keep_results(self, table: Snapshot, view: View) -> None:
        """The view has what is kept but never drawn: the hand's record, and the playing time."""
        standings = table.board.standings if table.board else None
        if not (standings and view.match_ended):
            self.score, self.best = None, []
        elif standings.score is not None and view.match_ended.winners == [table.seat]:
            info, winner = table.table, standings.rows[0]
            self.score = Score(
                Category.of(self._players.game_at(info), info.options),
                info.match or "",
                winner.name,
                standings.score,
                winner.total - winner.course[0],
                view.match_ended.seconds,
                date.today().isoformat(),
            )
            self.best = add_score(self.score)
        if view.hand_ended and view.hand_ended.record:
            keep_hand(view.hand_ended.record)
