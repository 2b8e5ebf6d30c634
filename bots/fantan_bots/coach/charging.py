"""How much of each loss is charged, and of each gain credited, so that they can be added up.

If the play-outs played on as the coach would, a loss would be only what can never be made good,
and the sum would be right on average. But they overlook chances that a search finds. A chance that
stays open then seems lost at every turn, and is back at the next. Two bounds take that out. Both
look only backward, so a turn's charge still depends on nothing but the seat's view at that turn.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

from fantan_protocol.cards import mask_of
from fantan_protocol.messages.view import View
from fantan_rules import CARD_GAMES, rules_of
from fantan_rules.point_hands import GOING_OUT_BONUS, penalty


@dataclass
class _Fall:
    """From the best result that was in prospect, to the worst that a move left."""

    highest: float = -math.inf
    lowest: float = math.inf
    charged: float = 0.0

    def widen(self, highest: float, lowest: float) -> None:
        self.highest, self.lowest = max(self.highest, highest), min(self.lowest, lowest)

    @property
    def uncharged(self) -> float:
        return self.highest - self.lowest - self.charged


class Charges:
    """One player's in one hand. The turns at which the same move was best are one *chance*."""

    def __init__(self) -> None:
        self._hand = _Fall()
        self._chances: dict[str, _Fall] = defaultdict(_Fall)

    def charge(self, view: View, best: str, value: float, loss: float) -> float:
        """The part of `loss` that is new. `value` is the result that `best` could expect."""
        if not loss:
            return 0.0
        falls = chance, hand = self._chances[best], self._hand
        chance.widen(value, value - loss)
        hand.widen(max(value, going_out(view)), value - loss)
        new = round(max(0.0, min(loss, chance.uncharged, hand.uncharged)), 2)
        for fall in falls:
            fall.charged += new
        return new


class Credits:
    """What one player has gained on an ordinary one, who could make each mistake only once."""

    def __init__(self) -> None:
        self._by_move: dict[str, float] = defaultdict(float)

    def credit(self, ordinary: str, gain: float) -> float:
        """The part of `gain` that is new, for a turn at which the ordinary move was not made."""
        if gain > 0:
            gain = max(0.0, gain - self._by_move[ordinary])
            self._by_move[ordinary] += gain
        return round(gain, 2)

    def take_back(self, ordinary: str, loss: float) -> float:
        """The gain of making the ordinary move after all, when it still costs `loss`."""
        return round(0.0 - min(loss, self._by_move.pop(ordinary, 0.0)), 2)


def going_out(view: View) -> float:
    """The seat's result if it went out first, with everyone else left as they are now."""
    assert view.seat is not None
    game, rules = CARD_GAMES[view.game], rules_of(view)
    unseen = game.unseen_cards(view)
    if game.unit == "points":
        return GOING_OUT_BONUS + penalty(mask_of(unseen), rules) if rules.points_are_won else 0
    paid = game.position(rules, view, unseen).deal.totals[view.seat] - view.totals[view.seat]
    return view.pool + sum(view.counts) - len(view.hand) - paid
