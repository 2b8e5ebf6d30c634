"""`expert`: a small network, trained by playing out every choice. See bots/training.

position     reads a seat's view
features     turns that into the network's inputs
network      scores the actions
play_or_pay  the one card game without rows, which is sampled and played out instead
"""

from functools import cache

from fantan_bots.strategies.arms import shape_of
from fantan_bots.strategies.betting import bets_to_win
from fantan_bots.strategies.expert import play_or_pay
from fantan_bots.strategies.expert.features import encode
from fantan_bots.strategies.expert.network import Weights, evaluate, load_weights
from fantan_bots.strategies.expert.position import move_for, nearest_known, position_of
from fantan_bots.strategies.steady import Steady
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.view import View
from fantan_protocol.rules import CARD_GAMES
from fantan_protocol.rules.layout import Shape


class Expert:
    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = weights or _trained_weights()

    def choose(self, prompt: Prompt, view: View) -> str | list[Bet]:
        if prompt.betting:
            return bets_to_win(prompt.betting, view)
        if len(prompt.moves) == 1:
            return prompt.moves[0]
        move = self._at_cards(prompt, view) if view.game in CARD_GAMES else None
        # A later server may have games and options that the network has never met.
        return move if move in prompt.moves else Steady().choose(prompt, view)

    def _at_cards(self, prompt: Prompt, view: View) -> str | None:
        if not (shape := shape_of(view)):
            return play_or_pay.choose(prompt, view)
        if not nearest_known(view.game):
            return None
        if prompt.layout:
            foundations = {prompt.layout[0][0]}
        else:
            foundations = {move[0] for move in prompt.moves if move in prompt.hand}
        return max(self._best(prompt, view, shape, rank) for rank in foundations)[1]

    def _best(self, prompt: Prompt, view: View, shape: Shape, foundation: str) -> tuple[float, str]:
        """The best move if the rows start from this rank, and what it is expected to bring."""
        inputs = encode(position_of(prompt, view, shape, foundation))
        evaluation = evaluate(self._weights, inputs)
        action = int(evaluation.scores[0].argmax())
        return float(evaluation.values[0]), move_for(action, prompt, view, shape, foundation)


@cache
def _trained_weights() -> Weights:
    return load_weights()
