"""A match at a table: deals, moves and what falls due. Each step returns what came of it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import HandEnded, MatchEnded, Prompt
from fantan_protocol.messages.record import Proof
from fantan_protocol.messages.view import View
from fantan_protocol.rules import (
    BankGame,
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
from fantan_protocol.rules.moves import KeepBets, Pass
from fantan_server.bots.bot_pool import Question
from fantan_server.clock import Stopwatch
from fantan_server.match import results
from fantan_server.match.prompts import Duty, Prompts, Turn
from fantan_server.match.seat import Seat
from fantan_server.match.terms import Terms
from fantan_server.sessions.peer import Online
from fantan_server.storage.checkpoints import SavedHand, SavedMove, SavedPlay


@dataclass(frozen=True)
class TimedOut:
    """The seat's clock has run out, and it needs a stand-in."""

    seat: int


@dataclass(frozen=True)
class Unanswered:
    """For the first time in this match, the server had to move in place of the bot process."""


Outcome = Happening | Prompt | SavedMove | Question | TimedOut | Unanswered


class LiveMatch:
    """All that must survive a restart is in `state`; the rest is rebuilt from it.

    `shuffle` gives the chance that a proof stands for.
    """

    def __init__(
        self,
        terms: Terms,
        state: SavedPlay,
        seats: Sequence[Seat],
        online: Online,
        stopwatch: Stopwatch,
        shuffle: Callable[[Proof], Shuffle],
    ) -> None:
        self.terms = terms
        self.state = state
        self.stopwatch = stopwatch
        self.engine = Match.new(terms.game, terms.rules, len(state.names))
        self.prompts = Prompts(terms.table, seats, online)
        self._shuffle = shuffle
        self._told: list[Happening] = []
        if state.hand:
            self._restore(state.hand)
        if state.ended_early:
            self.end()

    def view(self, sight: Sight) -> View | None:
        game = self.engine.game.name
        return view_after(game, self.terms.options, sight, self._told) if self._told else None

    def deal(self, proof: Proof, replay_dealer: int | None) -> list[Outcome]:
        state = self.state
        state.hand = SavedHand(self.engine.progress, proof, replay_dealer, state.next_prompt, [])
        state.saw_cards |= replay_dealer is not None
        self._told = []
        happenings = self.engine.deal(self._shuffle(proof), replay_dealer)
        return self._advance(*self._current(), happenings, self.stopwatch.read())

    def end(self) -> list[Outcome]:
        self.state.ended_early, self.prompts.open = True, {}
        self._told.append(ended := self._completed(self.engine.end()))
        return [ended]

    def turn_for(self, seat: int, number: int) -> Turn:
        """The seat's open prompt, if it has that number. Raises `Refusal`."""
        if self.state.on_hold:
            # A code that bots take calmly: they get the prompt again afterwards.
            raise Refusal(Code.NOT_YOUR_TURN, "the host has paused the match")
        turn = self.prompts.open.get(seat)
        if turn and turn.prompt.number == number:
            return turn
        if isinstance(self.engine.game, BankGame) and (turn is None or number < turn.prompt.number):
            raise Refusal(Code.BETTING_CLOSED, f"betting on prompt {number} is closed to you")
        if turn:
            raise Refusal(
                Code.STALE_PROMPT, f"your open prompt is {turn.prompt.number}, not {number}"
            )
        if seat in self.state.answered and self.state.answered[seat][0] == number:
            raise Refusal(Code.STALE_PROMPT, f"prompt {number} has been answered already")
        raise Refusal(Code.NOT_YOUR_TURN, "it is not your turn")

    def answer(self, seat: int, number: int, move: Move, most_changes: int) -> list[Outcome]:
        """A seat's own move. Raises `Refusal`."""
        last = self.state.answered.get(seat)
        if last and last[0] == number and last[1] == _as_saved(move):
            return []
        turn = self.turn_for(seat, number)
        if turn.changes >= most_changes and isinstance(move, Wager) and not move.ready:
            why = f"you have changed your bets {most_changes} times: say ready"
            raise Refusal(Code.BAD_BET, why)
        return self._play(turn, move, is_own=True)

    def question(self, turn: Turn, for_stand_in: bool) -> Question:
        # A computer is never shown open hands, not even when it advises a person.
        view = self.view(Sight(turn.prompt.seat))
        assert view
        return Question(turn.prompt, view, for_stand_in, self.state.names)

    def attend(self, duty: Duty, turn: Turn, patience: float) -> list[Outcome]:
        """Do what has fallen due. A computer player whose move is due has `patience` more."""
        match duty:
            case Duty.PLAY_COMPUTER:
                return self._play_kept(turn)
            case Duty.AWAIT_COMPUTER:
                turn.give_up_at = self.stopwatch.read() + patience
                return []
            case Duty.GIVE_UP_ON_COMPUTER:
                return self._fall_back(turn)
            case Duty.TIME_OUT:
                turn.overdue = True
                return [TimedOut(turn.prompt.seat)]
            case Duty.CLOSE_BETTING:
                return self._play(turn, KeepBets())
            case Duty.ASK_STAND_IN:
                turn.asked_stand_in = True
                return [self.question(turn, for_stand_in=True)]

    def stand_in(self, question: Question) -> list[Outcome]:
        """The bot process has answered for a stand-in, or failed to."""
        turn, move = self.prompts.open.get(question.prompt.seat), question.answer
        if turn is None or turn.prompt is not question.prompt:
            return []
        turn.asked_stand_in = False
        if turn.changes or self.state.on_hold or not (turn.overdue or turn.seat.stand_in):
            return []
        if move is None:
            return self._fall_back(turn)
        # It spends nobody's chips by choice; and its bets may have lost their cover meanwhile.
        if not (isinstance(move, Pass) and turn.prompt.pass_cost):
            with suppress(Refusal):
                return self._play(turn, move)
        return self._play(turn, parse_move(turn.prompt.moves[0]))

    def _play_kept(self, turn: Turn) -> list[Outcome]:
        assert turn.kept is not None
        try:
            return self._play(turn, turn.kept, is_own=True)
        except Refusal as refusal:
            # Others may have used up the banker's cover while it thought.
            if refusal.code == Code.NOT_COVERED:
                return self._play(turn, KeepBets(), is_own=True)
            return self._fall_back(turn)

    def _fall_back(self, turn: Turn) -> list[Outcome]:
        """The first legal move, so that a table never hangs."""
        news: list[Outcome] = [] if self.state.unanswered else [Unanswered()]
        self.state.unanswered = self.state.assisted = True
        return news + self._play(turn, parse_move(turn.prompt.moves[0]))

    def _play(self, turn: Turn, move: Move, is_own: bool = False) -> list[Outcome]:
        seat, (hand, saved_hand) = turn.prompt.seat, self._current()
        turns_before = hand.turns
        happenings = self.engine.play(seat, move)
        saved = SavedMove(seat, _as_saved(move), is_own, self.stopwatch.read())
        saved_hand.moves.append(saved)
        self.state.answered[seat] = turn.prompt.number, saved.move if is_own else None
        if hand.ending or hand.turns != turns_before:
            return [saved, *self._advance(hand, saved_hand, happenings, saved.seconds)]
        turn.changes += 1
        if seat not in hand.movers:
            del self.prompts.open[seat]
        self._told += happenings
        return [saved, *happenings]

    def _advance(
        self, hand: Hand, saved: SavedHand, happenings: list[Happening], now: float
    ) -> list[Outcome]:
        """After a step that calls on new movers, or ends the hand."""
        if hand.ending:
            if not saved.ended_at:
                saved.ended_at = datetime.now(UTC).isoformat(timespec="seconds")
                results.count_moves(hand, saved, self.state)
            happenings = [self._completed(happening) for happening in happenings]
        self._told += happenings
        number = saved.first_prompt + hand.turns
        self.state.next_prompt = number + 1
        return [*happenings, *self.prompts.call(hand, number, now)]

    def _completed(self, happening: Happening) -> Happening:
        if isinstance(happening, HandEnded):
            return results.with_record(happening, *self._current(), self.state)
        if isinstance(happening, MatchEnded):
            self.stopwatch.set_running(False)
            seconds = round(self.stopwatch.read())
            return results.with_players(happening, self.engine, seconds, self.state)
        return happening

    def _current(self) -> tuple[Hand, SavedHand]:
        assert self.engine.hand and self.state.hand
        return self.engine.hand, self.state.hand

    def _restore(self, saved: SavedHand) -> None:
        self.engine.progress = saved.before
        happenings = self.engine.deal(self._shuffle(saved.proof), saved.replay_dealer)
        hand, _ = self._current()
        for step in saved.moves:
            own_move = step.move if step.is_own else None
            self.state.answered[step.seat] = saved.first_prompt + hand.turns, own_move
            move = parse_move(step.move) if isinstance(step.move, str) else step.move
            happenings += self.engine.play(step.seat, move)
        self._advance(hand, saved, happenings, self.stopwatch.read())
        for step in saved.moves:
            if isinstance(step.move, Wager) and step.seat in self.prompts.open:
                self.prompts.open[step.seat].changes += 1


def _as_saved(move: Move) -> str | Wager:
    return move if isinstance(move, Wager) else str(move)
