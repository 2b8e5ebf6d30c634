"""What the rules let a seat do about passing by choice."""

from fantan_protocol.messages.view import View
from fantan_protocol.rules import GAMES, rules_of


def free_passes_left(view: View) -> int | None:
    """The viewer's; None unless the game is known to count them."""
    free = GAMES[view.game].hand.free_passes(rules_of(view)) if view.game in GAMES else None
    return None if free is None or view.seat is None else free - view.passes[view.seat]
