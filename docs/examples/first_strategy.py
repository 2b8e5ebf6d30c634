"""A first strategy. Try it: fantan-bot arena first_strategy.py:FarCards random random random"""

from fantan_protocol.cards import RANKS


class FarCards:
    """Plays towards its own far cards, and holds back what would help only the others."""

    def choose(self, prompt, view):
        cards = [move for move in prompt.moves if move in prompt.hand]
        if not cards:
            return prompt.moves[0]
        return max(cards, key=lambda card: reach(card, prompt.hand))


def reach(card, hand):
    """The steps from a card to the farthest card of the hand that lies beyond it."""
    place = RANKS.index(card[0]) - RANKS.index("7")
    places = [RANKS.index(other[0]) - RANKS.index("7") for other in hand if other[1] == card[1]]
    return max(abs(other) - abs(place) for other in places if other * place >= 0)
