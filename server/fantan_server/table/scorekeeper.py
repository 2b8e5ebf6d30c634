"""Enters a match that is over, however it ended: in the leaderboard, league and evening."""

from collections.abc import Sequence
from datetime import UTC, datetime

from fantan_protocol.messages.league import Rated
from fantan_protocol.messages.table import EveningRow
from fantan_server.match import credit, ratings
from fantan_server.match.credit import Fate
from fantan_server.match.live_match import LiveMatch
from fantan_server.match.seat import Seat
from fantan_server.sessions.identities import Computer
from fantan_server.storage.accounts import REMOVED
from fantan_server.storage.league import StoredFinish, StoredMatch
from fantan_server.table import evening
from fantan_server.table.services import Services


class Scorekeeper:
    def __init__(self, standings: list[EveningRow], is_locked: bool, services: Services) -> None:
        self.evening = standings
        self._is_locked = is_locked
        self._stores = services.stores
        self._bots = services.bots

    def enter(self, live: LiveMatch, seats: Sequence[Seat], stopped_by: int | None) -> str | None:
        """`stopped_by` is the player who cut the match short, if one did.

        Returns a notice for the table, if that has cost them rating.
        """
        engine, state = live.engine, live.state
        if engine.hand is None:
            return None
        fates = credit.fates(engine, state, seats, stopped_by, live.terms.table.rated)
        for number, fate in enumerate(fates):
            if fate is not Fate.SPARED:
                self.charge(live, seats, number)
        is_rated = live.terms.table.rated and not state.unanswered
        if not (is_rated or (engine.ending and engine.progress.played)):
            return None
        totals = (engine.ending or engine.progress).totals
        places = engine.game.scoring.places(totals)
        finishes = [self._finish(seat, places[n], totals[n]) for n, seat in enumerate(seats)]
        if is_rated:
            finishes = self._rate(live, seats, finishes, fates)
        time = datetime.now(UTC).isoformat(timespec="seconds")
        match = StoredMatch(
            state.match, engine.game.name, time, engine.progress.played, is_rated, self._is_locked
        )
        self._stores.league.add_match(match, finishes)
        if engine.ending and engine.progress.played:
            self.evening = evening.after_match(self.evening, finishes, self._ratings(finishes))
        return _forfeit(finishes, stopped_by) if is_rated and stopped_by else None

    def charge(self, live: LiveMatch, seats: Sequence[Seat], number: int) -> None:
        """One seat's line on the leaderboard."""
        if each := credit.credit_for(live.engine, live.state, seats, number):
            self._stores.leaderboard.add(each)

    def _finish(self, seat: Seat, place: int, total: int) -> StoredFinish:
        if seat.player and not self._stores.league.skill_of(seat.player):
            return StoredFinish(None, REMOVED, place, total)
        return StoredFinish(seat.player, seat.name, place, total)

    def _rate(
        self,
        live: LiveMatch,
        seats: Sequence[Seat],
        finishes: list[StoredFinish],
        fates: list[Fate],
    ) -> list[StoredFinish]:
        gave_up = [fate is Fate.GAVE_UP for fate in fates]
        keys = [(is_gone, finish.place) for is_gone, finish in zip(gave_up, finishes, strict=True)]
        places = [sorted(keys).index(key) + 1 for key in keys]
        before = [self._estimate(seat, live.terms.game.name) for seat in seats]
        luck = ratings.luck_in(live.terms.game, live.terms.rules, len(seats))
        after = ratings.after_match(before, places, gave_up, luck)
        rated = [each._replace(place=place) for each, place in zip(finishes, places, strict=True)]
        for number, (fate, old, new) in enumerate(zip(fates, before, after, strict=True)):
            is_spared = fate is Fate.SPARED or (fate is Fate.BEHIND and new.mu > old.mu)
            if (player := finishes[number].player) and not is_spared:
                self._stores.league.rate(player, *new)
                change = new.shown - old.shown
                rated[number] = rated[number]._replace(rating=new.shown, rating_change=change)
        return rated

    def _estimate(self, seat: Seat, game: str) -> ratings.Estimate:
        if isinstance(seat.occupant, Computer):
            return ratings.of_computer(self._bots.rating_of(seat.occupant.strategy, game))
        return ratings.of_person(self._stores.league.skill_of(seat.player or 0))

    def _ratings(self, finishes: list[StoredFinish]) -> dict[int | None, Rated]:
        rated = (finish.player or 0 for finish in finishes if finish.rating is not None)
        skills = filter(None, map(self._stores.league.skill_of, rated))
        return {skill.player: ratings.as_rated(skill) for skill in skills}


def _forfeit(finishes: list[StoredFinish], stopped_by: int) -> str:
    who = next(finish.name for finish in finishes if finish.player == stopped_by)
    changes = [
        f"{f.name} {f.rating} ({f.rating_change:+})" for f in finishes if f.rating is not None
    ]
    return (
        f"{who} gave up a rated match, which counts as last place. Ratings: {', '.join(changes)}."
    )
