"""How long a table waits for people whose connection is gone.

With nobody connected, a match pauses and in time expires. Otherwise a dropped person has a grace
time, after which a stand-in plays their seat, or outside a match they are no longer at the table.
"""

from collections.abc import Sequence
from math import inf

from fantan_protocol.messages.replies import Limits
from fantan_server.clock import Clock
from fantan_server.sessions.identities import Account
from fantan_server.sessions.peer import Online
from fantan_server.table.seating import Seating


class Absence:
    """At `due` something lapses: the host's pause, the match if it `expires`, or somebody's grace.

    In a pause people put their phones away, so only the host is missed, and nothing expires.
    """

    def __init__(self, limits: Limits, online: Online, clock: Clock) -> None:
        self._clock = clock
        self._online = online
        self._grace = inf if limits.grace_seconds is None else limits.grace_seconds
        self._expiry = inf if limits.expiry_seconds is None else limits.expiry_seconds
        self._paused_at: float | None = clock.now()
        self._dropped_at: dict[Account, float] = {}
        self._grace_ends: dict[Account, float] = {}
        self.is_deserted = True
        self.pause_ends = inf
        self.expires = False
        self.due = inf

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    def update(
        self, seating: Seating, awaited: Sequence[Account], in_match: bool, pause: float | None
    ) -> None:
        """Call after any change in who is at the table, or in its state.

        With none of `awaited` connected, all stops. `pause` is the longest that the host's lasts.
        """
        now, on_hold = self._clock.now(), pause is not None
        if on_hold != (self.pause_ends < inf):
            self.pause_ends = inf if pause is None else now + pause
            if not on_hold:
                self._dropped_at, self._paused_at = {}, None
        dropped = [member for member in seating.members if member not in self._online]
        self.is_deserted = len(dropped) == len(seating.members)
        if (paused := not any(who in self._online for who in awaited)) != self.paused:
            self._paused_at = now if paused else None
            if not paused:
                # Whatever paused the table, a restart say, hit them all: each gets the full grace.
                self._dropped_at = {}
        self._dropped_at = {member: self._dropped_at.get(member, now) for member in dropped}
        self._grace_ends = {}
        # A caretaker is replaced as soon as anybody better comes.
        host = None if seating.host_is_caretaker else seating.host
        for member, dropped_at in self._dropped_at.items():
            seat = seating.seat_held_by(member)
            if not (on_hold or (in_match and seat and seat.stand_in)) or member is host:
                self._grace_ends[member] = dropped_at + self._grace
        self.expires = paused and in_match and not on_hold
        if self._paused_at is not None and in_match:
            self.due = self.pause_ends if on_hold else self._paused_at + self._expiry
        else:
            self.due = min([*self._grace_ends.values(), self.pause_ends])

    def lapsed(self, now: float) -> list[Account]:
        return [member for member, ends in self._grace_ends.items() if ends <= now]
