"""Why a move is a good one. A search has no reasons, so these are facts that speak for its move.

Each is true of the position, and follows from the seat's own view. The first that holds is given.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from operator import or_

from fantan_protocol.boards.scene import Scene
from fantan_protocol.boards.ways import ahead, behind, far_card, opened_by
from fantan_protocol.cards import BIT, cards_in, mask_of, pretty
from fantan_protocol.messages.view import View
from fantan_protocol.rules import CARD_GAMES
from fantan_protocol.rules.chip_hand import STUCK_FINE
from fantan_protocol.rules.layout import Run
from fantan_protocol.rules.moves import MOVES, CardMove, Discard, Give, Lay, Pass, face_down
from fantan_protocol.rules.point_hands import RistiseiskaHand, face_value
from fantan_protocol.words import counted, listed

BETTING = "every bet loses on average, so a small stake costs least"


class Facts:
    """What the seat whose turn it is knows, with `move` in mind. Sets of cards are masks."""

    def __init__(self, view: View, move: str, names: Sequence[str]) -> None:
        assert view.seat is not None
        self.scene = scene = Scene(view, names)
        self.view, self.seat, self.layout = view, view.seat, scene.cloth.layout
        self.move = made = MOVES[move]
        self.card = made.card if isinstance(made, CardMove) else ""
        self.hand = mask_of(view.hand)
        self.unseen = scene.game.deck.mask & ~self.layout.laid & ~self.hand
        self.unseen &= ~mask_of(face_down(view, self.seat))
        game = CARD_GAMES[view.game]
        self.prompt = game.position(scene.rules, view, game.unseen_cards(view)).prompt(self.seat)
        self.has_rows = not isinstance(self.layout, Run)

    @cached_property
    def opened(self) -> int:
        return opened_by(self.layout, self.card)

    def behind(self, card: str) -> int:
        return behind(self.layout, card) if self.has_rows else 0

    @cached_property
    def blockers(self) -> dict[str, int]:
        """The other cards that fit and hold up none of one's own, with what they do hold up."""
        kept = cards_in(self.hand & self.layout.fits & ~BIT.get(self.card, 0))
        blocks = {card: self.behind(card) for card in kept}
        return {card: held for card, held in blocks.items() if held and not held & ~self.unseen}

    @cached_property
    def passed_on(self) -> list[int]:
        """By seat: the cards that fitted when it had to pass, and so cannot be in its hand."""
        view, game = self.view, CARD_GAMES[self.view.game]
        lacking, moves = [0] * len(view.counts), [MOVES[past.move] for past in view.history]
        if self.scene.free_passes is not None or issubclass(game.hand, RistiseiskaHand):
            return lacking  # There a pass is free to choose.
        layout = game.layout_after(self.scene.rules, ())
        for past, move in zip(view.history, moves, strict=True):
            if type(move) is Lay:
                layout.lay(move.card)
            elif type(move) is Pass and past.paid <= STUCK_FINE:
                lacking[past.seat] |= layout.fits
        return lacking


def _cards(mask: int, last: str = "and") -> str:
    return listed(map(pretty, cards_in(mask)), last)


def _most(blockers: dict[str, int]) -> str:
    return max(blockers, key=lambda card: blockers[card].bit_count())


def _only_move(facts: Facts) -> str | None:
    if len(facts.prompt.moves) > 1:
        return None
    return "it is your only move" if facts.card else "none of your cards fits"


def _last_card(facts: Facts) -> str | None:
    is_last = facts.card and facts.hand == BIT[facts.card]
    return "it is your last card" if is_last else None


def _only_card(facts: Facts) -> str | None:
    cost = facts.prompt.pass_cost
    if facts.card and len(facts.prompt.moves) == 2 and cost:
        return f"it is your only card that fits, and a pass would cost {counted(cost, 'chip')}"
    return None


