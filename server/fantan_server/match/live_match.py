"""A match at a table: deals, moves and results, each journalled and then told."""

import weakref
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.record import RECORD_FORMAT, Record
from fantan_protocol.messages.table import Committed
from fantan_protocol.records.shuffle import shuffle_from
from fantan_protocol.rules import Hand, Happening, Match, Move, Sight, Wager
from fantan_server.clock import Stopwatch
from fantan_server.match.credit import high_score
from fantan_server.match.intermission import Review
from fantan_server.match.prompts import Turn, Turns
from fantan_server.sessions.accounts import Player
from fantan_server.storage.checkpoints import SavedHand, SavedMove, SavedPlay

if TYPE_CHECKING:
    from fantan_server.table.table import Table


class Play:
    """All that must survive a restart is in `state`; the rest is rebuilt from it."""

    def __init__(self, table: "Table", state: SavedPlay) -> None:
        self.table = table
        self.state = state
        self.stopwatch = Stopwatch(table.services.clock, state.seconds)
        self.match = Match.new(table.game, table.settings, len(state.names))
        # Weakly, so that a finished match is freed at once and not by a rare full collection.
        self.turns = Turns(weakref.proxy(self))
        self.review = Review(weakref.proxy(self))
        if state.hand:
            self._restore(state.hand)
        else:
            self.review.wait()

    @property
    def is_over(self) -> bool:
        return self.match.ending is not None

    def sight_of(self, player: Player) -> Sight:
        """Open hands are the computers', shown to people seated, or to watchers if none is."""
        computer_seats = self.state.computer_seats
        if not self.table.settings.open_hands or player.is_computer:
            return Sight(player.seat)
        if player.seat is None and len(computer_seats) < len(self.state.names):
            return Sight()
        return Sight(player.seat, frozenset(computer_seats))

    def seconds_left(self) -> float | None:
        now = self.stopwatch.read()
        return (self.review if self.review.is_open else self.turns).seconds_left(now)

    def set_paused(self, paused: bool) -> None:
        self.stopwatch.set_running(not paused and not self.is_over)
        self.attend_soon()

    def attend_soon(self) -> None:
        self.turns.attend_soon()
        self.review.attend_soon()

    def saved(self) -> SavedPlay:
        self.state.seconds = self.stopwatch.read()
        return self.state

    def discard(self) -> None:
        self.turns.open = {}
        self.turns.alarm.discard()
        self.review.alarm.discard()

    def deal(self, replay_dealer: int | None) -> None:
        state = self.state
        if replay_dealer is not None and state.hand:
            proof, state.assisted = state.hand.proof, True
        else:
            proof = self.table.dealer.draw()
            self.table.emit(Committed(self.table.dealer.next_deal))
        state.hand = SavedHand(self.match.progress, proof, replay_dealer, state.next_prompt, [])
        happenings = self.match.deal(shuffle_from(proof), replay_dealer)
        self.table.save()
        self._publish(*self._current(), happenings, new_turn=True)

    def turn_for(self, seat: int, number: int) -> Turn:
        """The seat's open prompt, if it has that number. Raises `Refusal`."""
        turn = self.turns.open.get(seat)
        if turn and turn.prompt.number == number:
            return turn
        if not self.table.game.has_cards and (turn is None or number < turn.prompt.number):
            raise Refusal(Code.BETTING_CLOSED, f"betting on prompt {number} is closed to you")
        if turn:
            raise Refusal(
                Code.STALE_PROMPT, f"your open prompt is {turn.prompt.number}, not {number}"
            )
        if seat in self.state.answered and self.state.answered[seat][0] == number:
            raise Refusal(Code.STALE_PROMPT, f"prompt {number} has been answered already")
        raise Refusal(Code.NOT_YOUR_TURN, "it is not your turn")

    def answer(self, seat: int, number: int, move: Move) -> None:
        """A seat's own move. Raises `Refusal`."""
        if self.state.answered.get(seat) == (number, move):
            return
        turn = self.turn_for(seat, number)
        if isinstance(move, Wager) and not move.ready:
            most = self.table.services.config.limits.bet_changes
            if turn.changes >= most:
                raise Refusal(Code.BAD_BET, f"you have changed your bets {most} times: say ready")
        self.apply(seat, move, is_own=True)

    def apply(self, seat: int, move: Move, is_own: bool = False) -> None:
        """Make a move for a seat whose prompt is open. Raises `Refusal`."""
        hand, saved_hand = self._current()
        turns_before = hand.turns
        happenings = self.match.play(seat, move)
        self.state.answered[seat] = saved_hand.first_prompt + turns_before, move if is_own else None
        saved_move = SavedMove(seat, move, is_own, self.stopwatch.read())
        self.table.services.journal.save_move(self.table.id, len(saved_hand.moves), saved_move)
        saved_hand.moves.append(saved_move)
        new_turn = hand.turns != turns_before
        if not new_turn and seat in hand.movers:
            self.turns.open[seat].changes += 1
        else:
            del self.turns.open[seat]
        self._publish(hand, saved_hand, happenings, new_turn)

    def replay(self, host: Player, dealer: int) -> None:
        if not self.table.settings.replay:
            raise Refusal(Code.BAD_OPTION, "this table does not have the option replay")
        if not self.review.is_open or self.state.hand is None:
            raise Refusal(Code.WRONG_STATE, "a deck can be replayed only between hands")
        self.table.seating.check_exists(dealer)
        if not self.table.game.scoring.in_match(self.match.progress.totals)[dealer]:
            raise Refusal(Code.BAD_SEAT, f"seat {dealer} is out of the match, and cannot deal")
        self.review.excuse(host, replay_dealer=dealer)

    def _current(self) -> tuple[Hand, SavedHand]:
        assert self.match.hand and self.state.hand
        return self.match.hand, self.state.hand

    def _publish(
        self, hand: Hand, saved_hand: SavedHand, happenings: list[Happening], new_turn: bool
    ) -> None:
        self.state.next_prompt = saved_hand.first_prompt + hand.turns + 1
        if hand.ending:
            self._close_hand(hand.ending, happenings)
            return
        for happening in happenings:
            self.table.emit(happening)
        if new_turn:
            self.turns.call(hand, self.state.next_prompt - 1)

    def _close_hand(self, ended: HandEnded, happenings: list[Happening]) -> None:
        self._current()[1].ended_at = datetime.now(UTC).isoformat(timespec="seconds")
        self.table.services.journal.add_record(self._complete(ended))
        self.table.save()
        for happening in happenings:
            self.table.emit(happening)
        if self.match.ending:
            self._credit_players(self.match.ending)
            self.table.finish_match()
        else:
            self.review.begin()

    def _complete(self, ended: HandEnded) -> Record:
        """Add what the rules do not know to the events that end a hand and a match."""
        hand, saved_hand = self._current()
        record = ended.record = hand.record()
        record.format, record.match, record.names = (
            RECORD_FORMAT,
            self.state.match,
            self.state.names,
        )
        record.hand_number, record.time = hand.deal.hand_number, saved_hand.ended_at
        record.proof = saved_hand.proof
        if hand.deal.replay:
            record.replay = True
        if ending := self.match.ending:
            self.stopwatch.set_running(False)
            ending.names, ending.seconds = self.state.names, round(self.stopwatch.read())
            ending.score = high_score(self.match, ending, self.state)
        return record

    def _credit_players(self, ended: MatchEnded) -> None:
        game = self.table.game
        for number, total in enumerate(ended.totals):
            seat = self.table.seating[number]
            if not seat.player.is_computer:
                won = number in ended.winners and not seat.left
                gain = total - game.scoring.starting_total(self.table.settings)
                chips = (ended.hands, gain) if game.unit == "chips" else (0, 0)
                self.table.services.journal.finished_match(seat.player.id, won, *chips)

    def _restore(self, saved: SavedHand) -> None:
        self.match.progress = saved.before
        self.match.deal(shuffle_from(saved.proof), saved.replay_dealer)
        hand, _ = self._current()
        for step in saved.moves:
            own_move = step.move if step.is_own else None
            self.state.answered[step.seat] = saved.first_prompt + hand.turns, own_move
            self.match.play(step.seat, step.move)
        self.state.next_prompt = saved.first_prompt + hand.turns + 1
        if hand.ending is None:
            self.turns.call(hand, self.state.next_prompt - 1)
            for step in saved.moves:
                if not self.table.game.has_cards and step.seat in self.turns.open:
                    self.turns.open[step.seat].changes += 1
            return
        self._complete(hand.ending)
        if not self.is_over:
            self.review.wait()
