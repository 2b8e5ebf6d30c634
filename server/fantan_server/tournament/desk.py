"""The server's tournaments: making one, finding one, and retiring those that are left idle."""

from collections.abc import Callable, Iterator
from functools import partial

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr
from fantan_protocol.messages import tournament as ask
from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.replies import Invitation, Ok
from fantan_protocol.messages.tournament import FINISHED
from fantan_protocol.text import name_key
from fantan_server.clock import Alarm
from fantan_server.lobby.invitations import invitation
from fantan_server.lobby.tables import MakeRunner
from fantan_server.match.live_match import time_now
from fantan_server.names import checked_name
from fantan_server.sessions import passwords
from fantan_server.sessions.identities import Account
from fantan_server.sessions.peer import Peer
from fantan_server.storage.tournaments import SavedTournament, Stored
from fantan_server.table.model import Table
from fantan_server.tournament import (
    actions,
    describing,
    export,
    fetching,
    rounds,
    settings,
    table_steps,
)
from fantan_server.tournament.model import Tournament, restored
from fantan_server.tournament.organiser import Organiser
from fantan_server.tournament.readers import Readers
from fantan_server.tournament.venue import Venue
from fantan_server.twins import Names

_HOUR = 3600
# Somebody whose round is waiting for them has this long to see how their other match ended.
_SECONDS_FOR_A_RESULT = 2
# How long a tournament stays in the lobby with nothing happening. A club may play a round a week.
_HOURS_FINISHED, _HOURS_UNFINISHED = 12, 30 * 24


