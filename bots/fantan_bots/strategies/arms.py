"""A row as two arms: the cards still to come on each side, in the order that they will fit.

Every game with rows looks alike this way. A card that fits is first in an arm. A foundation is
first in both, as are the six and the eight of ristiseiska. Where a row is a ring, the two arms are
the same cards in opposite orders. A rank is a number here, from 0 for the ace.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from fantan_protocol.cards import RANKS, WHOLE_SUIT
from fantan_protocol.fields import OptionValue
from fantan_protocol.messages.view import View
from fantan_protocol.rules import GAMES, Settings
from fantan_protocol.rules.layout import Rows

Arm = tuple[int, ...]


class Shape(NamedTuple):
    """How a game's rows are built."""

    order: str
    wrap: bool
    six_then_eight: bool


def shape_of(view: View) -> Shape | None:
    """None for a game without rows, or one that this release does not know."""
    return shape_for(view.game, tuple(view.options.items()))


@lru_cache(maxsize=256)
def shape_for(game: str, options: tuple[tuple[str, OptionValue], ...]) -> Shape | None:
    if game not in GAMES or not GAMES[game].has_cards:
        return None
    layout = GAMES[game].layout_after(msgspec.convert(dict(options), Settings), ())
    if not isinstance(layout, Rows):
        return None
    return Shape(layout.order, layout.wrap, layout.six_then_eight)


@cache
def arms(shape: Shape, foundation: str, laid: int) -> tuple[Arm, Arm]:
    """The lower and upper arms of a row, given its laid ranks as 13 bits."""
    order, start = shape.order, shape.order.index(foundation)
    if shape.wrap:
        up = order[start:] + order[:start]
        down = foundation + up[:0:-1]
    else:
        down, up = order[start::-1], order[start:]
    if shape.six_then_eight:
        down, up = "768" + down[2:], "768" + up[2:]
    return _still_to_come(down, laid), _still_to_come(up, laid)


def in_suit(mask: int, suit: int) -> int:
    """One suit of a card mask, as 13 bits."""
    return mask >> 13 * suit & WHOLE_SUIT


def _still_to_come(ranks: str, laid: int) -> Arm:
    return tuple(rank for rank in map(RANKS.index, ranks) if not laid >> rank & 1)
