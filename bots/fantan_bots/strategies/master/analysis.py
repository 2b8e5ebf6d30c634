"""What each move is worth. Every move is played out on the same guesses at the hidden cards."""

import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import (
    Array,
    Evidence,
    Hands,
    card_of,
    positions,
    read_evidence,
)
from fantan_bots.simulation.evidence import STOCK, Choice
from fantan_bots.simulation.masks import CARDS, flags
from fantan_bots.strategies.master.belief import Belief, Sample
from fantan_bots.strategies.master.endgame import among_networks, is_endgame, play_endgames
from fantan_bots.strategies.master.estimates import Estimates, MoveValue, Opinion
from fantan_bots.strategies.master.foresight import Foresight
from fantan_bots.strategies.master.policies import policies_for
from fantan_bots.strategies.master.styles import SELF, Players
from fantan_bots.strategies.passes import without_stalling
from fantan_protocol.cards import DECK, DECK_WITH_JOKER
from fantan_protocol.messages.view import View
from fantan_rules import CARD_GAMES, rules_of


@dataclass(frozen=True)
class Effort:
    """A fixed amount of work: at most `rounds`, in each of which the moves share `play_outs`.

    It makes `proposals` guesses at the hidden cards and keeps `lines` of them. Between play-outs,
    each guess is varied by `steps` swaps of cards.
    """

    rounds: int = 3
    play_outs: int = 2048
    proposals: int = 2048
    lines: int = 512
    steps: int = 4
    # The cards that may be laid in the forks of one round: see `foresight`.
    foresight: int = 300_000
    # The past choices that the network may read, and the hands that it may play: see `endgame`.
    readings: int = 3000
    endgames: int = 600
    # How many of each player's latest choices are read. Passes are never forgotten.
    memory: int = len(DECK)


FULL = Effort()
QUICK = Effort(
    rounds=1, play_outs=1024, proposals=1024, lines=256, steps=3, foresight=0, endgames=0
)
FORGETFUL = replace(QUICK, memory=2)

# With more cards than this, the seat's later choices are too many to learn from one round.
_MOST_CARDS_TO_FORESEE = 8
# An endgame cannot be cut short, so none is begun with less time than this.
_SECONDS_FOR_ENDGAME = 0.04


@dataclass(frozen=True)
class Analysis:
    """`values` has the best move first.

    `holders` has, for each unseen card, each seat's chance of holding it or having discarded it.
    Any chance that is left over is the stock's.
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

    The figures depend on the arguments alone, unless `time.monotonic()` nears `deadline`: after
    it no round is begun but the first. Without `stalls` nobody is expected to stall after
    this move. Raises `ValueError` for a view with no such turn, or an impossible one.
    """
    if view.game not in CARD_GAMES or view.seat is None or view.seat != view.turn:
        raise ValueError("only the seat whose turn it is in a card game has moves to judge")
    game = CARD_GAMES[view.game]
    prompt = game.position(rules_of(view), view, game.unseen_cards(view)).prompt(view.seat)
    if not set(moves) <= set(prompt.moves):
        raise ValueError(f"the legal moves are {', '.join(prompt.moves)}")
    view = view if stalls else without_stalling(view)
    opinion = Opinion.of(prompt, view)
    found = search(view, list(moves or prompt.moves), opinion, effort, deadline)
    return Analysis(found.values, _holders(found.evidence, np.concatenate(found.guesses, axis=1)))


class Found(NamedTuple):
    values: list[MoveValue]
    evidence: Evidence
    guesses: list[Array]


def search(
    view: View, moves: list[str], opinion: Opinion, effort: Effort, deadline: float
) -> Found:
    going = _Search(view, moves, opinion, effort)
    has_time, sample = time.monotonic() + _SECONDS_FOR_ENDGAME < deadline, going.draw()
    if has_time and (finer := going.for_endgame(sample)):
        going.try_moves(finer, partial(play_endgames, view))
    else:
        going.play_rounds(sample, deadline)
    return Found(going.estimates.values(), going.evidence, going.guesses)


# Returns the results, given the hands, each one's first move, and the players.
_PlayOut = Callable[[Hands, Array, Players], Array]


class _Search:
    def __init__(self, view: View, moves: list[str], opinion: Opinion, effort: Effort) -> None:
        assert view.turn is not None
        self._view, self._seat, self._effort = view, view.turn, effort
        self._rng = np.random.default_rng(zlib.crc32(repr((view.hand, view.history)).encode()))
        evidence, self._policies = read_evidence(view), policies_for(view)
        self.evidence = replace(evidence, choices=_latest(evidence.choices, effort.memory))
        self._belief = Belief(
            self.evidence, self._policies, effort.proposals, effort.lines, self._rng
        )
        self._cards, self.estimates = np.array([*map(card_of, moves)]), Estimates(moves, opinion)
        self.guesses: list[Array] = []
        forks = effort.foresight // sum(view.counts) * (len(view.hand) <= _MOST_CARDS_TO_FORESEE)
        self._foresight = Foresight(self._seat, forks, opinion.spread)

    def draw(self) -> Sample:
        effort, tried = self._effort, len(self.estimates.running)
        # The forks take the place of a second batch of guesses.
        play_outs = 0 if self._foresight.most_forks else effort.play_outs
        return self._belief.draw(max(play_outs // (effort.lines * max(tried, 2)), 1), effort.steps)

    def for_endgame(self, sample: Sample) -> Sample | None:
        size = self._effort.endgames // len(self._cards)
        if not (size and is_endgame(self._view)):
            return None
        return among_networks(self.evidence, self._belief, sample, self._effort.readings, size)

    def play_rounds(self, first: Sample, deadline: float) -> None:
        self._play_round(first)
        for _ in range(self._effort.rounds - 1):
            if len(self.estimates.running) == 1 or time.monotonic() > deadline:
                break
            self._belief.resample_styles()
            self._play_round(self.draw())

    def try_moves(self, sample: Sample, play_out: _PlayOut) -> None:
        """Play each move that is still in the running, on every guess."""
        guesses, styles, families = sample
        styles[self._seat] = SELF
        tried, deals = self._cards[self.estimates.running], len(families)
        hands = positions(self.evidence, guesses, self._rng)
        hands = hands.select(np.tile(np.arange(deals), len(tried)))
        players = Players(self._policies, styles, self._rng)
        results = play_out(hands, tried.repeat(deals), players)
        self.estimates.add(self._seat, results.reshape(-1, len(tried), deals), families)
        self.estimates.drop_the_beaten()
        self.guesses.append(guesses)

    def _play_round(self, sample: Sample) -> None:
        def play_out(hands: Hands, first: Array, players: Players) -> Array:
            hands.move(first)
            return self._foresight.play_out(hands, players, sample.families)

        self.try_moves(sample, play_out)


def _latest(choices: list[Choice], most: int) -> list[Choice]:
    seats = {choice.seat for choice in choices}
    by_seat = ([c for c in reversed(choices) if c.seat == seat] for seat in sorted(seats))
    return [choice for latest in by_seat for choice in latest[:most]]


def _holders(evidence: Evidence, guesses: Array) -> dict[str, list[float]]:
    chances = np.zeros((len(CARDS), len(evidence.view.counts)))
    for pile, cards in zip(evidence.piles, guesses, strict=True):
        if pile.seat != STOCK:
            chances[:, pile.seat] += flags(cards).mean(axis=0)
    return {DECK_WITH_JOKER[card]: chances[card].tolist() for card in evidence.unseen}