class TournamentDesk:
    """`listed` has those in the lobby, oldest first. The rest can still be read from the store."""

    def __init__(self, venue: Venue) -> None:
        self.listed: dict[Organiser, Readers] = {}
        self._venue = venue
        self._services = venue.services
        self._store = venue.services.stores.tournaments
        self._hourly = Alarm(venue.services.clock, self._count_an_hour)
        venue.tables.on_match_end.append(self._fetch_from)

    def restore(self) -> dict[int, MakeRunner]:
        """Returns who owns each of their tables. Call `resume` once the tables are back."""
        organisers = [self._list(restored(stored), None) for stored in self._store.listed()]
        return {
            sitting.table_id: partial(organiser.make_runner, sitting)
            for organiser in organisers
            for sitting in organiser.tournament.sittings()
            if sitting.table_id
        }

    def resume(self) -> None:
        for organiser in self.listed:
            organiser.resume()
            rounds.open_tables(organiser)
            organiser.make_calls(organiser.tournament.saved.calls)

    def handle(
        self,
        peer: Peer,
        who: Account,
        request: ask.TournamentRequest,
        reply_later: Callable[[Reply], None],
    ) -> Reply | None:
        """None if the reply goes to `reply_later`. Raises `Refusal`."""
        match request:
            case ask.PlanTournament():
                return settings.plan(settings.checked(request, self._services.config))
            case ask.CreateTournament():
                self._create(peer, who, request)
                return Ok()
            case ask.ShowTournament():
                self._show(peer, who, request, reply_later)
            case ask.ExportTournament():
                return export.standings(self.find(request.tournament, request.number))
            case _:
                actions.take(organiser := self.find_listed(request.tournament), who, request)
                organiser.backlog.add([partial(reply_later, Ok())])
        return None

    def find(self, name: str, number: int | None = None) -> Organiser:
        """The latest of that name, or of a twin of it. Raises `Refusal`."""
        wanted = [each for each in self._called(name) if number in (None, each.tournament.number)]
        if wanted:
            return max(wanted, key=lambda each: each.tournament.number)
        if stored := self._store.find(name, number):
            return self._past(stored)
        why = tr("There is no tournament {name}.", name=repr(name[:40]))
        raise Refusal(Code.UNKNOWN_TOURNAMENT, why)

    def find_listed(self, name: str) -> Organiser:
        """One that can still be changed. Raises `Refusal`."""
        if not (organiser := self.find(name)).is_listed:
            raise actions.not_now(FINISHED)
        return organiser

    def invitation(self, name: str) -> Invitation:
        """Raises `Refusal`."""
        name = self.find(name).tournament.name
        return invitation(self._services.config.web_address(), tournament=name)

    def latest_of(self, who: Account) -> str | None:
        for tournament in (organiser.tournament for organiser in reversed(self.listed)):
            is_theirs = tournament.is_entered(who.id) or tournament.saved.director == who.id
            if is_theirs and tournament.state != FINISHED:
                return tournament.name
        return None

    def all_of(self, player: int) -> Iterator[Organiser]:
        """Every tournament that is listed, and every past one that they played in."""
        yield from list(self.listed)
        yield from map(self._past, self._store.past_of(player))

    def catch_up(self) -> None:
        """Finish what is being done to any tournament's tables, so that everyone is in place."""
        for organiser in self.listed:
            organiser.backlog.finish()

    def unfollow(self, peer: Peer) -> None:
        for readers in self.listed.values():
            readers.live.pop(peer, None)

    def note_presence(self, who: Account) -> None:
        """They have come or gone, which shows in the standings and in a director's offers."""
        is_here = who in self._services.online
        for organiser, readers in self.listed.items():
            if not organiser.tournament.saved.ended_at:
                if is_here and organiser.tournament.rename(who.id, who.name):
                    organiser.save()
                readers.invalidate()

    def _fetch_from(self, table: Table) -> None:
        clock = self._services.clock
        for organiser in self.listed:
            for player in filter(organiser.seated_at, table.members):
                alarm = Alarm(clock, partial(fetching.fetch, organiser, player))
                alarm.ring_by(clock.now() + _SECONDS_FOR_A_RESULT)

    def _called(self, name: str) -> set[Organiser]:
        exact = {each for each in self.listed if name_key(each.tournament.name) == name_key(name)}
        return exact or set(Names((e.tournament.name, e) for e in self.listed).all_called(name))

    def _create(self, peer: Peer, who: Account, request: ask.CreateTournament) -> None:
        config = self._services.config
        name = checked_name(request.tournament, config.limits.name_length)
        chosen = settings.checked(request, config)
        if any(each.tournament.state != FINISHED for each in self._called(name)):
            why = tr("There is a tournament {name} already.", name=repr(name))
            raise Refusal(Code.TOURNAMENT_EXISTS, why)
        self._make_room(peer)
        # Requests name a tournament, so the lobby has only one of each name.
        for namesake in self._called(name):
            self.retire(namesake)
        password_hash = passwords.hashed(request.password) if request.password else None
        saved = SavedTournament(name, chosen, who.id, who.name, password_hash)
        self._list(Tournament(self._store.add(saved), saved), peer.address).changed()

    def _make_room(self, peer: Peer) -> None:
        limits = self._services.config.limits
        unfinished = [each for each in self.listed if each.tournament.state != FINISHED]
        own = sum(each.origin == peer.address for each in unfinished)
        if own >= limits.tournaments_per_address and not peer.is_local:
            why = tr("Your machine has made as many tournaments as it may.")
            raise Refusal(Code.TOURNAMENT_FULL, why)
        if len(self.listed) < limits.tournaments:
            return
        spare = [each for each in self.listed if each not in unfinished]
        spare += filter(self._is_deserted, unfinished)
        if not spare:
            raise Refusal(
                Code.TOURNAMENT_FULL, tr("The server has no room for another tournament.")
            )
        self.retire(spare[0])

    def _is_deserted(self, organiser: Organiser) -> bool:
        """Whether it never began, and none of its people is connected."""
        tournament = organiser.tournament
        people = tournament.saved.director, *tournament.entered
        return not (tournament.rounds or any(map(self._venue.connected, people)))

    def _show(
        self, peer: Peer, who: Account, request: ask.ShowTournament, reply: Callable[[Reply], None]
    ) -> None:
        organiser = self.find(request.tournament, request.number)
        if request.round is not None and not 1 <= request.round <= len(organiser.tournament.rounds):
            why = tr("The tournament has had no round {number}.", number=request.round)
            raise Refusal(Code.BAD_FIELD, why)
        self.unfollow(peer)
        readers = self.listed.get(organiser) or Readers(organiser, self._services.clock)
        readers.show(peer, who, request, reply)

    def _list(self, tournament: Tournament, origin: str | None) -> Organiser:
        organiser = Organiser(tournament, self._venue, self._tell_of, origin)
        self.listed[organiser] = Readers(organiser, self._services.clock)
        self._hourly.ring_by(self._services.clock.now() + _HOUR)
        return organiser

    def _past(self, stored: Stored) -> Organiser:
        organiser = Organiser(restored(stored), self._venue, self._tell_of)
        organiser.is_listed = False
        return organiser

    def _tell_of(self, organiser: Organiser) -> None:
        if readers := self.listed.get(organiser):
            tournament = organiser.tournament
            self._venue.tables.listing.post(tournament.number, describing.listed(tournament))
            readers.invalidate()

    def _count_an_hour(self) -> None:
        for organiser in list(self.listed):
            saved = organiser.tournament.saved
            saved.idle_hours += not organiser.playing
            organiser.save()
            if saved.idle_hours > (_HOURS_FINISHED if saved.ended_at else _HOURS_UNFINISHED):
                self.retire(organiser)
        if self.listed:
            self._hourly.ring_by(self._services.clock.now() + _HOUR)

    def retire(self, organiser: Organiser) -> None:
        """It finishes as it stands, and leaves the lobby."""
        tournament = organiser.tournament
        organiser.backlog.finish()
        for runner in list(organiser.runners.values()):
            organiser.at_table(runner, table_steps.clear, ())
        tournament.saved.ended_at = tournament.saved.ended_at or time_now()
        organiser.is_listed = False
        organiser.changed()
        del self.listed[organiser]
        self._venue.tables.listing.post(tournament.number, None)
        (self._store.unlist if tournament.rounds else self._store.forget)(tournament.number)
