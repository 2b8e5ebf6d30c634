"""Practice tables: one person against computers, from a position that is given.

One is in no list, journal or archive, counts for nothing, and closes when its person leaves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.coach import GAMES_WITH_LESSONS, LESSON, RETRY, Practice, TryAgain
from fantan_protocol.messages.game import ChartPoint
from fantan_protocol.messages.record import Proof, Record
from fantan_protocol.records.finished import finished_hand, movers_of, result_of
from fantan_protocol.rules import CARD_GAMES, Deal, Progress, Shuffle, find_game, parse_move
from fantan_protocol.rules.card_hand import CardHand
from fantan_protocol.text import tidy
from fantan_protocol.words import listed
from fantan_server.match.live_match import LiveMatch
from fantan_server.match.seat import Seat
from fantan_server.match.terms import Terms
from fantan_server.sessions.identities import Account
from fantan_server.storage.checkpoints import NO_PROOF, SavedHand, SavedMove, SavedPlay, SavedTable
from fantan_server.table.match_runner import new_state
from fantan_server.table.scorekeeper import Scorekeeper
from fantan_server.table.services import Services
from fantan_server.table.shuffler import DealSource
from fantan_server.table.table import Table

# For somebody whose connection has dropped: a phone that was locked, say.
WAIT_SECONDS = 300
_ONE_HAND = {"hands": 1, "turn_seconds": 0}
_PLAIN_END = {"length": "hands", "booty": False}
# The learner is seat 0 and plays first. Against level 1, the deal brings up every topic early.
_LESSON_HANDS = (
    "3S 8S JS 8H JH KH 3D 5D 7D TD QD KD 9C",
    "QS AH 2H 3H 7H 9H TH AD AC 3C 8C JC KC",
    "2S 5S 7S 9S 4H 5H 2D 8D JD 4C 7C TC QC",
    "AS 4S 6S TS KS 6H QH 4D 6D 9D 2C 5C 6C",
)
_LESSON_CHIPS = 100


@dataclass(frozen=True)
class Exercise:
    """With no `deal.hands`, chance is as at any table. `moves` are by seat, and already made."""

    title: str
    practice: Practice
    terms: Terms
    deal: Deal
    seat: int = 0
    names: Sequence[str] = ()
    moves: Sequence[tuple[int, str]] = ()


def lesson(game: str) -> Exercise:
    """Raises `Refusal`."""
    if game not in GAMES_WITH_LESSONS:
        raise Refusal(Code.UNKNOWN_GAME, f"there are lessons for {listed(GAMES_WITH_LESSONS)}")
    if game in CARD_GAMES:
        terms = Terms.of(game, _ONE_HAND | {"level": 1, "stalling": False}, 4)
        deal = Deal(3, [_LESSON_CHIPS] * 4, hands=[cards.split() for cards in _LESSON_HANDS])
    else:
        terms, deal = Terms.of(game, _ONE_HAND | {"level": 1}, 3), Deal(0, [_LESSON_CHIPS] * 3)
    return Exercise("Lesson", Practice(LESSON), terms, deal)


def retry(record: Record, request: TryAgain) -> Exercise:
    """Raises `Refusal`."""
    playback, index = finished_hand(record), request.index
    hand = playback.hand
    assert isinstance(hand, CardHand)
    if index >= len(hand.moves):
        raise Refusal(Code.BAD_FIELD, f"the hand has no move at index {index}")
    made = list(zip(movers_of(playback), map(str, hand.moves), strict=True))
    moves, (seat, played) = made[:index], made[index]
    rules = {o.name: getattr(hand.rules, o.name) for o in find_game(record.game).rule_options}
    options = rules | _ONE_HAND | {name: off for name, off in _PLAIN_END.items() if name in rules}
    best = str(parse_move(request.best)) if request.best else None
    practice = Practice(RETRY, index, played, best, result_of(playback, seat))
    terms = Terms.of(record.game, options, len(hand.totals))
    return Exercise("Try again", practice, terms, hand.deal, seat, record.names or (), moves)


class _GivenDeal(DealSource):
    def __init__(self, deal: Deal, chance: DealSource) -> None:
        self._deal = deal
        self._chance = chance

    def new_secret(self) -> str:
        return self._chance.new_secret()

    def shuffle(self, proof: Proof) -> Shuffle:
        return Shuffle((), first_dealer=self._deal.dealer, hands=self._deal.hands)


class _NoScorekeeper(Scorekeeper):
    def enter(self, live: LiveMatch, seats: Sequence[Seat], stopped_by: int | None) -> None:
        pass


class PracticeTable(Table):
    def __init__(self, table_id: int, exercise: Exercise, who: Account, services: Services) -> None:
        self._exercise, self.practice = exercise, exercise.practice
        terms, deal = exercise.terms, exercise.deal
        seats = len(deal.totals)
        saved = SavedTable(exercise.title, terms.game.name, terms.options, None, [None] * seats)
        waits = {"grace_seconds": WAIT_SECONDS, "expiry_seconds": WAIT_SECONDS}
        config = replace(services.config, limits=structs.replace(services.config.limits, **waits))
        deals = _GivenDeal(deal, services.deals) if deal.hands else services.deals
        given = replace(
            services, config=config, deals=deals, stores=services.stores.keeping_no_play()
        )
        super().__init__(table_id, saved, lambda _: who, given)
        self._scorekeeper = _NoScorekeeper([], False, given)

    def begin(self, who: Account) -> None:
        exercise = self._exercise
        self.seating.admit(who)
        self.seating.take(exercise.seat, who)
        names = dict(enumerate(exercise.names))
        for number in self.seating.free_seats:
            name = tidy(names.get(number, ""))[: self.limits.name_length]
            self._seat_computer(number, name or None, None)
        self.start_match()

    def start_match(self, fill: bool = False) -> None:
        """Each time from the same position. Everyone gets a snapshot of it."""
        self._clear_match()
        self.match = self._run(self._position())
        self.changed(*self.seating.everyone())

    def _position(self) -> SavedPlay:
        state, deal = new_state(self.seating, self._next_prompt), self._exercise.deal
        before = Progress(deal.totals, deal.pool, chart=[ChartPoint(0, deal.totals)])
        moves = [SavedMove(seat, move, True, 0.0) for seat, move in self._exercise.moves]
        proof = NO_PROOF if deal.hands else self.shuffler.draw()
        state.hand = SavedHand(before, proof, None, state.next_prompt, moves)
        state.assisted = True
        return state
