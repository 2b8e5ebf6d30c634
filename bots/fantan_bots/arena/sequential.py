"""A test of paired differences that may be looked at after every one of them.

With S their sum and V the sum of their squares, exp(λS - λ²V/2) is a supermartingale for any λ if
each is as likely to be negative as positive, whatever its tails (de la Peña). Mixed over a normal
λ, it ever reaches 1/α with a chance of α at most (Ville), which gives the bound below. The
mixture's width comes from the sizes of the first differences; those say nothing of their signs.

For lopsided differences with a mean of 0 the bound holds only in the limit, so the first look
waits. `python -m tests.benchmarks.statistics` measures the rate of false decisions.
"""

import math
from enum import StrEnum

_ALPHA = 0.05
# The first look needs this many differences that are not 0, or else the greater number of any.
_FIRST_LOOK, _LATEST_FIRST_LOOK = 50, 1000


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    EVEN = "even"
    UNDECIDED = "undecided"


class SequentialTest:
    """`EVEN` is a mean that is within `margin` of 0."""

    def __init__(self, margin: float) -> None:
        self._margin = margin
        self.count = self._not_zero = 0
        self._sum = self._squares = 0.0
        self._mixture: float | None = None

    @property
    def mean(self) -> float:
        return self._sum / self.count

    @property
    def radius(self) -> float | None:
        """Half the width of the mean's 95% interval, which holds at every look at once."""
        if self._mixture is None:
            return None
        spread = self._squares + self._mixture
        return math.sqrt(spread * math.log(spread / (self._mixture * _ALPHA**2))) / self.count

    def add(self, difference: float) -> Verdict:
        self.count += 1
        self._not_zero += difference != 0
        self._sum += difference
        self._squares += difference * difference
        if self._mixture is None and (
            self._not_zero >= _FIRST_LOOK or self.count >= _LATEST_FIRST_LOOK
        ):
            self._mixture = self._squares or 1.0
        if (radius := self.radius) is None:
            return Verdict.UNDECIDED
        if abs(self.mean) > radius:
            return Verdict.BETTER if self.mean > 0 else Verdict.WORSE
        return Verdict.EVEN if abs(self.mean) + radius < self._margin else Verdict.UNDECIDED
