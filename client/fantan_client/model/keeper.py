"""Puts on disk what must outlast this run: tokens, finished hands and high scores."""

from datetime import date

import trio

from fantan_client.model.help import game_title
from fantan_client.model.party import Party
from fantan_client.model.results import contest_of
from fantan_client.model.scene import Scene
from fantan_client.model.words import counted
from fantan_client.storage.files import Warn
from fantan_client.storage.hands import keep_hand, save_match
from fantan_client.storage.lockers import Locker, Tokens
from fantan_client.storage.scores import Score, add_score
from fantan_client.trouble import Trouble
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.replies import Left, Records, Welcome
from fantan_protocol.messages.requests import ListRecords
from fantan_protocol.messages.table import Snapshot, TableChanged
from fantan_protocol.net.session import Session, Update
from fantan_protocol.rules import GAMES


class Keeper:
    """After a win that counts, `score` is that win and `best` the list that it competed for."""

    def __init__(self, party: Party, locker: Locker, warn: Warn) -> None:
        self.score: Score | None = None
        self.best: list[Score] = []
        self._party = party
        self._locker = locker
        self._warn = warn
        party.listeners.append(self._hear)

    async def save_hands(self) -> str:
        """Fetch the match's finished hands, even those we missed, save them, and say where."""
        first = await self._fetch(None, 0)
        records = list(first.records)
        for page in range(1, first.pages):
            records += (await self._fetch(first.match, page)).records
        if not records:
            raise Trouble("no hand has been finished yet")
        return f"Saved {counted(len(records), 'hand')} in {save_match(records)}"

    async def _fetch(self, match: str | None, page: int) -> Records:
        while True:
            try:
                return await self._party.lead.ask(ListRecords(match, page), Records)
            except Refusal as refusal:
                if refusal.code != Code.TOO_FAST:
                    raise
                await trio.sleep(refusal.retry_seconds or 1)

    def _hear(self, session: Session, update: Update) -> None:
        self._keep_tokens(session, update)
        table = session.table
        may_have_results = isinstance(update, Snapshot | HandEnded | MatchEnded)
        if may_have_results and table and table.table.game in GAMES and (scene := Scene.at(table)):
            try:
                self._keep_results(scene, table.table.match or "")
            except Trouble as trouble:
                self._warn(str(trouble))

    def _keep_tokens(self, session: Session, update: Update) -> None:
        kept = self._locker.contents
        match update:
            case Welcome():
                tokens = kept.tokens | {session.login.name: update.token}
                self._locker.keep(Tokens(tokens, kept.unfinished if update.table else None))
            case Snapshot() | TableChanged():
                playing = update.table.state == "playing"
                title = game_title(update.table.game) if playing else None
                self._locker.keep(Tokens(kept.tokens, title))
            case Left():
                self._locker.keep(Tokens(kept.tokens))

    def _keep_results(self, scene: Scene, match: str) -> None:
        view, ending = scene.view, scene.view.match_ended
        if ending is None:
            self.score, self.best = None, []
        elif ending.score is not None and view.seat is not None and ending.winners == [view.seat]:
            gain = ending.totals[view.seat] - scene.game.scoring.starting_total(scene.settings)
            name, today = scene.names[view.seat], date.today().isoformat()
            contest = contest_of(scene)
            self.score = Score(contest, match, name, ending.score, gain, ending.seconds, today)
            self.best = add_score(self.score)
        if view.hand_ended and view.hand_ended.record:
            keep_hand(view.hand_ended.record)
