"""`expert`: a small network, trained by playing out every choice. See bots/training.

position     reads a seat's view
features     turns that into the network's inputs
network      scores the actions
observed     the same inputs for many simulated hands at once, and `actions` their choices
play_or_pay  the one card game without rows, which is sampled and played out instead
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from fantan_bots.arms import shape_of
from fantan_bots.strategies.betting import bets_to_win
from fantan_bots.strategies.expert import play_or_pay
from fantan_bots.strategies.expert.features import Positions, encode
from fantan_bots.strategies.expert.network import evaluate, trained_weights
from fantan_bots.strategies.expert.position import move_for, nearest_known, position_of, spread_for
from fantan_bots.strategies.leads import lead_keys
from fantan_bots.strategies.passes import without_stalling
from fantan_bots.strategies.steady import Steady
from fantan_bots.strategies.strategy import Answer, Chosen, Turn
from fantan_protocol.cards import JOKER
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_rules import CARD_GAMES, rules_of
from fantan_rules.layout import Shape

# With less time than this, the first card of a hand or of a run is left to `steady`.
_SECONDS_TO_LEAD = 0.03


class Expert:
    """If `stalls` is false, it never pays to pass.

    If `watches` is false, it knows neither the others' moves nor how many cards they hold.
    """

    def __init__(self, stalls: bool = True, watches: bool = True) -> None:
        self._weights = trained_weights()
        self._stalls, self._watches = stalls, watches

    def choose(self, prompt: Prompt, view: View) -> Answer:
        if prompt.betting:
            return bets_to_win(prompt.betting, view)
        if len(prompt.moves) == 1:
            return prompt.moves[0]
        move = self._at_cards(prompt, self._as_seen(view)) if view.game in CARD_GAMES else None
        return _checked(move, prompt, view)

    def prepare(self, view: View) -> None:
        if view.game in CARD_GAMES and not shape_of(view):
            lead_keys()

    def choose_within(self, turns: Sequence[Turn], seconds_each: float) -> list[Chosen]:
        """Positions of one game and size of table are read as a batch, which saves 80%."""
        answers: dict[int, Chosen] = {}
        batches: dict[object, list[tuple[int, View, Shape, Positions]]] = defaultdict(list)
        for number, (prompt, view) in enumerate(turns):
            if len(prompt.moves) > 1 and (shape := _known_rows(prompt, view)):
                view = self._as_seen(view)
                one = position_of(prompt, view, shape, prompt.layout[0][0])
                batches[one.game, one.ace_high, one.counts.size].append((number, view, shape, one))
            elif seconds_each < _SECONDS_TO_LEAD:
                answers[number] = self._without_leading(prompt, view)
            else:
                answers[number] = Chosen(self.choose(prompt, view))
        for batch in batches.values():
            inputs = encode(Positions.joining([one for *_, one in batch]))
            actions = evaluate(self._weights, inputs).scores.argmax(axis=1).tolist()
            for (number, view, shape, _), action in zip(batch, actions, strict=True):
                prompt = turns[number][0]
                move = move_for(action, prompt, view, shape, prompt.layout[0][0])
                answers[number] = Chosen(_checked(move, prompt, view))
        return [answers[number] for number in range(len(turns))]

    def opinion(self, prompt: Prompt, view: View) -> dict[str, float]:
        """The worth of each move that it weighs, in chips or points. Only differences matter."""
        if JOKER in prompt.hand or not (shape := _known_rows(prompt, view)):
            return {}
        view, foundation = self._as_seen(view), prompt.layout[0][0]
        position = position_of(prompt, view, shape, foundation)
        scores = evaluate(self._weights, encode(position)).scores[0]
        scores *= spread_for(rules_of(view), position.counts.size)
        return {
            move_for(action, prompt, view, shape, foundation): float(scores[action])
            for action in np.flatnonzero(np.isfinite(scores)).tolist()
        }

    def _without_leading(self, prompt: Prompt, view: View) -> Chosen:
        if view.turn_kind == "lead":
            return Chosen(Steady().choose(prompt, view), "steady")
        # In play-or-pay its whole edge is in the leads, so no other choice is stronger either.
        has_no_rows = view.game in CARD_GAMES and not shape_of(view)
        return Chosen(self.choose(prompt, view), "steady" if has_no_rows else None)

    def _as_seen(self, view: View) -> View:
        view = view if self._stalls else without_stalling(view)
        if self._watches:
            return view
        counts = [len(view.hand) * bool(count) for count in view.counts]
        passes = [own * (seat == view.seat) for seat, own in enumerate(view.passes)]
        return replace(view, history=[], counts=counts, passes=passes)

    def _at_cards(self, prompt: Prompt, view: View) -> str | None:
        if not (shape := shape_of(view)):
            return play_or_pay.choose(prompt, view) if self._watches else None
        if not nearest_known(rules_of(view)):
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


def _known_rows(prompt: Prompt, view: View) -> Shape | None:
    """The rows' shape, if the foundation is settled and the network can read the game."""
    shape = shape_of(view) if prompt.layout else None
    return shape if shape and nearest_known(rules_of(view)) else None


def _checked(move: str | None, prompt: Prompt, view: View) -> Answer:
    """The network has never met the joker, nor the games and options of a later server."""
    if move is None or move not in prompt.moves:
        return Steady().choose(prompt, view)
    return Steady().minding_the_joker(move, prompt, view)
