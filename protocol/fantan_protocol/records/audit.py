"""A player's own check of the shuffle: contribute to each deal, then hold the server to it."""

import secrets
from dataclasses import dataclass
from enum import Enum
from itertools import chain

from fantan_protocol.messages.base import Message
from fantan_protocol.messages.game import Covered, Dealt, HandEnded
from fantan_protocol.messages.record import Proof, Record
from fantan_protocol.messages.replies import Contributed
from fantan_protocol.messages.requests import Contribute
from fantan_protocol.messages.table import Commitment, Committed, Snapshot
from fantan_protocol.messages.view import View
from fantan_protocol.records.playback import BadRecord, UnknownRules, play_back
from fantan_protocol.records.shuffle import commitment_to, proof_fault
from fantan_protocol.rules import Sight, find_game, view_after
from fantan_protocol.rules.scoring import left_of

# What playing the record again must reproduce of the hand that we watched.
_WITNESSED = (
    "hand_number",
    "dealer",
    "banker",
    "replay",
    "hand",
    "shown",
    "counts",
    "layout",
    "history",
    "bets",
    "heap",
)


class Finding(Enum):
    PROVED = "proved"
    # All checks out, but nothing of ours went in: we watched, or sat down too late for it.
    CONSISTENT = "consistent"
    # The server kept its promises, but this release lacks the rules to check the hand by.
    UNCHECKED = "unchecked"
    FAILED = "failed"


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    hand_number: int
    why: str = ""


class Auditor:
    """Follows one player at one table."""

    def __init__(self) -> None:
        self._promised: dict[int, str] = {}
        self._values: dict[int, str] = {}
        self._acknowledged: dict[int, int] = {}
        self._seat: int | None = None
        self._first_sight: tuple[Commitment | None, Dealt] | None = None
        self._deal_is_due = False
        self._previous: Record | None = None
        self._judged: tuple[str | None, int] | None = None

    def contribution(self, table: Snapshot) -> Contribute | None:
        """What to send after a snapshot or a new commitment."""
        deal = table.next_deal.deal
        if table.seat is None or deal in self._acknowledged:
            return None
        return Contribute(deal, self._values.setdefault(deal, secrets.token_hex(32)))

    def observe(self, message: Message, table: Snapshot) -> Verdict | None:
        """Call with each message, after it has been applied to `table`."""
        match message:
            case Contributed() if self._values.get(message.deal) == message.value:
                self._acknowledged[message.deal] = message.seat
            case Committed():
                skipped, self._deal_is_due = self._deal_is_due, True
                if skipped:
                    return _failed(table, "the server threw a deal away unplayed")
                return self._note_promises(table)
            case Dealt() | Covered():
                self._deal_is_due = False
                if isinstance(message, Dealt) and table.seat is not None:
                    self._first_sight = table.this_deal, message
            case HandEnded():
                return self._judge(table)
            case Snapshot():
                self._deal_is_due = False
                if table.seat != self._seat:
                    self._seat, self._first_sight = table.seat, None
                    self._acknowledged.pop(table.next_deal.deal, None)
                return self._note_promises(table) or self._judge(table)
        return None

    def _note_promises(self, table: Snapshot) -> Verdict | None:
        for by_deal in (self._promised, self._values, self._acknowledged):
            for deal in [deal for deal in by_deal if deal < table.next_deal.deal - 1]:
                del by_deal[deal]
        for promise in filter(None, (table.this_deal, table.next_deal)):
            if self._promised.setdefault(promise.deal, promise.commitment) != promise.commitment:
                return _failed(table, "the server changed its commitment")
        return None

    def _judge(self, table: Snapshot) -> Verdict | None:
        view = table.view
        if not view or not view.hand_ended or self._judged == (table.table.match, view.hand_number):
            return None
        self._judged = table.table.match, view.hand_number
        record = view.hand_ended.record
        if record is None or not record.proof:
            return _failed(table, "the server gave no proof")
        proof, previous, self._previous = record.proof, self._previous, record
        fault = self._promise_fault(proof, table) or _table_fault(record, view)
        try:
            fault = (
                fault
                or _record_fault(record, view)
                or proof_fault(record, proof)
                or self._sight_fault(record, table)
                or _sequence_fault(record, proof, previous, view)
            )
        except UnknownRules as unknown:
            return Verdict(Finding.UNCHECKED, view.hand_number, str(unknown))
        if fault:
            return _failed(table, fault)
        ours = proof.deal in self._acknowledged
        return Verdict(Finding.PROVED if ours else Finding.CONSISTENT, view.hand_number)

    def _promise_fault(self, proof: Proof, table: Snapshot) -> str | None:
        promised = Commitment(proof.deal, self._promised.get(proof.deal, ""))
        if table.this_deal != promised or {proof.commitment, commitment_to(proof.secret)} != {
            promised.commitment
        }:
            return "the secret is not the one that the server committed to"
        by_seat = dict(enumerate(proof.contributions))
        seat = self._acknowledged.get(proof.deal)
        if seat is not None and by_seat.get(seat) != self._values[proof.deal]:
            return "the server left out your contribution"
        if table.table.state == "playing":
            for seat, sitter in enumerate(table.table.seats):
                if sitter and sitter.is_computer and by_seat.get(seat):
                    return "one of the server's own computer players contributed"
        return None

    def _sight_fault(self, record: Record, table: Snapshot) -> str | None:
        """A snapshot replaces the view, so what we were first dealt is remembered apart."""
        if self._first_sight is None or table.seat is None or not record.hands:
            return None
        promise, dealt = self._first_sight
        same_hand = promise == table.this_deal and dealt.hand_number == record.hand_number
        if same_hand and not set(dealt.hand) <= set(record.hands[table.seat]):
            return "the cards that you were dealt are not those of the proof"
        return None


