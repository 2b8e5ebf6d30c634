"""Runs a table's match: it deals, and sends, journals or asks whatever comes of each step."""

import logging
import secrets
from collections.abc import Callable, Iterable
from math import inf

from msgspec import structs
from msgspec.structs import replace

from fantan_protocol.boards.scene import Scene
from fantan_protocol.boards.tips import tip_for
from fantan_protocol.cards import READY
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Event, Reply
from fantan_protocol.messages.coach import Practice
from fantan_protocol.messages.game import HandEnded, Prompt
from fantan_protocol.messages.replies import Advice, Error
from fantan_protocol.messages.table import SERVER, ChatLine, Committed, Hinted, ReviewChanged
from fantan_protocol.messages.view import View
from fantan_protocol.rules import Move, Secret, Sight, Wager
from fantan_server.bots.bot_pool import Question
from fantan_server.clock import Stopwatch
from fantan_server.match.intermission import Intermission
from fantan_server.match.live_match import LiveMatch, Outcome, TimedOut
from fantan_server.match.prompts import Duty
from fantan_server.match.seat import AWAY
from fantan_server.match.terms import Terms
from fantan_server.sessions.identities import Account, Computer, Identity
from fantan_server.storage.checkpoints import SavedMove, SavedPlay
from fantan_server.table.audience import Audience
from fantan_server.table.scorekeeper import Scorekeeper
from fantan_server.table.seating import Seating
from fantan_server.table.services import Services
from fantan_server.table.shuffler import Shuffler

log = logging.getLogger(__name__)

_UNANSWERED = (
    "The computer players did not answer, so the server is making the first legal move for them. "
    "This match counts for no score and no place on the leaderboard."
)
RATED_PAUSES, RATED_PAUSE_SECONDS = 2, 900
_STAND_IN_NOTE = " (a stand-in has your seat until you move in time, or dismiss it)"


def new_match_id() -> str:
    """Unguessable, since whoever knows it can fetch the match's records."""
    return secrets.token_hex(12)


def new_state(seating: Seating, next_prompt: int) -> SavedPlay:
    seats = [seat for seat in seating.seats if seat]
    computer_seats = [number for number, seat in enumerate(seats) if seat.player is None]
    return SavedPlay(
        match=new_match_id(),
        names=[seat.name for seat in seats],
        computer_seats=computer_seats,
        next_prompt=next_prompt,
        assisted=any(seat.stand_in for seat in seats),
    )


