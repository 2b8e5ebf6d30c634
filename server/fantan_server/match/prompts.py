"""The prompts that are open in a match, and what falls due when nobody answers one.

Everyone is prompted at once. A computer player's move is kept until the table's pace has passed, so
it thinks during that pause. When the turn clock runs out a stand-in takes the seat, and the bot
process is asked for its move. Times are readings of the match's stopwatch.
"""

from collections.abc import Sequence
from enum import Enum, auto
from math import inf

from msgspec import Struct

from fantan_protocol.messages.game import Prompt
from fantan_protocol.rules import Hand, Move
from fantan_protocol.rules.table_options import TableOptions
from fantan_server.bots.bot_pool import Question
from fantan_server.match.seat import AWAY, Seat
from fantan_server.sessions.peer import Online

# An owner who is connected gets at least this long to answer before their stand-in does, so that
# a program that was late once has its seat back with its next move.
OWNER_FIRST_SECONDS = 1.0


class Duty(Enum):
    PLAY_COMPUTER = auto()
    AWAIT_COMPUTER = auto()
    GIVE_UP_ON_COMPUTER = auto()
    TIME_OUT = auto()
    CLOSE_BETTING = auto()
    ASK_STAND_IN = auto()


class Turn(Struct, gc=False):
    """One open prompt. `changes` counts the owner's bets so far.

    Once `overdue`, it is the stand-in's to answer, even if the owner takes the seat back meanwhile.
    """

    prompt: Prompt
    seat: Seat
    kept: Move | None = None
    give_up_at: float = inf
    overdue: bool = False
    asked_stand_in: bool = False
    changes: int = 0
    hint: Question | None = None


class Prompts:
    def __init__(self, options: TableOptions, seats: Sequence[Seat], online: Online) -> None:
        self._seats = seats
        self._online = online
        self._pace = options.pace_ms / 1000
        self._allowance = options.turn_seconds or inf
        self._whole_clock = float(options.turn_seconds) or None
        self._opened_at = 0.0
        self.open: dict[int, Turn] = {}

    @property
    def computers_due(self) -> float:
        return self._opened_at + self._pace

    def call(self, hand: Hand, number: int, now: float) -> list[Prompt]:
        """Open a prompt for each mover, in place of any that were open."""
        self._opened_at, self.open, prompts = now, {}, []
        for mover in hand.movers:
            turn = self.open[mover] = Turn(hand.prompt(mover, number), self._seats[mover])
            turn.prompt.seconds_left = self._whole_clock
            prompts.append(turn.prompt)
        return prompts

    def tell(self, turn: Turn, now: float) -> Prompt:
        """The turn's prompt, with the time that is really left."""
        turn.prompt.seconds_left = self.seconds_left(now)
        return turn.prompt

    def seconds_left(self, now: float) -> float | None:
        if self._allowance == inf or not self.open:
            return None
        return round(max(self._opened_at + self._allowance - now, 0.0), 3)

    def next_duty(self) -> tuple[float, Duty, Turn] | None:
        """The first thing to fall due as matters stand, and when it does."""
        first = None
        for turn in self.open.values():
            when, duty = self._duty(turn)
            if first is None or when < first[0]:
                first = when, duty, turn
        return first

    def _duty(self, turn: Turn) -> tuple[float, Duty]:
        seat, opened_at = turn.seat, self._opened_at
        if seat.player is None:
            if turn.kept is not None:
                return self.computers_due, Duty.PLAY_COMPUTER
            if turn.give_up_at == inf:
                return self.computers_due, Duty.AWAIT_COMPUTER
            return turn.give_up_at, Duty.GIVE_UP_ON_COMPUTER
        if not (seat.stand_in or turn.overdue):
            return opened_at + self._allowance, Duty.TIME_OUT
        if turn.overdue and turn.prompt.betting:
            return opened_at, Duty.CLOSE_BETTING
        owner_may_answer = seat.stand_in == AWAY and seat.occupant in self._online
        when = opened_at + max(self._pace, OWNER_FIRST_SECONDS if owner_may_answer else 0)
        if turn.changes:
            # The owner's own bets stand.
            return when, Duty.CLOSE_BETTING
        return inf if turn.asked_stand_in else when, Duty.ASK_STAND_IN
