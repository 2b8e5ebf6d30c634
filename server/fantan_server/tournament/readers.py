"""Those who look at a tournament. They are told of its changes, gathered over a short while."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf

from fantan_protocol.language import Language, speaking, spoken
from fantan_protocol.messages import tournament as told
from fantan_protocol.messages.base import Reply
from fantan_server.clock import Alarm, Clock
from fantan_server.lobby.listing import REFRESH_SECONDS
from fantan_server.sessions.identities import Account
from fantan_server.sessions.peer import Peer
from fantan_server.tournament import describing
from fantan_server.tournament.organiser import Organiser
from fantan_server.tournament.pacing import Backlog, Job

# Each reader gets every line of the standings, so a large field is told less often.
_LINES_A_SECOND = 10_000
_READERS_AT_A_TIME = 8
_PATIENCE_FOR_PAR_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class _Held:
    """A reply that waits for par."""

    until: float
    answer: Job


class Readers:
    """Of one tournament. `live` has each follower, with what they were last sent."""

    def __init__(self, organiser: Organiser, clock: Clock) -> None:
        self.live: dict[Peer, told.Tournament | None] = {}
        self._organiser = organiser
        self._clock = clock
        self._shared: dict[Language, told.Tournament] = {}
        self._held: list[_Held] = []
        self._told_at = -inf
        self._untold: set[Peer] = set()
        self._backlog = Backlog(clock, _READERS_AT_A_TIME, after=organiser.backlog)
        self._telling = Alarm(clock, self._tell_all)
        self._replying = Alarm(clock, self._reply)

    def view(self, who: Account, round: int | None = None) -> told.Tournament:
        if spoken() not in self._shared:
            self._shared[spoken()] = describing.for_anyone(self._organiser)
        return describing.for_reader(self._organiser, self._shared[spoken()], who, round)

    def show(
        self, peer: Peer, who: Account, request: told.ShowTournament, reply: Callable[[Reply], None]
    ) -> None:
        """A program that asks once, after a round, should get standings that will not change."""

        def answer() -> None:
            with speaking(peer.language):
                if request.live and peer in self.live:
                    self.live[peer] = self.view(who)
                reply(self.view(who, request.round))

        if request.live:
            self.live[peer] = None
        if self._organiser.backlog:
            self._backlog.add([answer])
        elif self._awaits_par() and not request.live:
            until = self._clock.now() + _PATIENCE_FOR_PAR_SECONDS
            self._held.append(_Held(until, answer))
            self._replying.ring_by(until)
        else:
            answer()

    def invalidate(self) -> None:
        self._shared.clear()
        now = self._clock.now()
        if self.live:
            lines = len(self.live) * len(self._organiser.tournament.entrants)
            rest = max(REFRESH_SECONDS, lines / _LINES_A_SECOND)
            self._telling.ring_by(max(self._told_at + rest, now))
        if self._held:
            self._replying.ring_by(now)

    def _awaits_par(self) -> bool:
        organiser = self._organiser
        return organiser.is_listed and bool(organiser.pending) and not organiser.playing

    def _reply(self) -> None:
        now, is_waiting = self._clock.now(), self._awaits_par()
        due = [held.answer for held in self._held if held.until <= now or not is_waiting]
        del self._held[: len(due)]
        if self._held:
            self._replying.ring_by(self._held[0].until)
        self._backlog.add(due)

    def _tell_all(self) -> None:
        """By language, since the shared part is made anew whenever a table changes meanwhile."""
        self._told_at = self._clock.now()
        peers = sorted(self.live.keys() - self._untold, key=lambda p: (p.language.tag, p.number))
        self._untold.update(peers)
        self._backlog.add([partial(self._tell, peer) for peer in peers])

    def _tell(self, peer: Peer) -> None:
        self._untold.remove(peer)
        if peer in self.live and peer.identity:
            with speaking(peer.language):
                view = self.view(peer.identity)
            if view != self.live[peer]:
                self.live[peer] = view
                peer.send(view)
