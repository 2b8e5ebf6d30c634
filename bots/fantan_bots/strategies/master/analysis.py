"""What each move is worth: every one is played out on the same guesses at the hidden cards."""

import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import Array, Evidence, card_of, play_out, positions, read_evidence
from fantan_bots.simulation.evidence import Choice
from fantan_bots.simulation.masks import flags
from fantan_bots.strategies.master.belief import Belief
from fantan_bots.strategies.master.styles import COURTEOUS_SELF, STALLING_SELF, Players
from fantan_bots.strategies.master.tastes import tastes_for
from fantan_protocol.cards import DECK
from fantan_protocol.messages.view import View
from fantan_protocol.rules import CARD_GAMES, rules_of

# A move is played out no further once it is this many standard errors behind the best.
BEATEN = 2.0


@dataclass(frozen=True)
class Effort:
    """A fixed amount of work: at most `rounds`, in each of which the moves share `play_outs`."""

    rounds: int = 4
    play_outs: int = 3072
    proposals: int = 1536
    guesses: int = 256
    settling_steps: int = 8
    steps: int = 2
    # How many of each player's latest choices are read. Passes are never forgotten.
    memory: int = len(DECK)
    # Go on to the last round though the best move is clear, and drop none: for a coach.
    thorough: bool = False


FULL = Effort()
QUICK = Effort(rounds=1, play_outs=1024, proposals=512, guesses=128, settling_steps=3)
FORGETFUL = replace(QUICK, memory=2)


class MoveValue(NamedTuple):
    """`value` is the hand's expected result: the change in chips since before the ante, or minus
    the points. `loss` is how far that is below the best move's. Each error is one standard error.
    """

    move: str
    value: float
    error: float
    loss: float
    loss_error: float


@dataclass(frozen=True)
class Analysis:
    """`values` is best first. `holders` has, for each unseen card, the chance by seat that it holds
    the card or has discarded it.
    """

    values: list[MoveValue]
    holders: dict[str, list[float]]

    @property
    def best(self) -> str:
        return self.values[0].move


def analyse(
    view: View,
    effort: Effort = FULL,
    moves: Sequence[str] = (),
    *,
    stalls: bool = True,
    deadline: float = float("inf"),
) -> Analysis:
    """Judge `moves`, or else every legal move, for the seat whose view and turn it is.

    The figures depend on the arguments alone, unless `time.monotonic()` passes `deadline`, after
    which no round is begun but the first. With `stalls` off, the seat is not expected to stall
    later in the hand. Raises `ValueError` for a view with no such turn, or an impossible one.
    """
    evidence = read_evidence(view)
    if view.seat is None or view.seat != view.turn:
        raise ValueError("only the seat whose turn it is has moves to judge")
    legal = legal_moves(view)
    if not set(moves) <= set(legal):
        raise ValueError(f"the legal moves are {', '.join(legal)}")
    moves = moves or legal
    rng = np.random.default_rng(zlib.crc32(repr((view.hand, view.history)).encode()))
    tastes = tastes_for(rules_of(view))
    evidence = replace(evidence, choices=_latest(evidence.choices, effort.memory))
    belief = Belief(evidence, tastes, effort.proposals, effort.guesses, rng)
    cards, tally, drawn = np.array([card_of(move) for move in moves]), _Tally(len(moves)), []
    running = np.arange(len(moves))
    for _ in range(effort.rounds):
        belief.settle(effort.settling_steps)
        batches = max(effort.play_outs // (effort.guesses * max(len(running), 2)), 1)
        guesses, styles = belief.draw(batches, effort.steps)
        styles[view.seat] = STALLING_SELF if stalls else COURTEOUS_SELF
        deals = guesses.shape[1]
        hands = positions(evidence, guesses).select(np.tile(np.arange(deals), len(running)))
        hands.move(cards[running].repeat(deals))
        results = play_out(hands, Players(tastes, styles, rng))[view.seat]
        tally.add(running, results.reshape(len(running), batches, effort.guesses))
        drawn.append(guesses)
        if not effort.thorough:
            losses, errors = tally.losses(running)
            running = running[losses <= BEATEN * errors]
            if len(running) == 1 or not errors.any():
                break
        if time.monotonic() > deadline:
            break
    return Analysis(tally.values(moves), _holders(evidence, np.concatenate(drawn, axis=1)))


def legal_moves(view: View) -> list[str]:
    """Those of the prompt that this view's seat gets on its turn."""
    game = CARD_GAMES[view.game]
    assert view.seat is not None
    return game.position(rules_of(view), view, game.unseen_cards(view)).prompt(view.seat).moves


def _latest(choices: list[Choice], most: int) -> list[Choice]:
    seats = {choice.seat for choice in choices}
    return [c for seat in sorted(seats) for c in [c for c in choices if c.seat == seat][-most:]]


class _Tally:
    """Results by round, move and line of guesses. A line's guesses are alike, so it counts once."""

    def __init__(self, moves: int) -> None:
        self._rounds = np.zeros(moves, int)
        self._sums: list[Array] = []
        self._batches: list[int] = []

    def add(self, moves: Array, results: Array) -> None:
        sums = np.zeros((len(self._rounds), results.shape[2]))
        sums[moves] = results.sum(axis=1)
        self._rounds[moves] += 1
        self._sums.append(sums)
        self._batches.append(results.shape[1])

    def losses(self, moves: Array) -> tuple[Array, Array]:
        """Each against the best move, over the rounds that both played."""
        means, rounds = self._means(), self._rounds[moves] - 1
        return _with_errors(means[rounds, self._best(means)] - means[rounds, moves])

    def values(self, names: Sequence[str]) -> list[MoveValue]:
        means, moves = self._means(), np.arange(len(names))
        losses, loss_errors = self.losses(moves)
        losses, best = np.maximum(losses, 0), self._best(means)
        _, errors = _with_errors(means[self._rounds - 1, moves])
        figures = np.column_stack([means[-1, best].mean() - losses, errors, losses, loss_errors])
        order = sorted(range(len(names)), key=lambda move: (move != best, losses[move]))
        return [MoveValue(names[move], *figures[move].tolist()) for move in order]

    def _means(self) -> Array:
        """Up to the end of each round."""
        means: Array = np.cumsum(self._sums, axis=0) / np.cumsum(self._batches)[:, None, None]
        return means

    def _best(self, means: Array) -> int:
        running = self._rounds == len(means)
        return int(np.where(running, means[-1].mean(axis=1), -np.inf).argmax())


def _with_errors(samples: Array) -> tuple[Array, Array]:
    return samples.mean(axis=1), samples.std(axis=1, ddof=1) / np.sqrt(samples.shape[1])


def _holders(evidence: Evidence, guesses: Array) -> dict[str, list[float]]:
    chances = np.zeros((len(DECK), len(evidence.view.counts)))
    for pile, cards in zip(evidence.piles, guesses, strict=True):
        chances[:, pile.seat] += flags(cards).mean(axis=0)
    return {DECK[card]: chances[card].tolist() for card in evidence.unseen}
