"""Players of Sevens that `master` has never met. They are for measuring it, and for nothing else.

They were written before it was trained on the field in bots/training/master/field.py, and share no
code with that field. Never train or tune on them. Some look at what no model of `master` does: a
whole suit, the others' counts, or the last card.
"""

import random

RANKS = "A23456789TJQK"
SEVEN = RANKS.index("7")


def distance(card):
    return abs(RANKS.index(card[0]) - SEVEN)


def behind(card):
    """The cards that cannot be played before this one."""
    at = RANKS.index(card[0])
    ranks = RANKS[:at] * (at <= SEVEN) + RANKS[at + 1 :] * (at >= SEVEN)
    return [rank + card[1] for rank in ranks]


def split(card, hand):
    cards = behind(card)
    return [each for each in cards if each in hand], [each for each in cards if each not in hand]


class Scorer:
    lapses = 0

    def choose(self, prompt, view):
        cards = [move for move in prompt.moves if move != "pass"]
        if not cards:
            return "pass"
        if random.random() < self.lapses:
            return random.choice(cards)
        return max(cards, key=lambda card: self.score(card, prompt.hand, view))


class Ledger(Scorer):
    """Credits each own card that it frees, the far ones most, and debits each of the others'."""

    def score(self, card, hand, view):
        own, others = split(card, hand)
        return sum(2 + distance(each) for each in own) - 1.5 * len(others)


class Planner(Scorer):
    """Works towards its most awkward card. If it has none, it gives away as little as it can."""

    def score(self, card, hand, view):
        own, others = split(card, hand)
        waits = (sum(each in behind(other) for other in others) for each in own)
        return max(waits, default=0), -len(others), len(own)


class Watchful(Scorer):
    """Builds its long suits, and grows meaner as somebody nears the end."""

    lapses = 0.03

    def score(self, card, hand, view):
        own, others = split(card, hand)
        nearest = min(count for seat, count in enumerate(view.counts) if seat != view.seat)
        reach = max(map(distance, own), default=distance(card)) - distance(card)
        length = sum(each[1] == card[1] for each in hand)
        return 2 * reach + len(own) + 0.3 * length - len(others) * (0.5 + 2 / nearest)


class Follower(Scorer):
    """Follows the suit of the last card if it can, and is otherwise careless."""

    def score(self, card, hand, view):
        return bool(view.layout) and card[1] == view.layout[-1][1], random.random()


class Shortener(Scorer):
    """Empties its shortest suit first, as it learned to do at whist."""

    lapses = 0.1

    def score(self, card, hand, view):
        return -sum(each[1] == card[1] for each in hand), RANKS.index(card[0])


class Neighbourly(Scorer):
    """Likes a card whose neighbour it holds, and sees no farther."""

    lapses = 0.2

    def score(self, card, hand, view):
        own, _ = split(card, hand)
        return any(distance(each) == distance(card) + 1 for each in own), random.random()


SOUND = Ledger, Planner, Watchful
WEAK = Follower, Shortener, Neighbourly
