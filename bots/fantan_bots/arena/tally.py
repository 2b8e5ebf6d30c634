"""Results added up. Sums are whole numbers, so the order of adding changes nothing."""

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

_Z95 = NormalDist().inv_cdf(0.975)
# Times are counted in buckets about 3% wide, so that a run of any length takes little memory.
_SIGNIFICANT_BITS = 6


class Standing(NamedTuple):
    """`ci95` is half the width of the 95% interval; one deal gives none."""

    per_hand: float
    ci95: float | None
    win_rate: float


@dataclass
class Times:
    """How long one player's decisions took, in nanoseconds."""

    buckets: Counter[int] = field(default_factory=Counter)

    def add(self, nanoseconds: int) -> None:
        dropped = max(nanoseconds.bit_length() - _SIGNIFICANT_BITS, 0)
        self.buckets[nanoseconds >> dropped << dropped] += 1

    def mean(self) -> float:
        return sum(time * count for time, count in self.buckets.items()) / (
            self.buckets.total() or 1
        )

    def quantile(self, share: float) -> int:
        wanted = share * self.buckets.total()
        for time in sorted(self.buckets):
            wanted -= self.buckets[time]
            if wanted <= 0:
                return time
        return 0


class Tally:
    """Every list is by player, in the order that the strategies were named."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.deals = 0
        self.gains = [0] * players
        self.squares = [0] * players
        self.wins = [0] * players
        self.times = [Times() for _ in range(players)]
        self.core_seconds = 0.0

    @property
    def hands(self) -> int:
        return self.deals * self.players

    def add_deal(self, gains: list[int], wins: list[int]) -> None:
        """Each player's sums over all the rotations of a deal."""
        self.deals += 1
        for player, gain in enumerate(gains):
            self.gains[player] += gain
            self.squares[player] += gain * gain
            self.wins[player] += wins[player]

    def standing(self, player: int) -> Standing:
        # The interval is over deals, not hands: the rotations of one deal are not independent.
        gain, deals, ci95 = self.gains[player], self.deals, None
        if deals > 1:
            variance = (deals * self.squares[player] - gain * gain) / (deals * (deals - 1))
            ci95 = _Z95 * math.sqrt(variance / deals) / self.players
        return Standing(gain / self.hands, ci95, self.wins[player] / self.hands)
