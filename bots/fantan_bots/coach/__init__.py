"""The coach: it judges a seat's choices by `master`'s analysis, and says why.

reasons    why a move is good, in facts that the seat can check
habits     what kind of mistake a move was
measuring  what a move is worth beside the coach's and an ordinary player's; it imports numpy
charging   how much of a loss is new, so that a chance is charged once
judging    both of those, for each turn of a hand
review     the figures with their words and boards
"""
