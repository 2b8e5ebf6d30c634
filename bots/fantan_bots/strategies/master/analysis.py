"""What each move is worth. Every move is played out on the same guesses at the hidden cards."""

import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fantan_bots.simulation import (
    Array,
    Evidence,
    card_of,
    positions,
    read_evidence,
)
from fantan_bots.simulation.evidence import STOCK, Choice
from fantan_bots.simulation.masks import CARDS, flags
from fantan_bots.strategies.master.belief import Belief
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
    seat = view.turn
    assert seat is not None
    rng = np.random.default_rng(zlib.crc32(repr((view.hand, view.history)).encode()))
    evidence, policies = read_evidence(view), policies_for(view)
    evidence = replace(evidence, choices=_latest(evidence.choices, effort.memory))
    belief = Belief(evidence, policies, effort.proposals, effort.lines, rng)
    cards, estimates = np.array(list(map(card_of, moves))), Estimates(moves, opinion)
    drawn: list[Array] = []
    forks = effort.foresight // sum(view.counts) * (len(view.hand) <= _MOST_CARDS_TO_FORESEE)
    foresight = Foresight(seat, forks, opinion.spread)
    # The forks take the place of a second batch of guesses.
    play_outs = 0 if forks else effort.play_outs
    has_time = time.monotonic() + _SECONDS_FOR_ENDGAME < deadline
    endgames = effort.endgames // len(moves) if has_time and is_endgame(view) else 0
    for _ in range(effort.rounds):
        if drawn:
            belief.resample_styles()
        tried = cards[estimates.running]
        batches = max(play_outs // (effort.lines * max(len(tried), 2)), 1)
        sample, endgame = belief.draw(batches, effort.steps), None
        if endgames and not drawn:
            endgame = among_networks(evidence, belief, sample, effort.readings, endgames)
        guesses, styles, families = endgame or sample
        styles[seat], deals = SELF, len(families)
        hands = positions(evidence, guesses, rng).select(np.tile(np.arange(deals), len(tried)))
        first, players = tried.repeat(deals), Players(policies, styles, rng)
        if endgame:
            results = play_endgames(view, hands, first, players)
        else:
            hands.move(first)
            results = foresight.play_out(hands, players, families)
        estimates.add(seat, results.reshape(-1, len(tried), deals), families)
        drawn.append(guesses)
        estimates.drop_the_beaten()
        if endgame or len(estimates.running) == 1 or time.monotonic() > deadline:
            break
    return Found(estimates.values(), evidence, drawn)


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
