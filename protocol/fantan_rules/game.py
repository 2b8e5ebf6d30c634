"""The definition of a game: all that tells it from the others, in one frozen value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from fantan_protocol.cards import FULL_DECK, JOKER, Deck, mask_of
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.fields import Options
from fantan_protocol.language import marked, tr
from fantan_protocol.messages.catalogue import Option, Passage, RuleSet
from fantan_protocol.messages.view import View
from fantan_rules.bank_round import BankRound
from fantan_rules.card_hand import CardHand
from fantan_rules.hand import Deal, Hand, Shuffle
from fantan_rules.layout import Layout
from fantan_rules.moves import face_down
from fantan_rules.options import HANDS_TO_TARGET, Rules, check_options, with_length
from fantan_rules.scoring import Scoring
from fantan_rules.table_options import ANY_TABLE, CARD_TABLE, RATED, over_defaults

MAX_SEATS = 8


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """`summary` is a line for a menu, `aim` one for the first deal, and `help` the rules.

    `difference` tells somebody who knows Sevens what is new here. All these texts are `marked`, and
    are translated when they are shown.
    """

    name: str
    title: str
    other_names: tuple[str, ...] = ()
    summary: str
    aim: str
    difference: str = ""
    help: tuple[str | Passage, ...]
    deck: Deck
    hand: type[Hand]
    # All that the engine reads. `form.varies` marks those of them that vary the game.
    rule_options: tuple[Option, ...]
    sets: tuple[RuleSet, ...] = ()
    min_seats: int
    max_seats: int = MAX_SEATS
    # With this many seats, half the deck is left as a stock.
    stock_seats: int | None = None

    hand_word: ClassVar[str]
    # The table's options that a record states too, since they bear on what a hand was worth.
    recorded_table_options: ClassVar[tuple[Option, ...]] = ()
    other_table_options: ClassVar[tuple[Option, ...]] = ANY_TABLE

    @property
    def options(self) -> tuple[Option, ...]:
        return self.rule_options + self.recorded_table_options + self.other_table_options

    @property
    def passages(self) -> list[Passage]:
        return [Passage(each) if isinstance(each, str) else each for each in self.help]

    @cached_property
    def rule_names(self) -> tuple[str, ...]:
        return tuple(option.name for option in self.rule_options)

    @property
    def hand_seconds(self) -> int:
        """Half a minute to deal and to look at the result, and about three seconds a card."""
        return 30 + 3 * len(self.deck.cards)

    @property
    def scoring(self) -> Scoring:
        return self.hand.scoring

    @property
    def unit(self) -> str:
        return self.scoring.unit

    def shared_with(self, other: "Game") -> list[Option]:
        """The options whose values can be carried over to that game.

        Another game has its own choices, and its own idea of how many points are a lot.
        """
        own = {option.name: option for option in self.options}
        return [
            option
            for option in other.options
            if option.name in own
            and option.choices == own[option.name].choices
            and (other is self or option.name != "target")
        ]

    def options_in_force(self, given: Mapping[str, object]) -> Options:
        """The given options over the defaults. Raises `Refusal`, naming any that is wrong."""
        check_options(self.name, self.options, given)
        return over_defaults(self.options, with_length(given))

    def rules(self, given: Mapping[str, object]) -> Rules:
        """Raises as `options_in_force`."""
        options = self.options_in_force(given)
        stated = {
            option.name: options[option.name]
            for option in self.rule_options + self.recorded_table_options
            if options[option.name] != option.default_with(options)
        }
        if "target" in stated:
            # Alone, it would be read back as a match to that target.
            stated["length"] = options["length"]
        return msgspec.convert(options | {"game": self.name, "stated": stated}, Rules)

    def expected_hands(self, rules: Rules) -> float:
        """About how many a match takes; infinitely many if it goes on until the chips run out."""
        if rules.length != "target":
            return rules.hands if rules.length == "hands" else inf
        usual = self.rules({k: v for k, v in rules.stated.items() if k != "target"}).target
        return max(HANDS_TO_TARGET * rules.target / usual, 1)

    def check_seats(self, seats: int, rules: Rules) -> None:
        if not self.min_seats <= seats <= self.max_seats:
            raise Refusal(
                Code.BAD_SEAT,
                tr(
                    "{game} takes {least} to {most} seats, not {seats}.",
                    game=tr(self.title),
                    least=self.min_seats,
                    most=self.max_seats,
                    seats=seats,
                ),
            )

    def seated(self, rules: Rules, seats: int) -> Rules:
        """The rules as they are for this many seats."""
        return replace(rules, has_stock=True) if seats == self.stock_seats else rules

    def cards(self, options: Options) -> tuple[str, ...]:
        """All that are in play with these options."""
        return (*self.deck.cards, JOKER) if options.get("joker") is True else self.deck.cards

    def stock_size(self, seats: int) -> int:
        return len(self.deck.cards) // 2 if seats == self.stock_seats else 0

    def widest_gap(self, rules: Rules, seats: int) -> int:
        """A bound on a seat's best result less its worst, in a hand with fresh stacks."""
        cards, stock = self.deck.cards, self.stock_size(seats)
        return self.hand.widest_gap(rules, seats, cards, ceil((len(cards) - stock) / seats) + stock)

    def deal(self, options: Options, shuffle: Shuffle, dealer: int, totals: list[int]) -> Deal:
        """A match's first deal. Of the options, only those that are not the default are needed."""
        if shuffle.hands:
            hands, stock = shuffle.hands, shuffle.stock
        else:
            hands, stock = self.deal_to(options, shuffle, dealer, self.scoring.dealt_in(totals))
        return Deal(dealer, totals, hands=hands, heap=shuffle.heap, stock=stock)

    def deal_to(
        self, options: Options, shuffle: Shuffle, dealer: int, dealt_in: list[bool]
    ) -> tuple[list[list[str]], list[str]]:
        """The hands, dealt singly from the dealer's left, and the stock."""
        clockwise = ((dealer + step + 1) % len(dealt_in) for step in range(len(dealt_in)))
        seats = [seat for seat in clockwise if dealt_in[seat]]
        cards = [card for card in shuffle.deck if card[0] in self.deck.ranks]
        if JOKER in self.cards(options):
            cards.insert(shuffle.joker_place, JOKER)
        dealt = len(cards) - self.stock_size(len(dealt_in))
        hands: list[list[str]] = [[] for _ in dealt_in]
        for place, seat in enumerate(seats):
            hands[seat] = cards[place : dealt : len(seats)]
        return hands, cards[dealt:]

    @abstractmethod
    def start(self, rules: Rules, deal: Deal) -> Hand: ...


