"""What one seat knows of a match, and the one reducer that keeps it up to date.

A view starts empty and learns only from events. The server builds snapshots the same way, so a
snapshot cannot hold what the events would not have told.
"""

from bisect import insort
from typing import Annotated, Self

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from fantan_protocol.cards import DISCARD, DRAW, FORCE, GIVE, INDEX, JOKER, PASS
from fantan_protocol.fields import Card, Options, doc
from fantan_protocol.messages.game import (
    Banker,
    BetsChanged,
    Counted,
    Counts,
    Covered,
    Dealt,
    Discarded,
    Drew,
    Forced,
    GameEvent,
    Gave,
    HandEnded,
    HandNumber,
    JokerShown,
    LaidCards,
    MatchEnded,
    NextKind,
    OwnHand,
    Passed,
    Played,
    Pool,
    Recent,
    Shown,
    Totals,
    Turn,
)
from fantan_protocol.messages.record import Bet

RECENT_NUMBERS = 20
_UNPRESENTED = dict.fromkeys(("offers", "allowed", "board", "changes"), UNSET)


class PastMove(Struct, frozen=True, gc=False):
    """A move of the hand in play."""

    seat: Annotated[int, doc("Who made it.")]
    move: Annotated[
        str,
        doc("As a prompt spells it; `give` or `discard` alone if you did not see the card."),
    ]
    paid: Annotated[int, doc("The chips that it cost.")] = 0
    drawn: Annotated[Card | UnsetType, doc("The card that `draw` took, if you saw it.")] = UNSET
    victim: Annotated[int | UnsetType, doc("Who had to lay the card that the joker named.")] = UNSET
    joker_shown: JokerShown = UNSET

    @property
    def layer(self) -> int:
        """The seat from whose hand the move laid cards, if it laid any."""
        return self.seat if self.victim is UNSET else self.victim


