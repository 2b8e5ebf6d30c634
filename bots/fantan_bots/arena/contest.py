"""One deal, played with each strategy in each seat.

A hand depends on the seed, the deal's number and the rotation alone, so it comes out the same in
any process and in any order. To that end each hand has fresh strategies and fresh stacks.
"""

import random
import sys
import zlib
from dataclasses import dataclass
from time import perf_counter_ns

from fantan_bots.arena.tally import Tally, Times
from fantan_bots.strategies import Strategy, StrategyError, as_move, load_strategy
from fantan_bots.strategies.strategy import describe_failure
from fantan_protocol.cards import DECK
from fantan_protocol.errors import Refusal
from fantan_protocol.fields import Options
from fantan_protocol.messages.game import HandEnded
from fantan_protocol.messages.record import PlacedBet, Record, Result
from fantan_protocol.messages.view import View
from fantan_protocol.rules import BankGame, Deal, Hand, Move, Secret, Sight, Wager, find_game
from fantan_protocol.rules.bets import HEAPS


@dataclass(frozen=True)
class Contest:
    strategies: tuple[str, ...]
    game: str
    options: Options
    seed: str
    deals: int


class Foul(StrategyError):
    """A strategy raised or moved illegally. `record` is the hand up to that point."""

    def __init__(self, message: str, record: Record) -> None:
        super().__init__(message, record)
        self.message = message
        self.record = record

    def __str__(self) -> str:
        return self.message


class Referee:
    """Raises `Refusal` for a contest that the rules do not allow, or `StrategyError`."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.game = find_game(contest.game)
        self.rules = self.game.rules(contest.options)
        self.seats = len(contest.strategies)
        self.game.check_seats(self.seats, self.rules)
        self.options = self.game.options_in_force(contest.options)
        random.seed(f"load {contest.seed}")
        self.makers = [load_strategy(spec) for spec in contest.strategies]

    def play_deal(self, number: int, tally: Tally) -> None:
        """Raises `Foul`."""
        deal = self._deal(number)
        is_bank = isinstance(self.game, BankGame)
        gains, wins = [0] * self.seats, [0] * self.seats
        for rotation in range(self.seats):
            _seed_strategies(f"play {self.contest.seed} {number} {rotation}")
            seating = [(seat - rotation) % self.seats for seat in range(self.seats)]
            ended = self._play_hand(deal, seating, [tally.times[player] for player in seating])
            for seat, player in enumerate(seating):
                gains[player] += ended.change[seat]
                wins[player] += ended.change[seat] > 0 if is_bank else ended.winner == seat
        tally.add_deal(gains, wins)

    def _deal(self, number: int) -> Deal:
        chance = random.Random(f"deal {self.contest.seed} {number}")
        dealer = number % self.seats
        totals = [self.game.scoring.starting_total(self.rules)] * self.seats
        if isinstance(self.game, BankGame):
            return Deal(dealer, totals, heap=chance.choice(HEAPS))
        hands = self.game.deal_out(chance.sample(DECK, len(DECK)), dealer, totals)
        return Deal(dealer, totals, hands=hands)

    def _play_hand(self, deal: Deal, seating: list[int], times: list[Times]) -> HandEnded:
        strategies: list[Strategy] = [self.makers[player]() for player in seating]
        views = [View(self.game.name, dict(self.options), seat) for seat in range(self.seats)]
        hand = self.game.start(self.rules, deal)
        happenings = hand.opening
        while hand.ending is None:
            for happening in happenings:
                if isinstance(happening, Secret):
                    for view in views:
                        view.apply(happening.seen_by(Sight(view.seat)))
                else:
                    for view in views:
                        view.apply(happening)
            seat = hand.movers[0]
            prompt = hand.prompt(seat, hand.turns + 1)
            started = perf_counter_ns()
            try:
                answer = strategies[seat].choose(prompt, views[seat])
            except (Exception, SystemExit) as error:
                why = str(error) if isinstance(error, StrategyError) else describe_failure(error)
                raise self._foul(hand, seating, why) from error
            # Forced moves would flatter the times.
            if len(prompt.moves) > 1 or prompt.betting:
                times[seat].add(perf_counter_ns() - started)
            try:
                move = as_move(answer)
                happenings = hand.play(seat, move)
            except StrategyError as error:
                raise self._foul(hand, seating, str(error)) from None
            except Refusal as refusal:
                what = "its bets are" if isinstance(move, Wager) else f"{move} is"
                raise self._foul(hand, seating, f"{what} illegal: {refusal}", move) from None
        return hand.ending

    def _foul(self, hand: Hand, seating: list[int], why: str, move: Move | None = None) -> Foul:
        seat, record = hand.movers[0], hand.record()
        record.names = [self.contest.strategies[player] for player in seating]
        if move and not isinstance(move, Wager) and isinstance(record.moves, list):
            record.result = Result(illegal=len(record.moves))
            record.moves.append(str(move))
        elif isinstance(move, Wager) and isinstance(record.bets, list):
            record.bets += [PlacedBet(b.kind, b.win, b.stake, b.push, seat=seat) for b in move.bets]
        return Foul(f"{record.names[seat]} failed in seat {seat}: {why}", record)


def _seed_strategies(seed: str) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(zlib.crc32(seed.encode()))
