"""A match at a table: its deals, its moves and its open prompts. Each step returns what came of it.

Times are readings of the match's stopwatch.
"""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.fields import Options
from fantan_protocol.language import tr
from fantan_protocol.messages.game import BetsChanged, HandEnded, MatchEnded, Prompt
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.view import View
from fantan_rules import (
    Hand,
    Happening,
    Match,
    Move,
    Shuffle,
    Sight,
    Wager,
    parse_move,
    view_after,
)
from fantan_rules.table_options import RATED
from fantan_server.bots.bot_pool import Question
from fantan_server.clock import Stopwatch
from fantan_server.match.hand_log import HandLog
from fantan_server.match.part import Holder, Part
from fantan_server.match.terms import Terms
from fantan_server.storage.checkpoints import SavedMove

Outcome = Happening | Prompt | SavedMove


def new_match_id() -> str:
    """Unguessable, since whoever knows it can fetch the match's records."""
    return secrets.token_hex(12)


def time_now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class LateSight(Sight):
    """Of somebody who took the seat after its hand was cut short. Its cards were never theirs."""


class Turn(Struct, gc=False):
    """One open prompt. `kept` is a computer's move that is not due yet; `changes` counts bets.

    Once `overdue`, it is the stand-in's to answer, even if the holder is back meanwhile.
    """

    prompt: Prompt
    kept: Move | None = None
    played_as: str | None = None
    give_up_at: float = inf
    overdue: bool = False
    asked_stand_in: bool = False
    changes: int = 0
    hint: Question | None = None