@dataclass(frozen=True, kw_only=True)
class CardGame(Game):
    """`layout` makes the empty layout. `luck` is how far chance outweighs skill; 1 in Sevens."""

    deck: Deck = FULL_DECK
    hand: type[CardHand]
    layout: Callable[[Deck, Rules], Layout]
    aim: str = marked("Be the first to get rid of your cards.")
    min_seats: int = 3
    luck: float = 1

    hand_word = "hand"
    recorded_table_options = CARD_TABLE
    other_table_options = (RATED, *ANY_TABLE)

    def start(self, rules: Rules, deal: Deal) -> CardHand:
        rules = self.seated(rules, len(deal.hands))
        hand = self.hand(rules, deal, self.layout(self.deck, rules))
        hand.begin()
        return hand

    def layout_after(self, rules: Rules, cards: Sequence[str]) -> Layout:
        """The layout that these cards make, laid in this order."""
        layout = self.layout(self.deck, rules)
        layout.lay_all(cards)
        return layout

    def position(self, rules: Rules, view: View, unseen: Sequence[str]) -> CardHand:
        """The hand in play as it would stand if the cards that the view lacks lay in this order.

        `unseen` is `unseen_cards(view)` in any order: the hidden hands take theirs from it, seat
        by seat, then the hidden discards do, and the rest is the stock.
        The guess need not agree with the passes. The result has no `opening`, and no
        record worth keeping. Raises `ValueError`.
        """
        if view.turn is None or sorted(unseen) != sorted(self.unseen_cards(view)):
            raise ValueError("a position needs a hand in play, and each unseen card once")
        rules, guess, hands = self.seated(rules, len(view.counts)), iter(unseen), []
        for seat, count in enumerate(view.counts):
            known = view.cards_of(seat)
            hands.append([next(guess) for _ in range(count)] if known is None else known)
        deal = Deal(
            view.dealer or 0, view.totals[:], view.pool, hands, hand_number=view.hand_number
        )
        hand = self.hand(rules, deal, self.layout_after(rules, view.layout))
        hand.face_down = [
            mask_of(card or next(guess) for card in face_down(view, seat))
            for seat in range(len(hands))
        ]
        hand.stock = list(guess)
        hand.resume(view)
        return hand

    def unseen_cards(self, view: View) -> list[str]:
        """The cards whose place the view does not show, in deck order."""
        seen = {*view.layout, *view.hand}.union(*filter(None, view.shown))
        seen.update(*(face_down(view, seat) for seat in range(len(view.counts))))
        seen.update(JOKER for past in view.history if past.joker_shown)
        return [card for card in self.cards(view.options) if card not in seen]


@dataclass(frozen=True, kw_only=True)
class BankGame(Game):
    deck: Deck = Deck("")  # noqa: RUF009 (it is frozen)
    hand: type[Hand] = BankRound
    min_seats: int = 1

    hand_word = "round"

    def check_seats(self, seats: int, rules: Rules) -> None:
        super().check_seats(seats, rules)
        if rules.banker == "rotate" and seats < 2:
            raise Refusal(Code.BAD_SEAT, tr("A rotating banker needs two seats or more."))

    def start(self, rules: Rules, deal: Deal) -> BankRound:
        return BankRound(rules, deal)
