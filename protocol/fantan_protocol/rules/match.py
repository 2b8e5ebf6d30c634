"""A match: hand after hand, until there is a winner."""

from typing import Self

from msgspec import Struct

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import ChartPoint, HandEnded, MatchEnded
from fantan_protocol.messages.view import RECENT_NUMBERS, View
from fantan_protocol.rules.bets import winning_number
from fantan_protocol.rules.game import Game
from fantan_protocol.rules.hand import Deal, Hand, Move, Shuffle, deal_out
from fantan_protocol.rules.options import Settings
from fantan_protocol.rules.scoring import left_of
from fantan_protocol.rules.visibility import Happening, Sight, seen_by

# The chart is thinned as it fills, so a match of any length takes the same memory.
_CHART_POINTS = 64


class Progress(Struct, frozen=True):
    """A match between hands. With a shuffle and the moves since, it gives any later position."""

    totals: list[int]
    pool: int = 0
    played: int = 0
    dealer: int | None = None
    recent: list[int] = []
    chart: list[ChartPoint] = []


class Match:
    """`happenings` holds the current hand's, which are all that a view is made from."""

    def __init__(self, game: Game, settings: Settings, progress: Progress) -> None:
        self.game = game
        self.settings = settings
        self.progress = progress
        self.hand: Hand | None = None
        self.happenings: list[Happening] = []
        self.ending: MatchEnded | None = None

    @classmethod
    def new(cls, game: Game, settings: Settings, seats: int) -> Self:
        game.check_seats(seats, settings)
        totals = [game.scoring.starting_total(settings)] * seats
        return cls(game, settings, Progress(totals, chart=[ChartPoint(0, totals)]))

    def deal(self, shuffle: Shuffle, replay_dealer: int | None = None) -> list[Happening]:
        """Begin the next hand. With `replay_dealer`, that seat deals and the hand is a replay."""
        if self.ending or (self.hand and not self.hand.ending):
            raise Refusal(Code.WRONG_STATE, "there is no hand to deal now")
        progress, scoring = self.progress, self.game.scoring
        if replay_dealer is not None:
            dealer = replay_dealer
        elif progress.dealer is None:
            dealer = shuffle.first_dealer
        else:
            dealer = left_of(progress.dealer, scoring.in_match(progress.totals))
        deck = shuffle.deck if self.game.has_cards else ()
        deal = Deal(
            dealer,
            progress.totals,
            progress.pool,
            deal_out(deck, dealer, scoring.dealt_in(progress.totals)),
            shuffle.heap,
            progress.played + 1,
            replay_dealer is not None,
            progress.recent,
        )
        self.hand = self.game.start(self.settings, deal)
        self.happenings = []
        return self._note(self.hand, list(self.hand.opening))

    def play(self, seat: int, move: Move) -> list[Happening]:
        if self.hand is None:
            raise Refusal(Code.NOT_YOUR_TURN, "no hand has been dealt")
        return self._note(self.hand, self.hand.play(seat, move))

    def view(self, sight: Sight) -> View:
        events = [seen_by(happening, sight) for happening in self.happenings]
        return View.after(self.game.name, self.game.all_options(self.settings), sight.seat, events)

    def _note(self, hand: Hand, happenings: list[Happening]) -> list[Happening]:
        if hand.ending:
            self._close(hand.deal, hand.ending)
            if self.ending:
                happenings.append(self.ending)
        self.happenings += happenings
        return happenings

    def _close(self, deal: Deal, ended: HandEnded) -> None:
        played, recent = deal.hand_number, deal.recent
        if not self.game.has_cards:
            recent = [*recent, winning_number(deal.heap)][-RECENT_NUMBERS:]
        earlier = self.progress.chart
        chart = _thinned([*earlier, ChartPoint(played, ended.totals)])
        self.progress = Progress(ended.totals, ended.pool, played, deal.dealer, recent, chart)
        outcome = self.game.scoring.outcome(
            self.settings, ended.totals, ended.pool, played, deal.dealer
        )
        if outcome:
            chart = [*earlier, ChartPoint(played, outcome.totals)]
            self.ending = MatchEnded(outcome.winners, played, outcome.totals, outcome.pool, chart)


def _thinned(chart: list[ChartPoint]) -> list[ChartPoint]:
    stride = 1
    while chart[-1].hand_number > stride * _CHART_POINTS:
        stride *= 2
    return [point for point in chart if point.hand_number % stride == 0]
