"""`master`: guesses the hidden cards from the others' play, and plays every move out on them.

analysis  the search, and what it finds: for `master` itself, and for a coach
belief    the guesses
styles    the kinds of player that it reckons with, who play the hands out
tastes    their look-up tables, two of which are learned: see bots/training/master
"""

from fantan_bots.strategies.betting import bets_to_win
from fantan_bots.strategies.master.analysis import (
    FULL,
    QUICK,
    Analysis,
    Effort,
    MoveValue,
    analyse,
)
from fantan_bots.strategies.passes import paid_passes_left, would_stall
from fantan_bots.strategies.steady import Steady
from fantan_protocol.cards import PASS
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.view import View

__all__ = ["FULL", "QUICK", "Analysis", "Effort", "Master", "MoveValue", "analyse"]

# With more cards than this, the pool is too far off for a paid pass to be worth weighing.
MOST_CARDS_TO_PAY = 4


class Master:
    """With `stalls` off it plays as if the table had stalling off. `deadline` is as `analyse`'s."""

    def __init__(
        self, effort: Effort = FULL, stalls: bool = True, deadline: float = float("inf")
    ) -> None:
        self._effort, self._stalls, self._deadline = effort, stalls, deadline

    def choose(self, prompt: Prompt, view: View) -> str | list[Bet]:
        if prompt.betting:
            return bets_to_win(prompt.betting, view)
        moves = prompt.moves
        if len(moves) > 1 and prompt.pass_cost and not self._may_pay(prompt, view):
            moves = [move for move in moves if move != PASS]
        if len(moves) == 1:
            return moves[0]
        try:
            return analyse(
                view, self._effort, moves, stalls=self._stalls, deadline=self._deadline
            ).best
        except ValueError:
            # A later server may have games and options under which the hand makes no sense to us.
            return Steady().choose(prompt, view)

    def _may_pay(self, prompt: Prompt, view: View) -> bool:
        return (
            len(prompt.hand) <= MOST_CARDS_TO_PAY
            and paid_passes_left(prompt, view) > 0
            and (self._stalls or not would_stall(view))
        )
