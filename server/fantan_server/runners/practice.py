"""Practice tables: one person against computers, from a position that is given.

One is in no list, journal or archive, counts for nothing, and closes when its person leaves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs, to_builtins

from fantan_boards.scene import Scene
from fantan_boards.tips import tip_for
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import listed, tr, trc
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.coach import GAMES_WITH_LESSONS, LESSON, RETRY, Practice, TryAgain
from fantan_protocol.messages.game import ChartPoint
from fantan_protocol.messages.offers import MAIN, Offer
from fantan_protocol.messages.record import Proof, Record
from fantan_protocol.messages.table import TableInfo
from fantan_protocol.text import tidy
from fantan_rules import CARD_GAMES, Deal, Progress, Shuffle, find_game, parse_move
from fantan_rules.card_hand import CardHand
from fantan_rules.records.finished import finished_hand, movers_of, result_of
from fantan_server.config import Config
from fantan_server.match.hand_log import NO_PROOF, HandLog
from fantan_server.match.terms import Terms
from fantan_server.runners.runner import Guard, Runner, Services
from fantan_server.sessions.identities import Account
from fantan_server.storage.checkpoints import SavedMove
from fantan_server.table import results, seats
from fantan_server.table.actions import ACTIONS, Actions, move
from fantan_server.table.actions.sit import admit
from fantan_server.table.effects import Ask, Effects, Signal, ToKeep
from fantan_server.table.matches import new_match
from fantan_server.table.model import Playing, Table
from fantan_server.table.people import Person
from fantan_server.table.settling import settle
from fantan_server.table.shuffler import DealSource, Shuffler

# For somebody whose connection has dropped: a phone that was locked, say.
WAIT_SECONDS = 300
_AS_AT_ANY_TABLE = ask.Move, ask.PlaceBets, ask.Contribute, ask.Chat, ask.Ready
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
    """With no `deal.hands`, chance is as at any table. `moves` are already made."""

    title: str
    practice: Practice
    terms: Terms
    deal: Deal
    seat: int = 0
    names: Sequence[str] = ()
    moves: Sequence[SavedMove] = ()


def lesson(game: str) -> Exercise:
    """Raises `Refusal`."""
    if game not in GAMES_WITH_LESSONS:
        why = tr("There are lessons only for {games}.", games=listed(GAMES_WITH_LESSONS))
        raise Refusal(Code.UNKNOWN_GAME, why)
    if game in CARD_GAMES:
        terms = Terms.of(game, _ONE_HAND | {"level": 1, "stalling": False}, 4)
        deal = Deal(3, [_LESSON_CHIPS] * 4, hands=[cards.split() for cards in _LESSON_HANDS])
    else:
        terms, deal = Terms.of(game, _ONE_HAND | {"level": 1}, 3), Deal(0, [_LESSON_CHIPS] * 3)
    return Exercise(tr("Lesson"), Practice(LESSON), terms, deal)


def retry(record: Record, request: TryAgain) -> Exercise:
    """Raises `Refusal`."""
    playback, index = finished_hand(record), request.index
    hand = playback.hand
    assert isinstance(hand, CardHand)
    if index >= len(hand.moves):
        raise Refusal(Code.BAD_FIELD, tr("The hand has no move at index {index}.", index=index))
    made = list(zip(movers_of(playback), map(str, hand.moves), strict=True))
    (seat, played), by_others = made[index], set(record.stand_in_moves or ())
    moves = [SavedMove(*each, at not in by_others, 0.0) for at, each in enumerate(made[:index])]
    rules = {o.name: getattr(hand.rules, o.name) for o in find_game(record.game).rule_options}
    options = rules | _ONE_HAND | {name: off for name, off in _PLAIN_END.items() if name in rules}
    best = str(parse_move(request.best)) if request.best else None
    practice = Practice(RETRY, index, played, best, result_of(playback, seat))
    terms = Terms.of(record.game, options, len(hand.totals))
    return Exercise(tr("Try again"), practice, terms, hand.deal, seat, record.names or (), moves)


class _GivenDeal(DealSource):
    def __init__(self, deal: Deal, chance: DealSource) -> None:
        self._deal = deal
        self._chance = chance

    def new_secret(self) -> str:
        return self._chance.new_secret()

    def shuffle(self, proof: Proof) -> Shuffle:
        deal = self._deal
        return Shuffle((), first_dealer=deal.dealer, hands=deal.hands, stock=deal.stock)


# Nothing is at stake here, so no offer has a question.


def _offer_restart(table: Table, who: Account) -> Iterator[Offer]:
    yield Offer(to_builtins(ask.Restart()), tr("Start again"), "again", icon="again")


def _offer_rematch(table: Table, who: Account) -> Iterator[Offer]:
    yield Offer(to_builtins(ask.Rematch(fill=True)), tr("Start again"), "again", MAIN, icon="again")


def _offer_leave(table: Table, who: Account) -> Iterator[Offer]:
    yield Offer(to_builtins(ask.Leave()), trc("button", "Leave"), "leave", icon="leave")


class PracticeRunner(Runner):
    """It takes fewer requests than an ordinary table's runner, and keeps nothing."""

    def __init__(
        self, table_id: int, exercise: Exercise, origin: str, services: Services, guard: Guard
    ) -> None:
        self._exercise = exercise
        waits = {"grace_seconds": WAIT_SECONDS, "expiry_seconds": WAIT_SECONDS}
        limits = structs.replace(services.config.limits, **waits)
        deals = _GivenDeal(exercise.deal, services.deals) if exercise.deal.hands else services.deals
        world = replace(services, config=Config(limits, solo=True), deals=deals)
        count = len(exercise.deal.totals)
        shuffler = Shuffler.new(deals, count)
        table = Table(world, exercise.title, exercise.terms, [None] * count, shuffler)
        actions: Actions = {
            **{kind: ACTIONS[kind] for kind in _AS_AT_ANY_TABLE},
            ask.Hint: replace(ACTIONS[ask.Hint], handler=self._hint),
            ask.Pause: replace(ACTIONS[ask.Pause], offers=lambda table, who: ()),
            ask.Restart: replace(ACTIONS[ask.Restart], handler=self._start, offers=_offer_restart),
            ask.Rematch: replace(ACTIONS[ask.Rematch], handler=self._start, offers=_offer_rematch),
            ask.Leave: replace(ACTIONS[ask.Leave], offers=_offer_leave),
        }
        super().__init__(table_id, table, origin, services, guard, actions)

    def describe(self) -> TableInfo:
        return structs.replace(super().describe(), evening=[], practice=self._exercise.practice)

    def keep(self, effect: ToKeep) -> None:
        pass

    def save(self) -> None:
        pass

    def begin(self, who: Account) -> Effects:
        table, names = self.table, dict(enumerate(self._exercise.names))
        admit(table, who)
        table.seats[self._exercise.seat] = Person(who.id, who.name)
        for number in seats.free(table):
            name = tidy(names.get(number, ""))[: table.world.config.limits.name_length]
            table.seats[number] = seats.new_computer(table, name)
        self._deal()
        yield from settle(table)

    def _start(self, table: Table, who: Account, request: object) -> Effects:
        yield from results.discard(table, who)
        self._deal()
        yield from settle(table)
        yield Signal.REFRESH

    def _deal(self) -> None:
        """Each time the same position, which is shown by a snapshot and not by events."""
        table, deal = self.table, self._exercise.deal
        before = Progress(deal.totals, deal.pool, chart=[ChartPoint(0, deal.totals)])
        proof = NO_PROOF if deal.hands else table.shuffler.draw()
        table.phase = Playing(match := new_match(table))
        match.assisted = True
        log = HandLog(before, proof, None, match.next_prompt, list(self._exercise.moves))
        match.deal(log, table.world.deals.shuffle(proof))

    def _hint(self, table: Table, who: Account, request: ask.Hint) -> Effects:
        """Where a lesson names a move, the hint only explains it."""
        for effect in move.hint(table, who, request):
            if isinstance(effect, Ask):
                question = effect.question
                tip = tip_for(Scene(question.view, ()), self._exercise.practice)
                if tip and tip.move:
                    question.prompt = structs.replace(question.prompt, moves=[tip.move])
            yield effect
