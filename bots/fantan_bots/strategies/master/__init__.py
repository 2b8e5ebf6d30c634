"""`master`: guesses the hidden cards from the others' play, and plays every move out on them.

analysis         the search and what it finds, for `master` itself and for the coach
estimates        weighs the play-outs against the opinion of `expert`, and says when to stop
belief           the guesses at the hidden cards
choices          how likely a guess makes the moves that the others chose
foresight        play-outs in which it learns its own later moves
styles           the kinds of player that it expects, who play the hands out
policies         their look-up tables, most of which are learned: see bots/training/master
features         what the learned tables depend on
endgame          a late search of another kind, among players who play as `expert` does
network_reading  how likely a guess makes the moves of such players
"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress

from fantan_bots.simulation.sampler import NoSuchDeal
from fantan_bots.strategies.betting import bets_to_win
from fantan_bots.strategies.expert import Expert
from fantan_bots.strategies.master.analysis import (
    FORGETFUL,
    FULL,
    QUICK,
    Analysis,
    Effort,
    analyse,
    search,
)
from fantan_bots.strategies.master.estimates import MoveValue, Opinion
from fantan_bots.strategies.master.policies import policies_for
from fantan_bots.strategies.passes import (
    MOST_CARDS_TO_PAY,
    paid_passes_left,
    without_stalling,
    would_stall,
)
from fantan_bots.strategies.steady import Steady
from fantan_bots.strategies.strategy import Answer, Chosen, Turn
from fantan_protocol.cards import PASS
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_rules import CARD_GAMES
from fantan_rules.moves import MOVES

__all__ = ["FORGETFUL", "FULL", "QUICK", "Analysis", "Effort", "Master", "MoveValue", "analyse"]

# With less time than the first of these it plays as level 7. With less than the second, it plays as
# level 8.
_SECONDS_TO_SEARCH, _SECONDS_FOR_FULL = 0.01, 0.03
# At a live table no round of search is begun after this long, however slow the machine.
_MOST_SECONDS = 0.2
_WITHOUT_SEARCH, _WITH_LESS_SEARCH = "level-7", "level-8"


class Master:
    """If `stalls` is false, it plays as if stalling were off."""

    def __init__(self, effort: Effort = FULL, stalls: bool = True) -> None:
        self._effort, self._stalls = effort, stalls

    def choose(self, prompt: Prompt, view: View) -> Answer:
        return self._choose(prompt, view, self._effort, math.inf)

    def prepare(self, view: View) -> None:
        Expert().prepare(view)
        if view.game in CARD_GAMES:
            policies_for(view if self._stalls else without_stalling(view))

    def choose_within(self, turns: Sequence[Turn], seconds_each: float) -> list[Chosen]:
        if seconds_each < _SECONDS_TO_SEARCH:
            chosen = Expert(stalls=False).choose_within(turns, seconds_each)
            return [Chosen(answer, hurried_as or _WITHOUT_SEARCH) for answer, hurried_as in chosen]
        return [self._search_within(*turn, seconds_each) for turn in turns]

    def _search_within(self, prompt: Prompt, view: View, seconds_each: float) -> Chosen:
        """Fewer rounds cost almost no strength, so a search that is cut short keeps its level."""
        # Half the time is kept in reserve, since a round that has begun must be finished.
        deadline = time.monotonic() + min(seconds_each / 2, _MOST_SECONDS)
        if seconds_each < _SECONDS_FOR_FULL:
            return Chosen(self._choose(prompt, view, FORGETFUL, deadline), _WITH_LESS_SEARCH)
        return Chosen(self._choose(prompt, view, self._effort, deadline))

    def _choose(self, prompt: Prompt, view: View, effort: Effort, deadline: float) -> Answer:
        if prompt.betting:
            return bets_to_win(prompt.betting, view)
        moves = prompt.moves
        if len(moves) > 1 and prompt.pass_cost and not self._may_pay(prompt, view):
            moves = [move for move in moves if move != PASS]
        if len(moves) == 1:
            return moves[0]
        if view.game in CARD_GAMES and all(move in MOVES for move in moves):
            with suppress(NoSuchDeal):
                return self._best(prompt, view, moves, effort, deadline)
        # A later server may have games and options under which the hand makes no sense to us.
        return Steady().choose(prompt, view)

    def _best(
        self, prompt: Prompt, view: View, moves: list[str], effort: Effort, deadline: float
    ) -> str:
        view = view if self._stalls else without_stalling(view)
        opinion = Opinion.of(prompt, view)
        if len(moves := opinion.plausible(moves)) == 1:
            return moves[0]
        return search(view, moves, opinion, effort, deadline).values[0].move

    def _may_pay(self, prompt: Prompt, view: View) -> bool:
        return (
            len(prompt.hand) <= MOST_CARDS_TO_PAY
            and paid_passes_left(view, prompt.seat, prompt.pass_cost) > 0
            and (self._stalls or not would_stall(view))
        )