class MatchRunner:
    """One match's. A step returns True if it changed the seating or ended the match.

    While `holds_next_deal` is set the end of a hand does too, so that a seat can change hands.
    """

    def __init__(
        self,
        table_id: int,
        terms: Terms,
        state: SavedPlay,
        seating: Seating,
        audience: Audience,
        shuffler: Shuffler,
        scorekeeper: Scorekeeper,
        services: Services,
    ) -> None:
        self.state = state
        self._table_id = table_id
        self._terms = terms
        self._seating = seating
        self._audience = audience
        self._shuffler = shuffler
        self._scorekeeper = scorekeeper
        self._services = services
        self._journal = services.stores.journal
        self._seats = [seat for seat in seating.seats if seat]
        self._stopwatch = Stopwatch(services.clock, state.seconds)
        state.saw_cards |= terms.table.open_hands and bool(state.computer_seats)
        self.live = LiveMatch(
            terms, state, self._seats, services.online, self._stopwatch, services.deals.shuffle
        )
        self.holds_next_deal = False
        self._intermission: Intermission | None = None
        if not (self.is_over or self.live.prompts.open):
            self._intermission = Intermission(state, terms.table, state.seconds)

    @property
    def is_over(self) -> bool:
        return self.live.engine.ending is not None

    @property
    def due(self) -> float:
        """When `attend` has something to do, by the server's clock."""
        if self._intermission:
            return self._stopwatch.time_of(self._intermission.due(self._awaits_contribution()))
        duty = self.live.prompts.next_duty()
        return self._stopwatch.time_of(duty[0]) if duty else inf

    @property
    def pauses_left(self) -> int | None:
        """None for any number. A host who is losing must not be able to wait the others out."""
        people = len(self._seats) - len(self.state.computer_seats)
        return RATED_PAUSES - self.state.pauses if self._terms.table.rated and people > 1 else None

    def set_paused(self, paused: bool) -> None:
        self._stopwatch.set_running(not (paused or self.state.on_hold or self.is_over))

    def saved(self) -> SavedPlay:
        self.state.seconds = self._stopwatch.read()
        return self.state

    def view_of(self, who: Identity) -> View | None:
        view = self.live.view(self._sight_of(who))
        if view and (hand := self.state.hand):
            # As they were told, numbers and all.
            view.hand_ended = view.hand_ended and replace(view.hand_ended, seq=hand.ended_seq)
            ending = view.match_ended
            view.match_ended = ending and replace(ending, seq=self.state.ended_seq)
        return view

    def seconds_left(self) -> float | None:
        return (self._intermission or self.live.prompts).seconds_left(self._stopwatch.read())

    def computer_overdue(self) -> float:
        prompts = self.live.prompts
        is_awaited = any(turn.seat.player is None for turn in prompts.open.values())
        return self._stopwatch.read() - prompts.computers_due if is_awaited else 0

    def awaits_move(self, seat: int | None) -> bool:
        return seat in self.live.prompts.open

    def awaits_ready(self, account: Account) -> bool:
        return account.id in self.state.waiting_for

    def repeat_prompt(self, seat: int) -> None:
        turn = self.live.prompts.open.get(seat)
        if turn and not self.state.on_hold:
            self._carry_out([self.live.prompts.tell(turn, self._stopwatch.read())])

    def move(self, seat: int, number: int, move: Move) -> bool:
        """Raises `Refusal`."""
        most_changes = self._services.config.limits.bet_changes
        is_away = self._seats[seat].stand_in == AWAY
        try:
            outcomes = self.live.answer(seat, number, move, most_changes)
        except Refusal as refusal:
            refusal.message += _STAND_IN_NOTE * is_away
            raise
        if is_away:
            self._seats[seat].stand_in = None
        return self._carry_out(outcomes) or is_away

    def keep(self, seat: int, number: int, move: Move) -> None:
        """A computer player's move, to be played when it is due. A stale one is dropped."""
        if (turn := self.live.prompts.open.get(seat)) and turn.prompt.number == number:
            turn.kept = move

    def hold(self, by: Account | None) -> None:
        """None plays on. Raises `Refusal`."""
        if by and self.pauses_left == 0:
            raise Refusal(Code.WRONG_STATE, f"a rated match with others has {RATED_PAUSES} pauses")
        self.state.paused_by = by.id if by else None
        self.state.pauses += bool(by)

    def attend(self) -> bool:
        """Do one thing that has fallen due, if any has. The rest waits, so nobody hogs the loop."""
        now = self._stopwatch.read()
        if not self._stopwatch.running:
            return False
        if self._intermission:
            return now >= self._intermission.due(self._awaits_contribution()) and self._deal()
        duty = self.live.prompts.next_duty()
        if duty is None or now < duty[0]:
            return False
        (_, what, turn), bots = duty, self._services.bots
        if what in (Duty.PLAY_COMPUTER, Duty.GIVE_UP_ON_COMPUTER):
            late = now - self.live.prompts.computers_due
            bots.lateness.add(self._services.clock.now(), late)
        return self._carry_out(self.live.attend(what, turn, bots.patience()))

    def hint(
        self, seat: int, number: int, reply: Callable[[Reply], None], practice: Practice | None
    ) -> None:
        """However often it is asked for, the bot process is asked once. Raises `Refusal`."""
        if not self._terms.table.hints:
            raise Refusal(Code.BAD_OPTION, "this table has the option hints off")
        turn = self.live.turn_for(seat, number)
        if turn.hint is None or not (turn.hint.askers or turn.hint.answer):
            turn.hint = self.live.question(turn, for_stand_in=False)
            # Where a lesson names a move, the hint only explains it.
            if practice and (tip := tip_for(Scene(turn.hint.view, ()), practice)) and tip.move:
                turn.hint.prompt = structs.replace(turn.hint.prompt, moves=[tip.move])
            self._carry_out([turn.hint])
        turn.hint.askers.append(reply)
        if turn.hint.answer:
            give_hint(turn.hint)

    def answered(self, question: Question) -> bool:
        if question.for_stand_in:
            return self._carry_out(self.live.stand_in(question))
        if question.answer and not self.is_over:
            hints, seat = self.state.hints, question.prompt.seat
            hints[seat], self.state.assisted = hints.get(seat, 0) + 1, True
            self._audience.tell(Hinted(seat, self._seats[seat].name))
            self._journal.table_changed(self._table_id)
        return False

    def note_absence(self, account: Account) -> None:
        self.state.assisted = True
        self.excuse(account)

    def excuse(self, account: Account) -> None:
        """Wait no longer for their `ready`."""
        if self._intermission:
            self._tell_review(self._intermission.excuse(account.id))

    def replay(self, host: Account, dealer: int) -> None:
        """Raises `Refusal`."""
        if not self._terms.table.replay:
            raise Refusal(Code.BAD_OPTION, "this table does not have the option replay")
        if self._intermission is None or self.state.hand is None:
            raise Refusal(Code.WRONG_STATE, "a deck can be replayed only between hands")
        self._seating.check_exists(dealer)
        if not self._terms.game.scoring.in_match(self.live.engine.progress.totals)[dealer]:
            raise Refusal(Code.BAD_SEAT, f"seat {dealer} is out of the match, and cannot deal")
        self._tell_review(self._intermission.excuse(host.id, dealer))

    def end(self, by: Account) -> None:
        """Raises `Refusal`."""
        if self.state.hand is None:
            raise Refusal(Code.WRONG_STATE, "not now: no hand has been dealt yet")
        self._intermission, self.state.waiting_for, self.state.replay_dealer = None, [], None
        self.state.paused_by = None
        self._carry_out(self.live.end())
        self._close(by)

    def enter_results(self, by: Account | None = None) -> None:
        """Once, however it has ended. `by` is the host who cut it short."""
        if notice := self._scorekeeper.enter(self.live, self._seats, by.id if by else None):
            self._audience.say(ChatLine(SERVER, "Server", notice))

    def may_take_over(self, account: Account) -> bool:
        """Now, without anybody seeing two seats' cards in one hand."""
        hand = self.state.hand
        has_seen = self._terms.table.open_hands or (hand and account.id in hand.displaced)
        return self._intermission is not None or not has_seen

    def hand_over(self, number: int, account: Account) -> None:
        """Call before the seat changes hands. Its old owner has lost; its new one earns nothing."""
        state, old_owner = self.state, self._seats[number].player
        if old_owner and state.hand:
            self._scorekeeper.charge(self.live, self._seats, number)
            state.hand.displaced.append(old_owner)
        state.names = [account.name if n == number else name for n, name in enumerate(state.names)]
        state.computer_seats = [seat for seat in state.computer_seats if seat != number]
        state.taken_over, state.assisted = [*{*state.taken_over, number}], True
        state.answered.pop(number, None)

    def _carry_out(self, outcomes: Iterable[Outcome]) -> bool:
        has_changed = hand_ended = False
        # An `if` chain, commonest first: class patterns are slow, and every move comes this way.
        for outcome in outcomes:
            if type(outcome) is SavedMove:
                self._journal.add_move(self._table_id, self._audience.seq, outcome)
            elif type(outcome) is Prompt:
                if peer := self._services.online.get(self._seats[outcome.seat].occupant):
                    peer.send(outcome)
            elif isinstance(outcome, Event):
                self._audience.tell(outcome)
                if type(outcome) is HandEnded:
                    self._archive(outcome)
                    hand_ended = True
            elif isinstance(outcome, Secret):
                self._audience.confide(outcome, self._sight_of)
            elif isinstance(outcome, Question):
                self._services.bots.ask(self._table_id, outcome)
            elif isinstance(outcome, TimedOut):
                self._seats[outcome.seat].stand_in = AWAY
                self.state.assisted = has_changed = True
            else:
                log.warning(
                    "no answer from the bot process at table %d: moving for it", self._table_id
                )
                self._audience.say(ChatLine(SERVER, "Server", _UNANSWERED))
                self._journal.table_changed(self._table_id)
        return self._after_hand() if hand_ended else has_changed

    def _archive(self, ended: HandEnded) -> None:
        assert ended.record and self.state.hand
        self.state.hand.ended_seq = self._audience.seq
        self._services.stores.archive.add(ended.record)
        self._journal.table_changed(self._table_id)

    def _tell_review(self, changes: list[ReviewChanged]) -> None:
        for change in changes:
            self._audience.tell(change)
            self._journal.table_changed(self._table_id)

    def _after_hand(self) -> bool:
        if self.is_over:
            self._close(None)
            return True
        if self._terms.table.review_seconds:
            self.state.waiting_for = [m.id for m in self._seating.members if self._is_awaited(m)]
        if self.state.waiting_for:
            self._tell_review([ReviewChanged(self.state.waiting_for, None)])
        self._intermission = Intermission(self.state, self._terms.table, self._stopwatch.read())
        return self.holds_next_deal or self.attend()

    def _close(self, by: Account | None) -> None:
        self.state.ended_seq = self._audience.seq
        self.enter_results(by)
        self._seating.clear_after_match()

    def _deal(self) -> bool:
        state, replay_dealer = self.state, self.state.replay_dealer
        self._intermission, state.waiting_for, state.replay_dealer = None, [], None
        self._journal.table_changed(self._table_id)
        if replay_dealer is not None and state.hand:
            return self._carry_out(self.live.deal(state.hand.proof, replay_dealer))
        proof = self._shuffler.draw()
        self._audience.tell(Committed(self._shuffler.next_deal))
        return self._carry_out(self.live.deal(proof, None))

    def _sight_of(self, who: Identity) -> Sight:
        """Open hands are the computers', shown to people seated, or to watchers if none is."""
        seat, computer_seats = self._seating.seat_of.get(who), self.state.computer_seats
        if not self._terms.table.open_hands or isinstance(who, Computer):
            return Sight(seat)
        if seat is None and len(computer_seats) < len(self.state.names):
            return Sight()
        return Sight(seat, frozenset(computer_seats))

    def _is_awaited(self, member: Account) -> bool:
        """A host who only watches holds nobody up, unless they may want the deck again."""
        peer, seat = self._services.online.get(member), self._seating.seat_held_by(member)
        if not (peer and peer.dialect.reviews):
            return False
        if seat:
            return seat.stand_in is None
        only_computers = len(self.state.computer_seats) == len(self._seats)
        return member is self._seating.host and (only_computers or self._terms.table.replay)

    def _awaits_contribution(self) -> bool:
        return self.state.hand is None and any(
            (peer := self._services.online.get(seat.occupant))
            and peer.dialect.contributes
            and not self._shuffler.has_contribution(number)
            for number, seat in enumerate(self._seats)
        )


def give_hint(question: Question) -> None:
    """Each of those who asked gets one reply, whatever has become of the table."""
    move = question.answer
    while question.askers:
        reply = question.askers.pop(0)
        if move is None:
            reply(Error(Code.NO_BOTS, "no computer player is available to ask"))
        else:
            said = (READY, list(move.bets)) if isinstance(move, Wager) else (str(move), [])
            reply(Advice(*said, question.reason))
