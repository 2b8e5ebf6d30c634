"""Runs a hand record through the rules."""

from dataclasses import dataclass

import msgspec
from msgspec import UNSET, UnsetType

from fantan_protocol.errors import Refusal
from fantan_protocol.messages.record import RECORD_FORMAT, Bet, PlacedBet, Record, Result
from fantan_protocol.rules import (
    CardGame,
    Deal,
    Game,
    Hand,
    Happening,
    Rules,
    Wager,
    find_game,
    parse_move,
)
from fantan_protocol.rules.bank_round import BankRound
from fantan_protocol.rules.bets import HEAPS


class BadRecord(Exception):
    """The record does not describe a hand."""


class UnknownRules(BadRecord):
    """The record may be sound, but this release lacks its format, its game or an option of it."""


@dataclass(frozen=True)
class Playback:
    """`steps` has what the deal made happen, then what each legal move did.

    `result` is None if the moves stop before the hand does; `refusal` explains an illegal move.
    """

    hand: Hand
    steps: list[list[Happening]]
    result: Result | None
    refusal: str | None = None


def play_back(record: Record) -> Playback:
    """Raises `BadRecord` if the hand cannot even be dealt."""
    if (record.format or RECORD_FORMAT) > RECORD_FORMAT:
        raise UnknownRules(f"record format {record.format} needs a newer release of Fan Tan")
    try:
        game = find_game(record.game)
        rules = game.rules(record.options)
    except Refusal as refusal:
        raise UnknownRules(refusal.message) from None
    try:
        deal = (_card_deal if isinstance(game, CardGame) else _bank_deal)(record, game, rules)
        moves = [parse_move(move) for move in record.moves or ()]
    except Refusal as refusal:
        raise BadRecord(refusal.message) from None
    hand = game.start(rules, deal)
    if isinstance(hand, BankRound):
        return _place_bets(hand, record.bets or [])
    steps = [hand.opening]
    for index, move in enumerate(moves):
        try:
            steps.append(hand.play(hand.movers[0] if hand.movers else 0, move))
        except Refusal as refusal:
            return Playback(hand, steps, Result(illegal=index), f"{move}: {refusal}")
    return Playback(hand, steps, hand.record().result or None)


def differences(stated: Result, computed: Result) -> list[str]:
    """The fields of a stated result that the computed one does not bear out."""
    claimed, found = msgspec.to_builtins(stated), msgspec.to_builtins(computed)
    return [name for name, value in claimed.items() if name not in found or found[name] != value]


def _place_bets(hand: BankRound, placed: list[PlacedBet]) -> Playback:
    steps = [hand.opening]
    by_seat: dict[int, dict[int, Bet]] = {}
    for index, bet in enumerate(placed):
        by_seat.setdefault(bet.seat, {})[index] = Bet(bet.kind, bet.win, bet.stake, bet.push)
    faults = []
    for seat, bets in by_seat.items():
        try:
            steps.append(hand.play(seat, Wager(tuple(bets.values()), ready=False)))
        except Refusal:
            faults.append(_first_refused(hand, seat, bets))
    if faults:
        index, why = min(faults)
        return Playback(hand, steps, Result(illegal=index), why)
    readiness = [hand.play(seat, Wager(hand.bets[seat])) for seat in hand.movers]
    steps.append([happening for happenings in readiness for happening in happenings])
    return Playback(hand, steps, hand.record().result or None)


def _first_refused(hand: BankRound, seat: int, bets: dict[int, Bet]) -> tuple[int, str]:
    if seat not in hand.movers:
        return min(bets), f"seat {seat} may not bet in this round"
    for count, index in enumerate(bets, start=1):
        try:
            hand.check(seat, tuple(bets.values())[:count])
        except Refusal as refusal:
            return index, refusal.message
    raise AssertionError("the bets were refused, so some of them must be")


def _card_deal(record: Record, game: Game, rules: Rules) -> Deal:
    if record.hands is UNSET or record.dealer is UNSET or record.moves is UNSET:
        raise BadRecord(_missing(record, "hands", "dealer", "moves"))
    hands, seats = record.hands, len(record.hands)
    game.check_seats(seats, rules)
    _check_deck(hands, game)
    if game.unit == "chips":
        totals = _totals(record.chips, "chips", seats)
    else:
        totals = _totals(record.points or [0] * seats, "points", seats)
    _check_seat("dealer", record.dealer, seats)
    for seat, dealt_in in enumerate(game.scoring.dealt_in(totals)):
        if dealt_in and not hands[seat]:
            raise BadRecord(f"seat {seat} is in the match but has no cards")
        if hands[seat] and not dealt_in:
            raise BadRecord(f"seat {seat} has cards but no chips left after the ante")
    sizes = [len(cards) for cards in hands if cards]
    if len(sizes) < 2 or max(sizes) - min(sizes) > 1:
        raise BadRecord(f"hands of {', '.join(map(str, sizes))} cards cannot come from one deal")
    if (record.pool or 0) < 0:
        raise BadRecord("the pool cannot be negative")
    number, replay = record.hand_number or 1, record.replay or False
    return Deal(record.dealer, totals, record.pool or 0, hands, 0, number, replay)


def _bank_deal(record: Record, game: Game, rules: Rules) -> Deal:
    if record.chips is UNSET or record.heap is UNSET or record.bets is UNSET:
        raise BadRecord(_missing(record, "chips", "heap", "bets"))
    totals = _totals(record.chips, "chips", len(record.chips))
    game.check_seats(len(totals), rules)
    if record.heap not in HEAPS:
        raise BadRecord(f"a heap has {HEAPS[0]} to {HEAPS[-1]} beans, not {record.heap}")
    banker = None if record.banker is UNSET else record.banker
    if (banker is not None) != (rules.banker == "rotate"):
        raise BadRecord('"banker" and the option "banker": "rotate" go together')
    if banker is not None:
        _check_seat("banker", banker, len(totals))
    if not any(stack for seat, stack in enumerate(totals) if seat != banker):
        raise BadRecord("nobody has chips to bet")
    return Deal(banker or 0, totals, heap=record.heap, hand_number=record.hand_number or 1)


def _missing(record: Record, *names: str) -> str:
    absent = [f'"{name}"' for name in names if getattr(record, name) is UNSET]
    return "the record has no " + " and no ".join(absent)


def _totals(totals: list[int] | UnsetType, name: str, seats: int) -> list[int]:
    if totals is UNSET:
        raise BadRecord(f'the record has no "{name}"')
    if len(totals) != seats:
        raise BadRecord(f'"{name}" has {len(totals)} entries for {seats} seats')
    if any(total < 0 for total in totals):
        raise BadRecord(f'"{name}" cannot be negative')
    return totals


def _check_seat(role: str, seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise BadRecord(f"the {role} must be a seat from 0 to {seats - 1}, not {seat}")


def _check_deck(hands: list[list[str]], game: Game) -> None:
    dealt: set[str] = set()
    for card in (card for cards in hands for card in cards):
        if card in dealt:
            raise BadRecord(f"the card {card} is dealt twice")
        if card not in game.deck.cards:
            raise BadRecord(f"the card {card} is not in the deck of {game.name}")
        dealt.add(card)
    if absent := [card for card in game.deck.cards if card not in dealt]:
        raise BadRecord("not dealt to anyone: " + " ".join(absent))
