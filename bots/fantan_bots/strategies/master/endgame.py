"""Late in a hand, the network of `expert` itself stands for strong players, and for `master`.

A position costs it as much as a whole play-out costs the tables. By then few are left, and most of
what a search can gain lies in them.
"""

from dataclasses import replace

import numpy as np
from msgspec import structs

from fantan_bots.simulation import PASS_CARD, Array, Evidence, Hands
from fantan_bots.simulation.evidence import Choice
from fantan_bots.simulation.masks import count
from fantan_bots.simulation.positions import BATCHED
from fantan_bots.strategies.arms import shape_of
from fantan_bots.strategies.expert.features import Positions, encode, legal_actions, may_pass
from fantan_bots.strategies.expert.network import scores_of, trained_weights
from fantan_bots.strategies.expert.observed import ObservedHands, Turn, play_observed
from fantan_bots.strategies.expert.position import nearest_known, position_of
from fantan_bots.strategies.expert.row_tables import Arms, RowTables, row_tables
from fantan_bots.strategies.master.styles import NETWORK, SELF, Players
from fantan_protocol.cards import BIT, PASS, RANKS
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_protocol.rules import CARD_GAMES, rules_of
from fantan_protocol.rules.layout import Rows

_MOST_CARDS = 28
# The share of its moves in which even such a player is taken to differ from the network.
_LAPSES = 0.03
# Odd, and with its bits well mixed.
_HASH = np.int64(0x5851F42D4C957F2D)


def is_endgame(view: View) -> bool:
    return bool(view.layout and sum(view.counts) <= _MOST_CARDS and tables_for(view))


def tables_for(view: View) -> RowTables | None:
    """None if the network cannot play the game, or gifts may draw a few cards out for long."""
    game = CARD_GAMES[view.game]
    layout, hands = game.layout(game.deck, rules_of(view)), BATCHED[game.hand]
    if not isinstance(layout, Rows) or not nearest_known(game.name) or hands.parts_with_cards:
        return None
    return row_tables(layout.shape, layout.opening_ranks, hands.strands)


class Rereading:
    """How likely the others' choices were, if the network made them."""

    def __init__(self, evidence: Evidence) -> None:
        view = evidence.view
        shape, tables = shape_of(view), tables_for(view)
        assert shape and tables
        self._choices = [choice for choice in evidence.choices if choice.laid]
        seats = [pile.seat for pile in evidence.piles]
        self._piles = [seats.index(choice.seat) for choice in self._choices]
        self._foundation, self._tables = view.layout[0][0], tables
        self._past = [
            position_of(_unknown_hand(choice), _before(view, choice), shape, self._foundation)
            for choice in self._choices
        ]

    def chances(self, guesses: Array, readings: int) -> Array:
        """By pile and guess, for as many of the first as that many `readings` of a choice allow."""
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
        """By choice, and by what its seat may hold now."""
        if not self._choices:
            return []
        sizes = [len(hands[pile]) for pile in self._piles]
        which = np.arange(len(sizes)).repeat(sizes)
        cards, laid, since = np.array([(c.card, c.laid, c.laid_since) for c in self._choices]).T
        held = np.concatenate([hands[pile] for pile in self._piles]) | since[which]
        arms = self._tables.arms(np.array(RANKS.index(self._foundation)), laid[which], held)
        past = Positions.joining(self._past).take(which)
        passing = may_pass(past.game, count(held), past.spare_passes)
        options = legal_actions(past.kind, arms.patterns, arms.joined, passing).sum(axis=1)
        real = np.flatnonzero(options > 1)
        chances = np.ones(len(held))
        actions = _actions(replace(past, patterns=arms.patterns).take(real))
        agrees = self._tables.cards(Arms(*(a[real] for a in arms)), actions) == cards[which[real]]
        chances[real] = (1 - _LAPSES) * agrees + _LAPSES / options[real]
        return np.split(chances, np.cumsum(sizes)[:-1])


def play_endgames(view: View, hands: Hands, first: Array, players: Players) -> Array:
    """As `play_out`, after the `first` moves."""
    observed = ObservedHands(hands, 0)
    observed.resume(view)
    # When `master` will pay for a pass is left to its table, which has practised that.
    observed.spare_passes[:, view.seat] *= not observed.has_chips
    observed.move(observed.look(), first)
    trails = first.copy()

    def choose(going: ObservedHands, turn: Turn, places: Array) -> Array:
        batch = going.batch
        cards, style = players(batch), players.styles[batch.turn, batch.numbers]
        is_own = (style == SELF) & ~((cards == PASS_CARD) & going.has_chips)
        asked = (style == NETWORK) | is_own
        actions = np.where(turn.legal.any(axis=1), turn.legal.argmax(axis=1), -1)
        if (which := np.flatnonzero(asked & (turn.legal.sum(axis=1) > 1))).size:
            # Many copies come by the same moves to the same hand, and the network reads that once.
            seen = (trails[places] * _HASH + batch.layout.laid) * _HASH + batch.own
            _, firsts, alike = np.unique(seen[which], return_index=True, return_inverse=True)
            actions[which] = _actions(going.positions(turn, which[firsts]))[alike]
        cards = np.where(asked & (actions >= 0), going.cards(turn, np.maximum(actions, 0)), cards)
        trails[places] = trails[places] * _HASH + cards + 1
        return cards

    return play_observed(observed, choose)


def _actions(positions: Positions) -> Array:
    if not len(positions.seat):
        return np.zeros(0, np.int64)
    actions: Array = scores_of(trained_weights(), encode(positions)).argmax(axis=1)
    return actions


def _unknown_hand(choice: Choice) -> Prompt:
    return Prompt(0, choice.seat, [], [], [], None)


def _before(view: View, choice: Choice) -> View:
    """What all could see then."""
    counts, passes, totals = list(view.counts), list(view.passes), list(view.totals)
    for later in view.history[choice.time :]:
        counts[later.seat] += later.move in BIT
        passes[later.seat] -= later.move == PASS
        totals[later.seat] += later.paid
    # Cards that came down by no move are of seats that passed out. A view does not say whose.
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