def _sequence_fault(
    record: Record, proof: Proof, previous: Record | None, view: View
) -> str | None:
    if record.replay and not view.options.get("replay"):
        return "a deck was replayed at a table without that option"
    if previous is None or not previous.proof:
        return None
    same_match = previous.match == record.match
    hands_on = (record.hand_number or 0) - (previous.hand_number or 0)
    follows = same_match and hands_on == 1
    if record.replay:
        changed = follows and proof != previous.proof
        return "the replayed deck is not that of the hand before" if changed else None
    deals_on = proof.deal - previous.proof.deal
    if deals_on < 1 or (same_match and deals_on > hands_on):
        return "the server repeated or skipped a deal"
    if follows and view.dealer is not None:
        in_match = find_game(record.game).scoring.in_match(record.chips or view.totals)
        if view.dealer != left_of(previous.dealer or 0, in_match):
            return "the deal did not move to the left"
    return None


def _table_fault(record: Record, view: View) -> str | None:
    if record.game != view.game:
        return "the record is of another game"
    if any(view.options.get(name) != value for name, value in record.options.items()):
        return "the record has other options than the table"
    return None


def _record_fault(record: Record, view: View) -> str | None:
    """Raises `UnknownRules`."""
    try:
        playback = play_back(record)
    except UnknownRules:
        raise
    except BadRecord as error:
        return f"the record is broken: {error}"
    if playback.refusal or not playback.hand.ending:
        return "the record breaks the rules"
    shown = frozenset(seat for seat, cards in enumerate(view.shown) if cards is not None)
    sight = Sight(view.seat, shown)
    if view.seat is not None and view.seat >= len(playback.hand.totals):
        return "the record lacks your seat"
    proved = view_after(view.game, view.options, sight, chain.from_iterable(playback.steps))
    if any(getattr(proved, field) != getattr(view, field) for field in _WITNESSED):
        return "what you saw is not what the proof deals"
    if view.hand_ended and view.hand_ended.totals != playback.hand.totals:
        return "the payments are not those that the rules give"
    return None


def _failed(table: Snapshot, why: str) -> Verdict:
    return Verdict(Finding.FAILED, table.view.hand_number if table.view else 0, why)
