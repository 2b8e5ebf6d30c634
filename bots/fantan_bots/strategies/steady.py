"""`steady`: open the way to your own cards, and keep it shut to everyone else's.

In sevens this is the fixed yardstick for other strategies, so its choices there may never change.
"""

from functools import lru_cache, partial

from fantan_bots.arms import Arm, arms, beyond_first, in_suit, shape_of
from fantan_bots.strategies.betting import cautious_bets
from fantan_bots.strategies.passes import free_passes_left
from fantan_bots.strategies.strategy import Answer
from fantan_protocol.cards import BIT, DECK, INDEX, JOKER, PASS, SUIT_BITS, mask_of
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View
from fantan_rules.layout import Shape
from fantan_rules.moves import MOVES, CardMove, Discard, Force, Give, face_down
from fantan_rules.point_hands import face_value

# Where passes are counted, it spends a free one rather than play a card that scores this or less.
WORTH_A_PASS = -1
# What a point against somebody else is worth, beside one of its own.
RIVALS_SHARE = 0.25


class Steady:
    """It overlooks any card that lies more than `sight` places beyond the one that it plays.

    `attention` is a share. To give a card or to start a run, it looks through only that share of
    its cards. It thinks of holding a card back only in that share of the hand, at its end.
    """

    def __init__(self, sight: int = SUIT_BITS, attention: float = 1) -> None:
        self._attention = attention
        self._play_score = partial(play_score, sight)

    def choose(self, prompt: Prompt, view: View) -> Answer:
        if prompt.betting:
            return cautious_bets(prompt.betting, view)
        return self.minding_the_joker(self._from_own_cards(prompt, view), prompt, view)

    def minding_the_joker(self, move: str, prompt: Prompt, view: View) -> str:
        """Hand the joker on at the first chance, and pass rather than be left with it alone.

        Keeping it to save a pass later does no better. Without the joker, `move` stands.
        """
        if JOKER not in prompt.hand or not (shape := shape_of(view)):
            return move
        forces = [force for text in prompt.moves if isinstance(force := MOVES.get(text), Force)]
        if forces:
            foundation, laid, held = (
                prompt.layout[0][0],
                *map(mask_of, (prompt.layout, prompt.hand)),
            )

            def score(force: Force) -> int:
                suit, rank = divmod(INDEX[force.card], SUIT_BITS)
                own = in_suit(held | BIT[force.card], suit)
                return self._play_score(shape, foundation, in_suit(laid, suit), own, rank)

            return str(max(forces, key=score))
        return PASS if len(prompt.hand) == 2 and free_passes_left(view, view.seat) else move

    def _from_own_cards(self, prompt: Prompt, view: View) -> str:
        moves = [
            move
            for text in prompt.moves
            if isinstance(move := MOVES.get(text), CardMove) and type(move) is not Force
        ]
        if not moves:
            return PASS if PASS in prompt.moves else prompt.moves[0]
        may_hold_back = self._may_hold_back(prompt, view)
        if len(moves) == 1 and not may_hold_back:
            return prompt.moves[0]
        held, shape = mask_of(prompt.hand), shape_of(view)
        if shape is None or isinstance(moves[0], Give):
            moves = moves[: max(round(self._attention * len(moves)), 1)]
        if shape is None:
            return str(max(moves, key=lambda move: lead_score(held, INDEX[move.card])))
        if prompt.layout:
            foundation = prompt.layout[0][0]
        else:
            foundation = min((m.card[0] for m in moves), key=lambda r: distance(shape, r, held))
            moves = [move for move in moves if move.card[0] == foundation]
        laid = mask_of(prompt.layout)
        lost = waiting_on(shape, foundation, face_down(view, prompt.seat))
        if isinstance(moves[0], Discard):
            return str(
                min(moves, key=lambda m: discard_cost(shape, foundation, m.card, held, lost))
            )
        # A card that lies behind one of its own discards can never be played.
        held &= ~lost
        judge = give_score if isinstance(moves[0], Give) else self._play_score
        scores = []
        for move in moves:
            suit, rank = divmod(INDEX[move.card], SUIT_BITS)
            scores.append(judge(shape, foundation, in_suit(laid, suit), in_suit(held, suit), rank))
        best = max(scores)
        if may_hold_back and best <= WORTH_A_PASS:
            return PASS
        return str(moves[scores.index(best)])

    def _may_hold_back(self, prompt: Prompt, view: View) -> bool:
        return (
            prompt.pass_cost == 0
            and len(prompt.hand) > 1
            and len(DECK) - len(prompt.layout) <= self._attention * len(DECK)
            and bool(free_passes_left(view, view.seat))
        )


@lru_cache(maxsize=1 << 15)
def play_score(sight: int, shape: Shape, foundation: str, laid: int, held: int, rank: int) -> int:
    """The sum of a term for each arm that the card opens. `laid` and `held` are of its suit."""
    return sum(
        opening_term(beyond_first(shape, arm)[:sight], held)
        for arm in arms(shape, foundation, laid)
        if arm and arm[0] == rank
    )


def opening_term(beyond: Arm, held: int) -> int:
    own = [step for step, rank in enumerate(beyond, start=1) if held >> rank & 1]
    if not own:
        return -len(beyond)
    steps, gaps = own[-1], own[-1] - len(own)
    return 3 * gaps + (steps if gaps else 0) - (len(beyond) - steps)


def give_score(shape: Shape, foundation: str, laid: int, held: int, rank: int) -> int:
    """Highest for the card that waits on the most cards of other players, then the farthest."""
    arm = next(arm for arm in arms(shape, foundation, laid) if rank in arm)
    before = arm[: arm.index(rank)]
    return SUIT_BITS * sum(not held >> other & 1 for other in before) + len(before)


def discard_cost(shape: Shape, foundation: str, card: str, held: int, lost: int) -> float:
    """The points that a discard shuts out of its own hand, less a share of the others' points."""
    shut_out = waiting_on(shape, foundation, [card]) & ~lost
    return face_value(shut_out & held) - RIVALS_SHARE * face_value(shut_out & ~held)


def waiting_on(shape: Shape, foundation: str, cards: list[str]) -> int:
    """These cards, and all that wait on them."""
    return mask_of(
        rank + card[1]
        for card in cards
        for way in shape.ways(foundation, 0)
        if card[0] in way
        for rank in way[way.index(card[0]) :]
    )


def distance(shape: Shape, foundation: str, held: int) -> int:
    """How far a hand's cards would lie from this foundation, in all."""
    both = arms(shape, foundation, 0)
    return sum(
        min(arm.index(card % SUIT_BITS) for arm in both if card % SUIT_BITS in arm)
        for card in range(len(DECK))
        if held >> card & 1
    )


def lead_score(held: int, card: int) -> int:
    """For play-or-pay: highest if the run ends on an own card, which earns the next lead too."""
    suit, rank = divmod(card, SUIT_BITS)
    own = in_suit(held, suit)
    return SUIT_BITS * (own >> (rank - 1) % SUIT_BITS & 1) + own.bit_count()
