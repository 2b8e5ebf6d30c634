"""The part of a board that differs between viewers. It is made from one viewer's view alone."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from fantan_boards.results import bet_outcomes
from fantan_boards.scene import Scene
from fantan_boards.tips import tip_for
from fantan_protocol.cards import JOKER
from fantan_protocol.messages.board import Board, Tip
from fantan_rules.moves import MOVES, Give, face_down


class OwnPart(NamedTuple):
    """`seats` has the seats of which the viewer sees any card: those held, and those face down."""

    seats: dict[int, tuple[list[str] | None, list[str]]]
    hand: list[str]
    received: str | None
    outcome: list[str]
    tip: Tip | UnsetType

    def added_to(self, shared: Board) -> Board:
        seats = shared.seats[:]
        for seat, (held, discarded) in self.seats.items():
            seats[seat] = replace(seats[seat], cards=held, face_down_cards=discarded)
        cards = shared.cards and replace(shared.cards, hand=self.hand, received=self.received)
        bank = shared.bank and replace(shared.bank, outcome=self.outcome)
        return replace(shared, seats=seats, cards=cards, bank=bank, tip=self.tip)


def own_part(scene: Scene) -> OwnPart:
    view, seats, has_discards = scene.view, {}, scene.has_discards
    for seat in range(len(view.counts)):
        held = view.cards_of(seat)
        discarded = [*filter(None, face_down(view, seat))] if has_discards else []
        if held is not None or discarded:
            # A view changes its lists in place, so a board needs copies.
            seats[seat] = None if held is None else held[:], discarded
    tip = scene.practice and tip_for(scene, scene.practice)
    return OwnPart(seats, view.hand[:], _card_received(scene), bet_outcomes(scene), tip or UNSET)


def _card_received(scene: Scene) -> str | None:
    seat = scene.view.seat
    if seat is None or not (past := scene.receipt(seat)):
        return None
    return move.card if type(move := MOVES[past.move]) is Give else past.drawn or JOKER
