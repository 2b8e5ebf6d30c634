"""Ratings, by openskill's Plackett-Luce model, and the scale on which people see them."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from fantan_protocol.messages.league import Rated
from fantan_server.storage.league import Skill

_START, _START_MU, _START_SIGMA = 1500, 25.0, 25 / 3
_POINTS_PER_MU = 40
# A computer player's strength is measured, and does not drift.
_COMPUTER_SIGMA = 1.0
# The luck in a match of five hands. It shrinks with more, so a short match moves a rating less.
_BETA, _BETA_HANDS, _MOST_HANDS = 25 / 6, 5, 20
PROVISIONAL_MATCHES = 10


class Estimate(NamedTuple):
    mu: float = _START_MU
    sigma: float = _START_SIGMA

    @property
    def shown(self) -> int:
        """`mu` alone: a rating that counted `sigma` would rise for playing, even in a loss."""
        return round(_START + _POINTS_PER_MU * (self.mu - _START_MU))


def of_person(skill: Skill | None) -> Estimate:
    if skill is None or skill.mu is None or skill.sigma is None:
        return Estimate()
    return Estimate(skill.mu, skill.sigma)


def of_computer(rating: int | None) -> Estimate:
    return Estimate(_START_MU + ((rating or _START) - _START) / _POINTS_PER_MU, _COMPUTER_SIGMA)


def as_rated(skill: Skill) -> Rated:
    is_new = skill.matches < PROVISIONAL_MATCHES
    return Rated(skill.player, skill.name, of_person(skill).shown, skill.matches, is_new)


def after_match(
    before: Sequence[Estimate], places: Sequence[int], gave_up: Sequence[bool], hands: int | None
) -> list[Estimate]:
    """By seat. `hands` is the agreed length, if it is a number.

    Whoever gave up gets the worst that playing on could have brought: last, behind the others in
    their order of strength. A tie among those others would otherwise soften the loss.
    """
    after = _rate(before, places, hands)
    for seat in (seat for seat, is_gone in enumerate(gave_up) if is_gone):
        order = sorted(range(len(before)), key=lambda other: (other == seat, -before[other].mu))
        after[seat] = _rate(before, [order.index(s) + 1 for s in range(len(order))], hands)[seat]
    return after


def _rate(before: Sequence[Estimate], places: Sequence[int], hands: int | None) -> list[Estimate]:
    model = PlackettLuce(beta=_BETA * sqrt(_BETA_HANDS / min(hands or _MOST_HANDS, _MOST_HANDS)))
    teams = [[model.rating(*estimate)] for estimate in before]
    return [Estimate(one.mu, one.sigma) for (one,) in model.rate(teams, ranks=list(places))]
