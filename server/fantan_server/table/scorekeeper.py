"""Enters a match that is over, however it ended: in the leaderboard, league and evening."""

from collections.abc import Sequence
from datetime import UTC, datetime

from fantan_protocol.messages.league import Rated
from fantan_protocol.messages.table import EveningRow
from fantan_server.match import credit, ratings
from fantan_server.match.live_match import LiveMatch
from fantan_server.match.seat import Seat
from fantan_server.sessions.identities import Computer
from fantan_server.storage.league import StoredFinish, StoredMatch
from fantan_server.table import evening
from fantan_server.table.services import Services


class Scorekeeper:
    def __init__(self, standings: list[EveningRow], is_locked: bool, services: Services) -> None:
        self.evening = standings
        self._is_locked = is_locked
        self._stores = services.stores
        self._bots = services.bots

    def enter(self, live: LiveMatch, seats: Sequence[Seat], given_up_by: set[int]) -> str | None:
        """`given_up_by` has the seats of those who cut the match short, if it was.

        Returns a notice for the table, if that has cost them rating.
        """
        engine, state = live.engine, live.state
        if engine.hand is None or state.is_practice:
            return None
        is_whole = engine.ending is not None and not engine.ending.early
        for number in range(len(seats)):
            # Or a friend could be host, and restart whenever they were behind.
            is_behind = engine.progress.played and not credit.is_ahead(engine, number)
            if is_whole or is_behind or number in given_up_by:
                self.charge(live, seats, number)
        is_rated = live.terms.table.rated and not state.unanswered
        if not (is_rated or (engine.ending and engine.progress.played)):
            return None
        totals = (engine.ending or engine.progress).totals
        places = engine.game.scoring.places(totals)
        finishes = [
            StoredFinish(s.player, s.name, places[n], totals[n]) for n, s in enumerate(seats)
        ]
        if is_rated:
            finishes = self._rate(live, seats, finishes, given_up_by)
        time = datetime.now(UTC).isoformat(timespec="seconds")
        match = StoredMatch(
            state.match, engine.game.name, time, engine.progress.played, is_rated, self._is_locked
        )
        self._stores.league.add_match(match, finishes)
        if engine.ending and engine.progress.played:
            self.evening = evening.after_match(self.evening, finishes, self._ratings(finishes))
        return _forfeit(finishes, given_up_by) if is_rated and given_up_by else None

    def charge(self, live: LiveMatch, seats: Sequence[Seat], number: int) -> None:
        """One seat's line on the leaderboard."""
        if each := credit.credit_for(live.engine, live.state, seats, number):
            self._stores.leaderboard.add(each)

    def _rate(
        self,
        live: LiveMatch,
        seats: Sequence[Seat],
        finishes: list[StoredFinish],
        given_up_by: set[int],
    ) -> list[StoredFinish]:
        gave_up = [
            seat.player is not None
            and (n in given_up_by or not credit.has_played(live.state, seat, n))
            for n, seat in enumerate(seats)
        ]
        keys = [(is_gone, finish.place) for is_gone, finish in zip(gave_up, finishes, strict=True)]
        places = [sorted(keys).index(key) + 1 for key in keys]
        before = [self._estimate(seat) for seat in seats]
        rules = live.terms.rules
        after = ratings.after_match(
            before, places, gave_up, rules.hands if rules.length == "hands" else None
        )
        rated = []
        for finish, place, old, new in zip(finishes, places, before, after, strict=True):
            rated.append(finish._replace(place=place))
            if finish.player:
                self._stores.league.rate(finish.player, *new)
                rated[-1] = rated[-1]._replace(
                    rating=new.shown, rating_change=new.shown - old.shown
                )
        return rated

    def _estimate(self, seat: Seat) -> ratings.Estimate:
        if isinstance(seat.occupant, Computer):
            return ratings.of_computer(self._bots.rating_of(seat.occupant.strategy))
        return ratings.of_person(self._stores.league.skill_of(seat.player or 0))

    def _ratings(self, finishes: list[StoredFinish]) -> dict[int | None, Rated]:
        rated = (finish.player or 0 for finish in finishes if finish.rating is not None)
        skills = filter(None, map(self._stores.league.skill_of, rated))
        return {skill.player: ratings.as_rated(skill) for skill in skills}


def _forfeit(finishes: list[StoredFinish], given_up_by: set[int]) -> str:
    who = " and ".join(finishes[seat].name for seat in sorted(given_up_by))
    changes = (f"{f.name} {f.rating} ({f.rating_change:+})" for f in finishes if f.player)
    return (
        f"{who} gave up a rated match, which counts as last place. Ratings: {', '.join(changes)}."
    )