class View(Struct):
    """The match as your seat, or a watcher, sees it."""

    game: Annotated[str, doc("The game's name.")]
    options: Annotated[Options, doc("Every option in force.")]
    seat: Annotated[int | None, doc("Your seat; null for a watcher.")]
    hand_number: HandNumber = 0
    totals: Totals = []
    pool: Pool = 0
    dealer: Annotated[int | None, doc("Who dealt; null in the bank game.")] = None
    replay: Annotated[bool, doc("The deck is that of the hand before.")] = False
    hand: OwnHand = []
    counts: Counts = []
    shown: Shown = []
    layout: LaidCards = []
    history: Annotated[list[PastMove], doc("This hand's moves, in order.")] = []
    passes: Annotated[list[int], doc("By seat: its passes in this hand.")] = []
    turn: Turn = None
    turn_kind: NextKind = "play"
    banker: Banker = None
    bets: Annotated[list[list[Bet]], doc("By seat: its bets in the bank game.")] = []
    ready: Annotated[list[bool], doc("By seat: it will bet no more in this round.")] = []
    recent: Recent = []
    heap: Annotated[int | None, doc("The beans; null until the bowl is lifted.")] = None
    hand_ended: Annotated[HandEnded | None, doc("That event, until the next hand.")] = None
    match_ended: Annotated[MatchEnded | None, doc("That event, once it has come.")] = None
    stock: Annotated[int | None, doc("The cards left in the stock; null without one.")] = None

    @classmethod
    def after(cls, game: str, options: Options, seat: int | None, events: list[GameEvent]) -> Self:
        view = cls(game, options, seat)
        for event in events:
            view.apply(event)
        return view

    def apply(self, event: GameEvent) -> None:
        """Learn from an event. Lists are copied, since one event may serve many views."""
        # An `if` chain, commonest first: class patterns are slow, and the arena lives here.
        if type(event) is Played:
            seat, card = event.seat, event.card
            self.layout.append(card)
            self.counts[seat] -= 1
            if (cards := self.hand if seat == self.seat else self.shown[seat]) is not None:
                cards.remove(card)
            self.history.append(PastMove(seat, card))
            self.turn, self.turn_kind = event.turn, event.turn_kind
            if event.joker_shown:
                self._show_joker()
        elif type(event) is Passed:
            self._passed(event)
        else:
            self._apply_rarer(event)

    def _apply_rarer(self, event: GameEvent) -> None:
        match event:
            case Dealt():
                self._dealt(event)
            case Gave():
                self._gave(event)
            case Discarded():
                self._take(event.seat, event.card)
                self.history.append(PastMove(event.seat, (DISCARD + (event.card or "")).strip()))
                self.turn, self.turn_kind = event.turn, event.turn_kind
            case Drew():
                self.stock = (self.stock or 0) - 1
                self._add(event.seat, event.card)
                self.history.append(PastMove(event.seat, DRAW, drawn=event.card or UNSET))
                self.turn, self.turn_kind = event.turn, event.turn_kind
            case Forced():
                self._forced(event)
            case Covered():
                self._begin(event)
                self.banker = event.banker
                self.bets = [[] for _ in event.totals]
                self.ready, self.recent = list(event.ready), list(event.recent)
            case BetsChanged():
                self.bets[event.seat] = list(event.bets)
                self.ready[event.seat] = event.ready
            case Counted():
                self.heap = event.heap
                self.recent = [*self.recent, event.number][-RECENT_NUMBERS:]
            case HandEnded():
                self.hand_ended = replace(event, **_UNPRESENTED)
                self.totals, self.pool = list(event.totals), event.pool
            case MatchEnded():
                self.turn, self.turn_kind, self.ready = None, "play", [True] * len(self.ready)
                self.match_ended = replace(event, **_UNPRESENTED)
                self.totals, self.pool = list(event.totals), event.pool

    def _begin(self, event: Dealt | Covered) -> None:
        self.hand_number = event.hand_number
        self.totals, self.pool = list(event.totals), event.pool
        self.heap = self.hand_ended = self.match_ended = None

    def _dealt(self, event: Dealt) -> None:
        self._begin(event)
        self.dealer, self.replay = event.dealer, event.replay
        self.hand, self.counts = list(event.hand), list(event.counts)
        self.shown = [None if cards is None else list(cards) for cards in event.shown]
        self.layout, self.history = list(event.layout), []
        self.stock = event.stock or None
        self.passes = [0] * len(event.counts)
        self.turn, self.turn_kind = event.turn, event.turn_kind

    def _lay(self, seat: int, card: str) -> None:
        self.layout.append(card)
        self._take(seat, card)

    def _take(self, seat: int, card: str | None) -> None:
        self.counts[seat] -= 1
        if card and (cards := self.cards_of(seat)) is not None:
            cards.remove(card)

    def _add(self, seat: int, card: str | None) -> None:
        self.counts[seat] += 1
        if card and (cards := self.cards_of(seat)) is not None:
            insort(cards, card, key=INDEX.__getitem__)

    def _passed(self, event: Passed) -> None:
        self.totals[event.seat] -= event.paid
        self.pool += event.paid
        self.passes[event.seat] += 1
        for card in event.laid:
            self._lay(event.seat, card)
        self.history.append(PastMove(event.seat, PASS, event.paid))
        self.turn, self.turn_kind = event.turn, event.turn_kind
        if event.joker_shown:
            self._show_joker()

    def _forced(self, event: Forced) -> None:
        self._take(event.seat, JOKER)
        self._lay(event.victim, event.card)
        self._add(event.victim, JOKER)
        self.history.append(PastMove(event.seat, FORCE + event.card, victim=event.victim))
        self.turn, self.turn_kind = event.turn, event.turn_kind
        if event.joker_shown:
            self._show_joker()

    def _show_joker(self) -> None:
        self.history[-1] = past = replace(self.history[-1], joker_shown=True)
        self._take(past.layer, JOKER)

    def _gave(self, event: Gave) -> None:
        self._take(event.seat, event.card)
        self._add(event.receiver, event.card)
        self.history.append(PastMove(event.seat, (GIVE + (event.card or "")).strip()))
        self.turn, self.turn_kind = event.turn, event.turn_kind

    def cards_of(self, seat: int) -> list[str] | None:
        """A seat's cards, if this view can see them."""
        return self.hand if seat == self.seat else self.shown[seat]
