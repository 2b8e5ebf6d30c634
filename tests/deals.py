"""Sources of deals to hand to a server."""

import random

from fantan_server.table.shuffler import DealSource


class SeededDeals(DealSource):
    def __init__(self, seed=0):
        self._rng = random.Random(seed)

    def new_secret(self):
        return self._rng.randbytes(32).hex()


class StackedDeals(SeededDeals):
    """`stack` is given the fair shuffle, and returns the one to use."""

    def __init__(self, stack):
        super().__init__()
        self._stack = stack

    def shuffle(self, proof):
        return self._stack(super().shuffle(proof))
