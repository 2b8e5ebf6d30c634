"""The owner of one tournament: it holds the round's tables and clock, has par found, and saves."""

import logging
from collections.abc import Callable
from functools import partial
from math import inf

from fantan_protocol.errors import Code
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Error
from fantan_protocol.messages.server_bots import FindPar, Par
from fantan_protocol.messages.tournament import FINISHED, PAR
from fantan_server.clock import Alarm, Stopwatch
from fantan_server.match.live_match import time_now
from fantan_server.runners.runner import Guard, Runner, Services
from fantan_server.storage.tournaments import Call, CallKind, SavedTournament, Sitting
from fantan_server.table.effects import Effects
from fantan_server.table.model import Paused, Table
from fantan_server.tournament import scoring, table_steps
from fantan_server.tournament.model import Tournament
from fantan_server.tournament.pacing import Backlog, Share
from fantan_server.tournament.table_runner import TournamentRunner, places_so_far
from fantan_server.tournament.venue import Venue

log = logging.getLogger(__name__)

# A table that none of its players is at holds the round up for this many grace times.
_GRACES_FOR_A_TABLE = 4
_PAR_RETRY_SECONDS = 10
# Opening a table for four pages takes a few milliseconds.
_TABLES_AT_A_TIME = 2


class Organiser:
    """`runners` has its open tables. `on_change` is called whenever its readers need telling.

    `origin` is the address that it was made from, until a restart. Once it `is_listed` no more, it
    takes no actions. `backlog` has the rest of what is being done to all its tables: finish that
    before changing anything, and wait for it before describing anything.
    """

    def __init__(
        self,
        tournament: Tournament,
        venue: Venue,
        on_change: Callable[["Organiser"], None],
        origin: str | None = None,
    ) -> None:
        self.tournament = tournament
        self.venue = venue
        self.origin = origin
        self.is_listed = True
        self.runners: dict[Sitting, Runner] = {}
        self.pending = sum(1 for _ in tournament.without_par())
        self._on_change = on_change
        self._clock = clock = venue.services.clock
        self.backlog = Backlog(clock, _TABLES_AT_A_TIME)
        self.share = Share(clock)
        self._store = venue.services.stores.tournaments
        self._stopwatch = Stopwatch(clock, tournament.saved.seconds)
        self._began_at = clock.now()
        self._scores: dict[int, scoring.RoundScores] = {}
        self._standings: list[scoring.Line] | None = None
        self._alarm = Alarm(clock, self._attend)

    def make_runner(
        self,
        sitting: Sitting,
        table_id: int,
        table: Table,
        origin: str | None,
        services: Services,
        guard: Guard,
    ) -> Runner:
        runner = TournamentRunner(self, sitting, table_id, table, origin, services, guard)
        self.runners[sitting] = runner
        return runner

    def resume(self) -> None:
        """After a restart, once the tables are back. One that is not has ended where it stood."""
        for sitting in self.tournament.sittings():
            if sitting.table_id and sitting not in self.runners:
                sitting.table_id = None
                sitting.places = sitting.places or places_so_far(sitting, self.tournament.game)
                self.table_changed(sitting)
        for sitting, hand_number in list(self.tournament.without_par()):
            self._find_par_from_archive(sitting, hand_number)
        self._keep_time()
        self._on_change(self)

    @property
    def standings(self) -> list[scoring.Line]:
        tournament = self.tournament
        if self._standings is None:
            for number, tables in enumerate(tournament.rounds, 1):
                if number not in self._scores:
                    method = tournament.settings.scoring
                    self._scores[number] = scoring.round_scores(tables, tournament.game, method)
            rounds = [self._scores[number] for number in sorted(self._scores)]
            self._standings = scoring.standings(tournament, rounds)
        return self._standings

    @property
    def playing(self) -> list[Runner]:
        return [runner for sitting, runner in self.runners.items() if sitting.places is None]

    @property
    def is_paused(self) -> bool:
        return any(isinstance(runner.table.phase, Paused) for runner in self.playing)

    @property
    def seconds_left(self) -> float | None:
        limit = 60 * self.tournament.settings.minutes
        return max(limit - self._stopwatch.read(), 0) if limit and self.playing else None

    @property
    def time_is_up(self) -> bool:
        return self.seconds_left == 0

    def seated_at(self, player: int) -> Sitting | None:
        """The table in play at which they have a seat, whether or not they are in it."""
        sitting = self.tournament.sitting_of(player)
        if sitting is None or sitting.places is not None or sitting.table_id is None:
            return None
        return sitting if self.runners[sitting].table.has_seat(player) else None

    def at_table(self, runner: Runner, step: Callable[..., Effects], *arguments: object) -> None:
        self.venue.tables.run_unasked(runner, partial(step, runner.table, *arguments))

    def call_tables(self, kind: CallKind, by: str = "") -> None:
        """Tell each that is in play. That takes several commits, so the calls are saved first."""
        calls = [Call(sitting.number, kind, by) for sitting in self.tournament.in_play]
        self.tournament.saved.calls += calls
        self.save()
        self.make_calls(calls)

    def make_calls(self, calls: list[Call]) -> None:
        self.backlog.add([partial(self._make_call, call) for call in calls])

    def _make_call(self, call: Call) -> None:
        self.tournament.saved.calls.remove(call)
        self.save()
        sitting = self.tournament.latest[call.table - 1]
        if sitting.places is None:
            self.at_table(self.runners[sitting], table_steps.hear, call)

    def start_clock(self) -> None:
        self._stopwatch, self.tournament.saved.time_was_called = Stopwatch(self._clock), False

    def hand_ended(self, sitting: Sitting, record: Record) -> None:
        if self.tournament.settings.scoring == PAR:
            self.pending += 1
            self._find_par(sitting, len(sitting.hands), record)
        self.table_changed(sitting)

    def table_changed(self, sitting: Sitting) -> None:
        if sitting.table_id is None:
            self.runners.pop(sitting, None)
        self._store.save_sitting(self.tournament.number, sitting)
        self._scores.pop(sitting.round, None)
        self.changed()

    def changed(self) -> None:
        """Call it after any change to the tournament."""
        saved = self.tournament.saved
        if self.tournament.state == FINISHED and not saved.ended_at:
            saved.ended_at = time_now()
        self._standings, saved.idle_hours = None, 0
        self._keep_time()
        self.save()
        self._on_change(self)

    def save(self) -> None:
        self._store.save(self.tournament.number, self._checkpoint)

    def _checkpoint(self) -> SavedTournament:
        tournament = self.tournament
        if tournament.saved.ended_at and tournament.rounds:
            places = {line.player: line.place for line in self.standings}
            self._store.save_places(tournament.number, places)
        tournament.saved.seconds = self._stopwatch.read()
        return tournament.saved

    def _keep_time(self) -> None:
        self._stopwatch.set_running(bool(self.playing) and not self.is_paused)
        self._alarm.ring_by(min(self._time_is_called_at(), self._given_up_at()))

    def _time_is_called_at(self) -> float:
        saved = self.tournament.saved
        is_due = saved.settings.minutes and not saved.time_was_called
        return self._stopwatch.time_of(60 * saved.settings.minutes) if is_due else inf

    def _given_up_at(self) -> float:
        """When to end the tables still in play, if nobody is at any and the others are waiting."""
        playing, grace = self.playing, self.venue.services.config.limits.grace_seconds or inf
        since = [runner.table.awaiting_since for runner in playing]
        keeps_others_waiting = len(playing) < len(self.tournament.latest) or self.time_is_up
        if not (playing and keeps_others_waiting) or None in since or self.is_paused:
            return inf
        return max(self._began_at, *filter(None, since)) + _GRACES_FOR_A_TABLE * grace

    def _attend(self) -> None:
        if self._clock.now() >= self._time_is_called_at():
            self.tournament.saved.time_was_called = True
            self.call_tables(CallKind.TIME)
            self.changed()
        if self._clock.now() >= self._given_up_at():
            for runner in self.playing:
                self.at_table(runner, table_steps.give_up)
        self._keep_time()

    def _find_par(self, sitting: Sitting, hand_number: int, record: Record) -> None:
        self.venue.coach.find_par(FindPar(record), partial(self._take_par, sitting, hand_number))

    def _find_par_from_archive(self, sitting: Sitting, hand_number: int) -> None:
        archive = self.venue.services.stores.archive
        if records := archive.records(sitting.match, hand_number - 1, 1):
            self._find_par(sitting, hand_number, records[0])
        else:
            self._take_par(sitting, hand_number, Error(Code.UNKNOWN_MATCH, "its record is gone"))

    def _take_par(self, sitting: Sitting, hand_number: int, answer: Par | Error) -> None:
        hand = sitting.hands[hand_number - 1]
        if isinstance(answer, Par):
            hand.par = answer.changes
        elif answer.code == Code.NO_BOTS:
            again = Alarm(self._clock, partial(self._find_par_from_archive, sitting, hand_number))
            again.ring_by(self._clock.now() + _PAR_RETRY_SECONDS)
            return
        else:
            log.error("a hand of %r has no par, and scores 0: %s", sitting.match, answer.message)
            hand.par = [*map(float, hand.changes)]
        self.pending -= 1
        self.table_changed(sitting)