def _opens_the_way(facts: Facts) -> str | None:
    if not facts.has_rows:
        return None
    # No card opens the way to one that lies behind an own discard.
    lost = reduce(or_, map(facts.behind, face_down(facts.view, facts.seat)), 0)
    far, waits = far_card(facts.layout, facts.card, facts.hand & ~lost)
    return f"it opens the way to your {pretty(far)}" if waits else None


def _opens_only_own(facts: Facts) -> str | None:
    if facts.opened and not facts.opened & ~facts.hand:
        return f"it opens only your own {_cards(facts.opened)}"
    return None


def _opens_nothing(facts: Facts) -> str | None:
    return None if facts.opened else "it opens no card for anyone else"


def _keeps_blocking(facts: Facts) -> str | None:
    if not facts.blockers:
        return None
    card = _most(facts.blockers)
    held_up = counted(facts.blockers[card].bit_count(), "card")
    return f"it keeps back your {pretty(card)}, which holds up {held_up}, none of them yours"


def _keeps_blocking_more(facts: Facts) -> str | None:
    freed = facts.behind(facts.card).bit_count()
    is_more = any(held.bit_count() > freed for held in facts.blockers.values())
    return _keeps_blocking(facts) if is_more else None


def _leaves_them_stuck(facts: Facts) -> str | None:
    fitting = facts.layout.fits & ~facts.hand
    if not fitting or facts.opened & ~facts.hand or facts.layout.needs_lead:
        return None
    stuck = [
        name
        for seat, name in enumerate(facts.scene.names)
        if seat != facts.seat and facts.view.counts[seat] and not fitting & ~facts.passed_on[seat]
    ]
    if not stuck:
        return None
    return f"{listed(stuck)} passed on the {_cards(fitting)}, and this leaves them stuck"


def _ends_the_run(facts: Facts) -> str | None:
    if facts.has_rows or not facts.layout.needs_lead:
        return None
    ranks = facts.layout.deck.ranks
    last = ranks[ranks.index(facts.card[0]) - 1] + facts.card[1]
    is_own = BIT[last] & facts.hand
    return f"the suit then ends on your {pretty(last)}, so you lead again" if is_own else None


def _leads_on(facts: Facts) -> str | None:
    own = facts.opened & facts.hand
    return f"your {_cards(own, 'or')} can follow it" if own else None


def _gives_a_far_card(facts: Facts) -> str | None:
    others = (ahead(facts.layout, facts.card) & ~facts.hand).bit_count()
    return f"it waits on {counted(others, 'card')} that you do not hold" if others else None


def _shuts_out(facts: Facts) -> str | None:
    waiting = facts.behind(facts.card)
    cost = f"it costs {counted(face_value(BIT[facts.card]), 'point')}"
    if own := waiting & facts.hand:
        return f"{cost}, though it shuts out your {_cards(own)}"
    return f"{cost}, and shuts out none of the cards in your hand"


def _ends_the_turn(facts: Facts) -> str | None:
    kept = facts.hand & facts.layout.fits
    return f"it keeps your {_cards(kept)} for a later turn"


_Reason = Callable[[Facts], str | None]
_BY_MOVE: dict[type, tuple[_Reason, ...]] = {
    Lay: (
        _last_card,
        _only_card,
        _ends_the_run,
        _opens_the_way,
        _leaves_them_stuck,
        _keeps_blocking_more,
        _opens_only_own,
        _opens_nothing,
        _keeps_blocking,
        _leads_on,
    ),
    Pass: (_keeps_blocking, _ends_the_turn),
    Give: (_last_card, _gives_a_far_card),
    Discard: (_shuts_out,),
}
# When no plain fact speaks for a move, we say so, and invent none.
BY_SEARCH = "no simple rule decides here, but it does best when the hand is played out"


def reason_for(view: View, move: str, names: Sequence[str] = ()) -> str:
    """A clause with no capital or full stop, for a legal move of the view's own seat."""
    if view.game not in CARD_GAMES:
        return BETTING
    facts = Facts(view, move, names)
    reasons = (reason(facts) for reason in (_only_move, *_BY_MOVE[type(facts.move)]))
    return next(filter(None, reasons), BY_SEARCH)
