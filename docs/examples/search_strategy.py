"""A search bot for every card game. Try: fantan-bot compare random search_strategy.py:Search"""

from fantan_bots.position import Position
from fantan_bots.strategies import load_strategy

steady = load_strategy("steady")()


class Search:
    """Tries each move on guesses at the hidden cards, and lets `steady` play the hands out."""

    guesses = 30

    def choose(self, prompt, view):
        moves = [move for move in prompt.moves if move != "pass"] or prompt.moves
        if len(moves) == 1:
            return moves[0]
        totals = dict.fromkeys(moves, 0)
        for guess in Position.sample(view, self.guesses):
            for move in moves:
                position = guess.copy()
                position.play(move)
                totals[move] += position.play_out(steady)[view.seat]
        return max(moves, key=totals.get)
