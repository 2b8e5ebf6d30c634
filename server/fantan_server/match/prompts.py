"""The prompts that are open at a table, and what happens when nobody answers one.

A person is prompted at once, and a computer player after the table's pace. When the turn clock
runs out a stand-in takes the seat. Stand-ins, demo mode and hints all put the seat's prompt to the
bot process; if that fails too, the server makes the first legal move, so a table never hangs.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from fantan_protocol.cards import READY
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.game import Prompt
from fantan_protocol.rules import Hand, Move, Sight
from fantan_server.clock import Alarm

if TYPE_CHECKING:
    from fantan_server.match.live_match import Play

# An owner who is connected gets at least this long to answer before their stand-in does, so that
# a program that was late once has its seat back with its next move.
OWNER_FIRST_SECONDS = 1.0

Listener = Callable[[Move | None], None]


@dataclass(slots=True)
class Turn:
    """One open prompt. `listeners` wait for the bot process; `advice` is what it said.

    Once `overdue`, it is the stand-in's to answer, even if the owner takes the seat back meanwhile.
    """

    prompt: Prompt
    told: bool = False
    give_up_at: float = inf
    overdue: bool = False
    standing_in: bool = False
    advice: Move | None = None
    listeners: list[Listener] = field(default_factory=list)
    changes: int = 0


class Turns:
    """Times are readings of the match's stopwatch."""

    def __init__(self, play: "Play") -> None:
        self._play = play
        self._table = table = play.table
        self._stopwatch = play.stopwatch
        self._pace = table.settings.pace_ms / 1000
        self._allowance = table.settings.turn_seconds or inf
        self._whole_clock = float(table.settings.turn_seconds) or None
        self._opened_at = 0.0
        self.open: dict[int, Turn] = {}
        self.alarm = Alarm(table.services.clock, partial(table.guarded, self.attend))

    def call(self, hand: Hand, number: int) -> None:
        """Open a prompt for each of the hand's movers, in place of any that were open."""
        self._opened_at = now = self._stopwatch.read()
        self.open = {}
        for seat in hand.movers:
            turn = self.open[seat] = Turn(hand.prompt(seat, number))
            self._stopwatch.ring_by(self.alarm, self._begin(seat, turn, now))

    def seconds_left(self, now: float) -> float | None:
        if self._allowance == inf or not self.open:
            return None
        return round(max(self._opened_at + self._allowance - now, 0.0), 3)

    def repeat(self, seat: int) -> None:
        """After a snapshot: the seat's prompt again, with the time that is really left."""
        turn = self.open.get(seat)
        if turn and turn.told:
            self._tell(seat, turn, self._stopwatch.read())

    def attend_soon(self) -> None:
        self._stopwatch.ring_by(self.alarm, self._stopwatch.read())

    def attend(self) -> None:
        """Do whatever has fallen due."""
        if not self._stopwatch.running:
            return
        for seat, turn in list(self.open.items()):
            if self.open.get(seat) is turn:
                self._stopwatch.ring_by(self.alarm, self._attend(seat, turn))

    def consult(self, turn: Turn, listener: Listener) -> None:
        """However many ask, the bot process is asked once a prompt."""
        if turn.advice is not None:
            listener(turn.advice)
            return
        turn.listeners.append(listener)
        if len(turn.listeners) == 1:
            # A computer is never shown open hands, not even when it advises a person.
            view = self._play.match.view(Sight(turn.prompt.seat))
            self._table.services.computers.consult(
                turn.prompt, view, lambda move: self._table.guarded(self._answered, turn, move)
            )

    def _answered(self, turn: Turn, move: Move | None) -> None:
        turn.advice = move
        listeners, turn.listeners = turn.listeners, []
        for listener in listeners:
            listener(move)

    def _begin(self, seat: int, turn: Turn, now: float) -> float:
        """Returns when the turn next needs attention."""
        sitter = self._table.seating[seat]
        if sitter.player.is_computer:
            return now + self._pace
        turn.told = True
        turn.prompt.seconds_left = self._whole_clock
        sitter.player.send(turn.prompt)
        return now + (self._pace if sitter.stand_in else self._allowance)

    def _attend(self, seat: int, turn: Turn) -> float:
        """Returns when the turn next needs attention."""
        sitter, now = self._table.seating[seat], self._stopwatch.read()
        if not (sitter.player.is_computer or sitter.stand_in or turn.overdue):
            if now < self._opened_at + self._allowance:
                return self._opened_at + self._allowance
            turn.overdue = True
            self._table.set_stand_in(seat, "away")
            if turn.prompt.betting:
                self._play.apply(seat, READY)
                return inf
        owner_may_answer = sitter.stand_in == "away" and sitter.player.peer
        delay = max(self._pace, OWNER_FIRST_SECONDS if owner_may_answer else 0)
        if now < self._opened_at + delay:
            return self._opened_at + delay
        if sitter.player.is_computer:
            return self._attend_computer(seat, turn, now)
        if not turn.standing_in:
            turn.standing_in = True
            if turn.changes:
                # The owner's own bets stand.
                self._play.apply(seat, READY)
            else:
                self.consult(turn, partial(self._stand_in, seat, turn))
        return inf

    def _attend_computer(self, seat: int, turn: Turn, now: float) -> float:
        if not turn.told:
            self._tell(seat, turn, now)
            turn.give_up_at = now + self._table.services.computers.patience()
        if now < turn.give_up_at:
            return turn.give_up_at
        self._play.apply(seat, turn.prompt.moves[0])
        return inf

    def _stand_in(self, seat: int, turn: Turn, move: Move | None) -> None:
        turn.standing_in = False
        if self.open.get(seat) is not turn or not (
            turn.overdue or self._table.seating[seat].stand_in
        ):
            return
        try:
            self._play.apply(seat, move or turn.prompt.moves[0])
        except Refusal:
            self._play.apply(seat, turn.prompt.moves[0])

    def _tell(self, seat: int, turn: Turn, now: float) -> None:
        turn.told = True
        turn.prompt.seconds_left = self.seconds_left(now)
        self._table.seating[seat].player.send(turn.prompt)
