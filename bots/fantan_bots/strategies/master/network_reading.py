"""How likely the others' past choices were, if the network of `expert` made them."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from fantan_bots.simulation import Array, Evidence
from fantan_bots.simulation.evidence import Choice
from fantan_bots.simulation.masks import count
from fantan_bots.simulation.positions import row_table_for
from fantan_bots.strategies.expert.actions import Arms
from fantan_bots.strategies.expert.features import Positions, may_pass
from fantan_bots.strategies.expert.network import best_actions
from fantan_bots.strategies.expert.position import position_of
from fantan_protocol.cards import BIT, PASS, RANKS
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_rules import rules_of

# Even a player like the network is taken to differ from it in this share of moves.
_LAPSES = 0.03


class NetworkReading:
    def __init__(self, evidence: Evidence) -> None:
        view = evidence.view
        table = row_table_for(rules_of(view))
        assert table
        self._choices = [choice for choice in evidence.choices if choice.laid]
        seats = [pile.seat for pile in evidence.piles]
        self._piles = [seats.index(choice.seat) for choice in self._choices]
        self._foundation, self._table = view.layout[0][0], table
        self._past = [
            position_of(_unknown_hand(choice), _before(view, choice), table.shape, self._foundation)
            for choice in self._choices
        ]

    def chances(self, guesses: Array, readings: int) -> Array:
        """The chances by pile and guess. It stops at the guess that uses up the `readings`."""
        firsts = [np.unique(cards, return_index=True)[1] for cards in guesses]
        cost = np.zeros(guesses.shape[1], int)
        for pile in self._piles:
            cost[firsts[pile]] += 1
        guesses = guesses[:, : max(cost.cumsum().searchsorted(readings, "right"), 1)]
        hands, places = zip(*(np.unique(c, return_inverse=True) for c in guesses), strict=True)
        chances = np.ones(guesses.shape)
        for pile, by_hand in zip(self._piles, self._read(hands), strict=True):
            chances[pile] *= by_hand[places[pile]]
        return chances

    def _read(self, hands: tuple[Array, ...]) -> list[Array]:
        """The chance of each choice, for each of the `hands` that its seat may hold now."""
        if not self._choices:
            return []
        sizes = [len(hands[pile]) for pile in self._piles]
        which = np.arange(len(sizes)).repeat(sizes)
        cards, laid, since = np.array([(c.card, c.laid, c.laid_since) for c in self._choices]).T
        held = np.concatenate([hands[pile] for pile in self._piles]) | since[which]
        past = Positions.joining(self._past).take(which)
        passing = may_pass(past.game, count(held), past.spare_passes)
        foundation = np.array(RANKS.index(self._foundation))
        arms = Arms.of(self._table, foundation, laid[which], held, past.kind, passing)
        options = arms.legal.sum(axis=1)
        real = np.flatnonzero(options > 1)
        chances = np.ones(len(held))
        actions = best_actions(replace(past, patterns=arms.patterns).take(real))
        agrees = Arms(*(a[real] for a in arms)).cards(self._table, actions) == cards[which[real]]
        chances[real] = (1 - _LAPSES) * agrees + _LAPSES / options[real]
        return np.split(chances, np.cumsum(sizes)[:-1])


def _unknown_hand(choice: Choice) -> Prompt:
    return Prompt(0, choice.seat, [], [], [], None)


def _before(view: View, choice: Choice) -> View:
    """The view as it was before the choice, as far as everyone could see it."""
    counts, passes, totals = list(view.counts), list(view.passes), list(view.totals)
    for later in view.history[choice.time :]:
        counts[later.seat] += later.move in BIT
        passes[later.seat] -= later.move == PASS
        totals[later.seat] += later.paid
    # Cards that were laid by no move belonged to seats that passed out. A view does not say which.
    stranded = len(view.layout) - choice.laid.bit_count() - sum(counts) + sum(view.counts)
    last = {later.seat: later.move for later in view.history[choice.time :]}
    out = [seat for seat, move in last.items() if move == PASS and not view.counts[seat]]
    for seat in out:
        counts[seat] += stranded // len(out)
    return structs.replace(
        view,
        history=view.history[: choice.time],
        layout=view.layout[: choice.laid.bit_count()],
        counts=counts,
        passes=passes,
        totals=totals,
        pool=view.pool - sum(totals) + sum(view.totals),
    )
