"""A round of the bank game: everyone bets at once, then the heap is counted."""

from collections.abc import Sequence

from fantan_protocol.cards import READY
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr, trn
from fantan_protocol.messages.game import BetsChanged, Betting, Counted, Covered, Prompt
from fantan_protocol.messages.record import Bet, PlacedBet, Record, Result
from fantan_protocol.messages.view import RECENT_NUMBERS
from fantan_rules.bets import (
    MOST_BETS,
    NUMBERS,
    PAYTABLES,
    check_bet,
    gain,
    winning_number,
    winnings,
)
from fantan_rules.hand import Deal, Hand
from fantan_rules.moves import KeepBets, Move, Wager
from fantan_rules.options import Rules
from fantan_rules.scoring import BankScoring
from fantan_rules.visibility import Happening


class BankRound(Hand):
    """`pool` is the house's gain so far, so stacks plus pool is constant here too."""

    scoring = BankScoring()

    def __init__(self, rules: Rules, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.paytable = PAYTABLES[rules.odds]
        self.banker = deal.dealer if rules.banker == "rotate" else None
        self.bets: list[tuple[Bet, ...]] = [() for _ in deal.totals]
        ready = [stack == 0 or seat == self.banker for seat, stack in enumerate(deal.totals)]
        self.movers = tuple(seat for seat, is_ready in enumerate(ready) if not is_ready)
        self.opening = [
            Covered(deal.hand_number, self.banker, deal.totals, deal.pool, ready, deal.recent)
        ]

    @classmethod
    def widest_gap(cls, rules: Rules, seats: int, cards: Sequence[str], most_held: int) -> int:
        stack = cls.scoring.starting_total(rules)
        best_bet = max(winnings(stack, odds) + 1 for odds in PAYTABLES[rules.odds].values())
        return stack + max(best_bet, stack * (seats - 1) if rules.banker == "rotate" else 0)

    def prompt(self, seat: int, number: int = 0) -> Prompt:
        betting = Betting(self.totals[seat], list(self.paytable.values()))
        return Prompt(number, seat, [], [], [READY], None, betting)

    def play(self, seat: int, move: Move) -> list[Happening]:
        if seat == self.banker:
            raise Refusal(Code.BETTING_CLOSED, tr("The banker does not bet."))
        if seat not in self.movers:
            raise Refusal(Code.BETTING_CLOSED, tr("Your betting is closed."))
        if isinstance(move, KeepBets):
            move = Wager(self.bets[seat])
        if not isinstance(move, Wager):
            raise Refusal(Code.ILLEGAL_MOVE, tr("This game has no cards: bet, or say ready."))
        self.check(seat, move.bets)
        self.bets[seat] = move.bets
        happenings: list[Happening] = [BetsChanged(seat, list(move.bets), move.ready)]
        if move.ready:
            self.movers = tuple(other for other in self.movers if other != seat)
        if not self.movers:
            happenings += self._count()
        return happenings

    def check(self, seat: int, bets: tuple[Bet, ...]) -> None:
        """Raise `Refusal` unless the seat may have exactly these bets."""
        if len(bets) > MOST_BETS:
            raise Refusal(Code.BAD_BET, tr("A seat may have at most {most} bets.", most=MOST_BETS))
        for bet in bets:
            check_bet(bet, self.paytable)
        staked, stack = sum(bet.stake for bet in bets), self.totals[seat]
        if staked > stack:
            why = trn(
                "The stakes come to {staked} and you have {count} chip.",
                "The stakes come to {staked} and you have {count} chips.",
                stack,
                staked=staked,
            )
            raise Refusal(Code.BAD_STAKE, why)
        if self.banker is None:
            return
        proposed = [bets if other == seat else theirs for other, theirs in enumerate(self.bets)]
        for number in NUMBERS:
            # One seat's loss is no cover for another's win: the loser may yet withdraw.
            owed = sum(max(gain(theirs, self.paytable, number), 0) for theirs in proposed)
            if owed > self.totals[self.banker]:
                why = trn(
                    "The banker has {count} chip and would owe {owed} if {number} came.",
                    "The banker has {count} chips and would owe {owed} if {number} came.",
                    self.totals[self.banker],
                    owed=owed,
                    number=number,
                )
                raise Refusal(Code.NOT_COVERED, why)

    def _count(self) -> list[Happening]:
        number = winning_number(self.deal.heap)
        self.recent = [*self.recent, number][-RECENT_NUMBERS:]
        gains = [gain(bets, self.paytable, number) for bets in self.bets]
        self.totals = [stack + won for stack, won in zip(self.totals, gains, strict=True)]
        if self.banker is None:
            self.pool -= sum(gains)
        else:
            self.totals[self.banker] -= sum(gains)
        ending = self._end(None, [[] for _ in gains], [0] * len(gains), 0)
        return [Counted(self.deal.heap, number), ending]

    def record(self) -> Record:
        record = Record(
            self.rules.game,
            self.rules.stated,
            chips=self.deal.totals,
            bets=[
                PlacedBet(bet.kind, bet.win, bet.stake, bet.push, seat=seat)
                for seat, bets in enumerate(self.bets)
                for bet in bets
            ],
            heap=self.deal.heap,
        )
        if self.banker is not None:
            record.banker = self.banker
        if self.ending:
            record.result = Result(number=winning_number(self.deal.heap), chips=self.ending.totals)
        return record
