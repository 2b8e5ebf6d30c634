"""Play-outs in which the searching seat learns its own later moves, for this very position.

At each later choice a play-out forks, and tries every move. The seat may not then take the best
fork for each guess, since it could do that only by seeing the hidden cards. It takes the move that
did best over the *other* guesses in which it had the same choice.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Hands, play_out
from fantan_bots.simulation.masks import HASH, lowest
from fantan_bots.strategies.master.estimates import lead_of
from fantan_bots.strategies.master.features import may_pass

# The families of guesses are split into this many folds. Each fold's choices are made by the rest.
_FOLDS = 4
# A fork is taken once its gains add up to this share of the spread of a hand's result.
_CONVINCING = 0.3


class _Forks(NamedTuple):
    """The forks of one turn. Each of `lines` left its parent, and equal `choices` are alike."""

    parents: Array
    lines: Array
    choices: Array
    folds: Array


@dataclass(frozen=True)
class Foresight:
    """The play-outs of `seat` fork until a turn would take them past `most_forks`."""

    seat: int
    most_forks: int
    spread: float

    def play_out(self, hands: Hands, choose: Callable[[Hands], Array], families: Array) -> Array:
        """As the simulator's `play_out`. `families` is by the hands' `numbers`."""
        size = made = len(hands)
        results = np.empty((hands.seats, size + self.most_forks), np.int32)
        lines, turns = np.arange(size), []
        while made < results.shape[1] and not hands.over.all():
            hands.skip_forced_moves()
            cards = choose(hands)
            which, others = self._other_moves(hands, cards)
            if made + len(which) > results.shape[1]:
                hands.move(cards)
                break
            if which.size:
                forks, made = made + np.arange(len(which)), made + len(which)
                choices = _choices(hands, cards).take(which) * HASH + others
                folds = families.take(hands.numbers.take(which)) % _FOLDS
                turns.append(_Forks(lines.take(which), forks, choices, folds))
                results[:, lines[hands.over]] = hands.results[:, hands.over]
                going = np.flatnonzero(~hands.over)
                hands = hands.select(np.append(going, which))
                lines, cards = np.append(lines[going], forks), np.append(cards[going], others)
            hands.move(cards)
        results[:, lines] = play_out(hands, choose)
        for turn in reversed(turns):
            self._take_the_best(turn, results)
        return results[:, :size]

    def _other_moves(self, hands: Hands, chosen: Array) -> tuple[Array, Array]:
        """Each move that the seat could have made instead: the place of its hand, and its card."""
        is_own = (hands.turn == self.seat) & ~hands.over
        places, cards = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        if is_own.any():
            moves = hands.legal_cards() * is_own
            moves[may_pass(hands, is_own)] |= 1 << PASS_CARD
            moves &= ~(1 << chosen)
            while (which := moves.nonzero()[0]).size:
                places.append(which)
                cards.append(lowest(moves[which]))
                moves &= moves - 1
        return np.concatenate(places), np.concatenate(cards)

    def _take_the_best(self, forks: _Forks, results: Array) -> None:
        """Give each parent the result of the fork that gained most in the other folds, if any."""
        changes = results.take(forks.lines, axis=1) - results.take(forks.parents, axis=1)
        kinds, choices = np.unique(forks.choices, return_inverse=True)
        places = choices * _FOLDS + forks.folds
        gains = np.bincount(places, lead_of(self.seat, changes), len(kinds) * _FOLDS)
        elsewhere = gains.reshape(-1, _FOLDS).sum(axis=1).take(choices) - gains.take(places)
        better = np.flatnonzero(elsewhere > _CONVINCING * self.spread)
        better = better[np.argsort(-elsewhere[better], kind="stable")]
        parents, best = np.unique(forks.parents[better], return_index=True)
        results[:, parents] = results[:, forks.lines[better[best]]]


def _choices(hands: Hands, chosen: Array) -> Array:
    """A hash of what the mover can see and would do: its cards, its moves and its usual choice."""
    hashes: Array = (hands.own * HASH + hands.legal_cards()) * HASH + chosen
    return hashes
