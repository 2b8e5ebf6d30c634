"""A view, with the rules that explain it and the names to tell it by."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import UNSET

from fantan_protocol.cards import DRAW, cards_in
from fantan_protocol.fields import shown_total
from fantan_protocol.language import tr, trc
from fantan_protocol.messages.coach import Practice
from fantan_protocol.messages.view import PastMove, View
from fantan_rules import CARD_GAMES, find_game, rules_of
from fantan_rules.bets import winning_number
from fantan_rules.layout import Layout
from fantan_rules.moves import MOVES, Force, Give, Lay
from fantan_rules.scoring import left_of


def nameless(seat: int) -> str:
    return tr("Seat {number}", number=seat + 1)


class Scene:
    """It follows its view through the moves of a hand, but not through the hand's start or end.

    It belongs to no one language. Raises `Refusal` for a game that this release lacks.
    """

    def __init__(self, view: View, names: Sequence[str], practice: Practice | None = None) -> None:
        self.view = view
        self.practice = practice
        self.game = find_game(view.game)
        self.card_name, self.pattern = self.game.deck.name, self.game.deck.pattern
        self.rules = rules_of(view)
        self.free_passes = self.game.hand.free_passes(self.rules)
        self._layout: Layout | None = None
        self.seats = range(len(view.totals))
        ending = view.match_ended
        known = names
        if ending and ending.names:
            # The seats may have changed hands since.
            known = [late or name for late, name in zip_longest(ending.latecomers, ending.names)]
        self._names = [*known, *[""] * len(self.seats)][: len(self.seats)]

    @property
    def names(self) -> list[str]:
        if "" in self._names:
            return [name or nameless(seat) for seat, name in enumerate(self._names)]
        return self._names

    @property
    def layout(self) -> Layout:
        """For a card game. It changes as the view does, so copy it to keep it."""
        if self._layout is None:
            self._layout = CARD_GAMES[self.game.name].layout_after(self.rules, self.view.layout)
        layout, laid = self._layout, self.view.layout
        while len(layout.cards) < len(laid):
            layout.lay(laid[len(layout.cards)])
        return layout

    @property
    def fits(self) -> list[str]:
        """What a board marks as able to come next."""
        layout = self.layout
        may_lead_any = layout.needs_lead and layout.fits.bit_count() > 1
        return [] if self.view.hand_ended or may_lead_any else cards_in(layout.fits)

    @property
    def progress(self) -> str:
        """The view of a record may lack the hand's number, and the match's length."""
        view, is_round = self.view, self.game.hand_word == "round"
        count = {"number": view.hand_number, "total": self.rules.hands}
        if not view.hand_number:
            label = trc("of betting", "Round") if is_round else trc("of cards", "Hand")
        elif self.rules.length != "hands" or "hands" not in view.options:
            label = tr("Round {number}", **count) if is_round else tr("Hand {number}", **count)
        elif is_round:
            label = tr("Round {number} of {total}", **count)
        else:
            label = tr("Hand {number} of {total}", **count)
        if self.rules.length == "target":
            label = tr("{progress} (to {target})", progress=label, target=self.rules.target)
        return tr("{progress} (same deck)", progress=label) if view.replay else label

    @property
    def last_card(self) -> str | None:
        for past in reversed(self.view.history):
            if isinstance(move := MOVES[past.move], Lay | Force):
                return move.card
        return None

    @property
    def has_discards(self) -> bool:
        view = self.view
        return (
            0 < len(view.layout) + sum(view.counts) + (view.stock or 0) < len(self.game.deck.cards)
        )

    @property
    def last_with_joker(self) -> PastMove | None:
        """The last move that handed the joker to its `layer`, or that put its holder out."""
        history = reversed(self.view.history) if self.rules.joker else ()
        return next(
            (past for past in history if past.victim is not UNSET or past.joker_shown), None
        )

    @property
    def winning_number(self) -> int | None:
        return None if self.view.heap is None else winning_number(self.view.heap)

    def as_shown(self, figure: int) -> int:
        """A total or a change. Points that are won lose their minus."""
        return shown_total(figure) if self.rules.points_are_won else figure

    def passes_left(self, seat: int) -> int | None:
        """None in a game that does not count passes; -1 for a seat that has passed out."""
        return None if self.free_passes is None else self.free_passes - self.view.passes[seat]

    def receipt(self, seat: int) -> PastMove | None:
        """The latest move that brought the seat a card, unless it has moved since."""
        for past in reversed(self.view.history):
            if past.seat == seat:
                return past if past.move == DRAW else None
            is_gift = type(MOVES[past.move]) is Give and self.receiver(past.seat) == seat
            if is_gift or (past.victim == seat and not past.joker_shown):
                return past
        return None

    def receiver(self, giver: int) -> int:
        return left_of(giver, self.names)
