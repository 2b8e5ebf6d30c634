"""What a table does about people whose connection is gone.

With nobody connected, a match pauses and in time expires. Otherwise a dropped person has a grace
time, after which a stand-in plays their seat, or outside a match they are no longer at the table.
"""

from functools import partial
from math import inf
from typing import TYPE_CHECKING

from fantan_server.clock import Alarm
from fantan_server.sessions.accounts import Player

if TYPE_CHECKING:
    from fantan_server.table.table import Table


class Absence:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._clock = table.services.clock
        limits = table.services.config.limits
        self._grace = inf if limits.grace_seconds is None else limits.grace_seconds
        self._expiry = inf if limits.expiry_seconds is None else limits.expiry_seconds
        self._paused_at: float | None = self._clock.now()
        self.alarm = Alarm(self._clock, partial(table.guarded, self._attend))

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    def update(self) -> None:
        """Call after any change in who is at the table, or in its state."""
        now, members = self._clock.now(), self._table.seating.members
        paused = not any(member.peer for member in members)
        waking = self.paused and not paused
        for member in members:
            if member.peer:
                member.dropped_at = None
            elif member.dropped_at is None or waking:
                # Whatever paused the table, a restart say, hit them all: each gets the full grace.
                member.dropped_at = now
        if paused != self.paused:
            self._paused_at = now if paused else None
        self.alarm.ring_by(self._next_due())

    def _next_due(self) -> float:
        if self._paused_at is not None and self._table.is_playing:
            return self._paused_at + self._expiry
        members = self._table.seating.members
        return min((self._grace_ends(member) for member in members), default=inf)

    def _grace_ends(self, member: Player) -> float:
        """Infinite if there is nothing, or nothing more, to do about this member."""
        if member.dropped_at is None:
            return inf
        table = self._table
        covered = (
            table.is_playing and member.seat is not None and table.seating[member.seat].stand_in
        )
        return (
            inf if covered and member is not table.seating.host else member.dropped_at + self._grace
        )

    def _attend(self) -> None:
        table, now = self._table, self._clock.now()
        if self.paused and table.is_playing:
            if self._next_due() <= now:
                table.close()
                return
        else:
            for member in [m for m in table.seating.members if self._grace_ends(m) <= now]:
                self._give_up_on(member)
        self.alarm.ring_by(self._next_due())

    def _give_up_on(self, member: Player) -> None:
        table = self._table
        if not table.is_playing or member.seat is None:
            table.remove(member)
            return
        if member is table.seating.host:
            table.seating.pass_host()
        table.set_stand_in(member.seat, table.seating[member.seat].stand_in or "away")
