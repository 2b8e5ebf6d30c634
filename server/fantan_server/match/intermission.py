"""The time before a deal: people look at the last result, or contribute to the first shuffle."""

from functools import partial
from typing import TYPE_CHECKING

from fantan_protocol.messages.table import ReviewChanged
from fantan_server.clock import Alarm
from fantan_server.sessions.accounts import Player

if TYPE_CHECKING:
    from fantan_server.match.live_match import Play

# Only a match's first deal waits for contributions: for later ones there was a whole hand's time.
CONTRIBUTION_SECONDS = 2.0
# With nobody to say ready, a result stays up for this many of the table's paces.
_PACES_TO_SHOW_A_RESULT = 4


class Review:
    """Calls `Play.deal` when the wait is over. Times are readings of the match's stopwatch."""

    def __init__(self, play: "Play") -> None:
        self._play = play
        self._table = play.table
        self._state = play.state
        self._ends_at: float | None = None
        self._ends_early = False
        self.alarm = Alarm(play.table.services.clock, partial(play.table.guarded, self.attend))

    @property
    def is_open(self) -> bool:
        return self._ends_at is not None

    def seconds_left(self, now: float) -> float | None:
        if self._ends_at is None or not self._state.waiting_for:
            return None
        return round(max(self._ends_at - now, 0.0), 3)

    def begin(self) -> None:
        """After a hand."""
        if self._table.settings.review_seconds:
            members = self._table.seating.members
            self._state.waiting_for = [member.id for member in members if self._counts(member)]
        if self._state.waiting_for:
            self._announce()
        self.wait()
        self.attend()

    def wait(self) -> None:
        settings = self._table.settings
        self._ends_early = True
        if self._state.hand is None:
            seconds = CONTRIBUTION_SECONDS
        elif self._state.waiting_for:
            seconds = settings.review_seconds
        else:
            seconds, self._ends_early = _PACES_TO_SHOW_A_RESULT * settings.pace_ms / 1000, False
        self._ends_at = self._play.stopwatch.read() + seconds
        self._play.stopwatch.ring_by(self.alarm, self._ends_at)

    def excuse(self, player: Player, replay_dealer: int | None = None) -> None:
        """Wait no longer for this player, who may also have asked for the same deck again."""
        was_awaited = player.id in self._state.waiting_for
        if was_awaited or replay_dealer is not None:
            self._state.waiting_for = [p for p in self._state.waiting_for if p != player.id]
            if replay_dealer is not None:
                self._state.replay_dealer = replay_dealer
            self._announce()
        self.attend_soon()

    def attend_soon(self) -> None:
        if self.is_open:
            self._play.stopwatch.ring_by(self.alarm, self._play.stopwatch.read())

    def attend(self) -> None:
        stopwatch = self._play.stopwatch
        if self._ends_at is None or not stopwatch.running:
            return
        if stopwatch.read() < self._ends_at and (not self._ends_early or self._is_held_up()):
            stopwatch.ring_by(self.alarm, self._ends_at)
            return
        replay_dealer = self._state.replay_dealer
        self._ends_at, self._state.waiting_for, self._state.replay_dealer = None, [], None
        self._play.deal(replay_dealer)

    def _is_held_up(self) -> bool:
        if self._state.hand is not None:
            return bool(self._state.waiting_for)
        return any(
            member.contributes
            and member.peer
            and not self._table.dealer.has_contribution(member.seat)
            for member in self._table.seating.members
            if member.seat is not None
        )

    def _counts(self, member: Player) -> bool:
        if not (member.reviews and member.peer):
            return False
        if member.seat is None:
            return member is self._table.seating.host
        return self._table.seating[member.seat].stand_in is None

    def _announce(self) -> None:
        self._table.emit(ReviewChanged(self._state.waiting_for, self._state.replay_dealer))
        self._table.save()