@dataclass(eq=False, slots=True)
class LiveMatch:
    """`turns` are the open prompts, by seat. With none open, the match is between hands or over.

    `called_at` is when they were opened, or the last hand ended. `assisted`: a hint or a stand-in
    was used. `saw_cards`: hands lay open, or a deck was replayed. `is_void`: it was not fairly
    played, and counts for no rating or score. `began_at` and `running_since` are by the server's
    clock.
    """

    terms: Terms
    stopwatch: Stopwatch
    id: str
    parts: list[Part]
    next_prompt: int
    hand: HandLog | None = None
    waiting_for: list[int] = field(default_factory=list)
    replay_dealer: int | None = None
    assisted: bool = False
    saw_cards: bool = False
    is_void: bool = False
    pauses: int = 0
    ended_seq: int = 0
    ending: MatchEnded | None = None
    turns: dict[int, Turn] = field(default_factory=dict)
    called_at: float = 0.0
    is_reviewed: bool = False
    began_at: float = -inf
    running_since: float = 0.0
    engine: Match = field(init=False)
    _told: list[Happening] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.engine = Match.new(self.terms.game, self.terms.rules, len(self.parts))
        self.called_at = self.stopwatch.read()

    @property
    def names(self) -> list[str]:
        return [part.holder.name for part in self.parts]

    @property
    def people(self) -> list[int]:
        """Their seats."""
        return [seat for seat, part in enumerate(self.parts) if part.holder.player is not None]

    @property
    def options(self) -> Options:
        """The table's options, except that a void match is not rated."""
        is_demoted = self.is_void and self.terms.table.rated
        return self.terms.options | {RATED.name: False} if is_demoted else self.terms.options

    @property
    def seconds(self) -> float:
        return self.stopwatch.read()

    @property
    def ended_early(self) -> bool:
        return self.ending is not None and self.ending.early

    @property
    def last_record(self) -> Record:
        """Of the hand that has just ended."""
        ended = self._told[-1]
        assert isinstance(ended, HandEnded) and ended.record
        return ended.record

    def finisher(self, seat: int) -> Holder:
        """Whose result the seat's is.

        It is a latecomer's only if they made nearly all its moves and began in no other seat.
        """
        part = self.parts[seat]
        has_one = any(each.holders[0].player == part.holder.player for each in self.parts)
        return part.holder if part.is_own and not has_one else part.holders[0]

    def seconds_left(self) -> float | None:
        """On the turn clock, or to look at a hand's result."""
        options = self.terms.table
        whole = options.turn_seconds if self.turns else self.waiting_for and options.review_seconds
        return round(max(self.called_at + whole - self.seconds, 0.0), 3) if whole else None

    def view(self, sight: Sight) -> View | None:
        if self.hand is None:
            return None
        eyes = Sight() if isinstance(sight, LateSight) else sight
        view = view_after(self.terms.game.name, self.options, eyes, self._told)
        view.seat = sight.seat
        # These events keep the numbers with which they were told.
        view.hand_ended = view.hand_ended and replace(view.hand_ended, seq=self.hand.ended_seq)
        if self.ending:
            view.apply(replace(self.ending, seq=self.ended_seq))
        return view

    def deal(self, log: HandLog, shuffle: Shuffle) -> list[Outcome]:
        """Begin a hand, and make any moves that its log has already."""
        made, log.moves = log.moves, []
        self.hand, self.engine.progress, self._told = log, log.before, []
        self.saw_cards |= log.replay_dealer is not None
        happenings = self.engine.deal(shuffle, log.replay_dealer)
        outcomes = self._call_next(happenings, *self._current(), self.stopwatch.read())
        for step in made:
            move = parse_move(step.move) if isinstance(step.move, str) else step.move
            turn = self.turns[step.seat]
            turn.played_as = step.played_as
            self.play(turn, move, step.is_own)
        return outcomes

    def repeats(self, seat: int, number: int, move: Move) -> bool:
        """Whether this is the seat's own last move, sent again."""
        last = self.parts[seat].answered
        return last is not None and last[0] == number and last[1] == _as_saved(move)

    def turn_for(self, seat: int, number: int) -> Turn:
        """The seat's open prompt, if it has that number. Raises `Refusal`."""
        turn, answered = self.turns.get(seat), self.parts[seat].answered
        if turn and turn.prompt.number == number:
            return turn
        if self.terms.has_rounds and (turn is None or number < turn.prompt.number):
            raise Refusal(Code.BETTING_CLOSED, tr("Your betting is closed."))
        if turn:
            why = tr(
                "Your open prompt is {open}, not {number}.", open=turn.prompt.number, number=number
            )
            raise Refusal(Code.STALE_PROMPT, why)
        if answered and answered[0] == number:
            raise Refusal(Code.STALE_PROMPT, tr("That turn has been played already."))
        raise Refusal(Code.NOT_YOUR_TURN, tr("It is not your turn."))

    def question(self, turn: Turn, for_stand_in: bool) -> Question:
        # A computer is never shown open hands, not even when it advises a person.
        view = self.view(Sight(turn.prompt.seat))
        assert view
        return Question(turn.prompt, view, for_stand_in, self.names)

    def play(self, turn: Turn, move: Move, is_own: bool = False) -> list[Outcome]:
        """Raises `Refusal`."""
        seat, (hand, log), now = turn.prompt.seat, self._current(), self.stopwatch.read()
        turns_before = hand.turns
        happenings = self.engine.play(seat, move)
        saved = SavedMove(seat, _as_saved(move), is_own, now, turn.played_as)
        log.add(saved)
        self.parts[seat].answered = turn.prompt.number, saved.move if is_own else None
        if hand.ending or hand.turns != turns_before:
            return [saved, *self._call_next(happenings, hand, log, now)]
        turn.changes += 1
        if seat not in hand.movers:
            del self.turns[seat]
        still_true = (h for h in self._told if type(h) is not BetsChanged or h.seat != seat)
        self._told = [*still_true, *happenings]
        return [saved, *happenings]

    def _call_next(
        self, happenings: list[Happening], hand: Hand, log: HandLog, now: float
    ) -> list[Outcome]:
        """After a step that calls on new movers, or ends the hand."""
        if hand.ending:
            # The match's end is told apart, once the table has ranked it.
            happenings = [self._recorded(h) for h in happenings if type(h) is not MatchEnded]
        self._told += happenings
        number = log.first_prompt + hand.turns
        self.next_prompt, self.called_at, self.turns = number + 1, now, {}
        outcomes: list[Outcome] = [*happenings]
        for seat in hand.movers:
            self.turns[seat] = Turn(prompt := hand.prompt(seat, number))
            prompt.seconds_left = float(self.terms.table.turn_seconds) or None
            outcomes.append(prompt)
        return outcomes

    def _recorded(self, happening: Happening) -> Happening:
        if not isinstance(happening, HandEnded):
            return happening
        hand, log = self._current()
        if not log.ended_at:
            log.ended_at, log.names = time_now(), self.names
            for seat, is_own in log.turns(hand):
                self.parts[seat].count_move(is_own)
            for move in log.moves:
                if move.played_as:
                    choices = self.parts[move.seat].played_as
                    choices[move.played_as] = choices.get(move.played_as, 0) + 1
        return replace(happening, record=log.record(hand, self.id))

    def _current(self) -> tuple[Hand, HandLog]:
        assert self.engine.hand and self.hand
        return self.engine.hand, self.hand


def _as_saved(move: Move) -> str | Wager:
    return move if isinstance(move, Wager) else str(move)
