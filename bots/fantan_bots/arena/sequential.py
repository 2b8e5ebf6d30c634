"""A test of paired differences that may be looked at after every one of them.

It is a test by betting. A gambler who stakes a share of their capital on each difference being
above some figure cannot expect to gain if the mean is not. The chance that the capital ever grows
40-fold is then 1 in 40 at most (Ville's inequality), however skewed the differences are.

No test of a mean can do without a bound on them. Ours is the widest gap so far between the results
of two hands, which a mean over all the seats of a deal hardly ever reaches.
"""

from enum import StrEnum

# 2.5% on each side.
_CONVINCING_CAPITAL = 40
# Each purse's starting capital, and the share of it that the worst difference would cost. A bold
# one finds a large lead soon, and a cautious one a small lead at all.
_PURSES = ((0.5, 0.95), (0.25, 0.4), (0.15, 0.15), (0.1, 0.05))
# These deals only show how far results range.
_FIRST_DEALS = 10
_HALVINGS = 16


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    EVEN = "even"
    UNDECIDED = "undecided"


class _Gambler:
    """Bets that the mean is above `figure`; or below it, if `side` is -1."""

    def __init__(self, figure: float, side: int) -> None:
        self._figure, self._side = figure, side
        self._purses = [capital for capital, _ in _PURSES]
        self.has_won = False

    def bet(self, difference: float, bound: float) -> None:
        gain = self._side * (difference - self._figure) / (bound + abs(self._figure))
        self._purses = [
            capital * max(1 + share * gain, 0)
            for capital, (_, share) in zip(self._purses, _PURSES, strict=True)
        ]
        self.has_won = self.has_won or sum(self._purses) >= _CONVINCING_CAPITAL


class SequentialTest:
    """`EVEN` is a mean that is within `margin` of 0."""

    def __init__(self, margin: float) -> None:
        self._better, self._worse = _Gambler(0, 1), _Gambler(0, -1)
        self._within = _Gambler(-margin, 1), _Gambler(margin, -1)
        self._bets: list[tuple[float, float]] = []
        self._sum, self._bound = 0.0, 1.0
        self.count = 0

    @property
    def mean(self) -> float:
        return self._sum / self.count

    def add(self, difference: float, bound: float) -> Verdict:
        """`bound` is what the results so far say of the size of the differences to come."""
        self.count += 1
        self._sum += difference
        if self.count > _FIRST_DEALS:
            self._bets.append((difference, self._bound))
            for gambler in (self._better, self._worse, *self._within):
                gambler.bet(difference, self._bound)
        self._bound = max(self._bound, bound, abs(difference))
        if self._better.has_won or self._worse.has_won:
            return Verdict.BETTER if self._better.has_won else Verdict.WORSE
        return Verdict.EVEN if all(each.has_won for each in self._within) else Verdict.UNDECIDED

    def interval(self) -> tuple[float, float] | None:
        """The means that have not been ruled out, with 95% confidence; None if none has been."""
        if not (self._rules_out(-self._bound, 1) and self._rules_out(self._bound, -1)):
            return None
        return self._limit(1), self._limit(-1)

    def _limit(self, side: int) -> float:
        out, left_in = -side * self._bound, side * self._bound
        for _ in range(_HALVINGS):
            middle = (out + left_in) / 2
            out, left_in = (middle, left_in) if self._rules_out(middle, side) else (out, middle)
        return out

    def _rules_out(self, figure: float, side: int) -> bool:
        gambler = _Gambler(figure, side)
        for difference, bound in self._bets:
            gambler.bet(difference, bound)
            if gambler.has_won:
                return True
        return False
