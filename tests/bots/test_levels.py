"""The levels that each game's menus offer."""

import random
from functools import cache
from itertools import combinations, pairwise

import pytest

from fantan_bots.strategies import BY_LEVEL, RATINGS, load_strategy
from fantan_bots.strategies.levels import at_level
from fantan_rules import CARD_GAMES, GAMES
from tests.bots.matches import decisions, new_match

TABLES = [(game, 4, {}) for game in CARD_GAMES] + [
    ("bank", 4, {"hands": 5}),
    ("british", 2, {}),
    ("cinquillo", 2, {"scoring": "winner"}),
    ("shichi-narabe", 4, {"joker": True}),
]
# In points of rating.
HARDLY_A_STEP = 10


def skipped(game):
    [option] = (option for option in GAMES[game].options if option.name == "level")
    return {int(level): like for level, like in option.form.alike.items()}


def offered(game):
    return [level for level in range(1, 10) if level not in skipped(game)]


def choices_in(game, seats, options):
    for seed in range(20):
        match = new_match(game, seats, {"hands": 1} | options)
        for prompt, view, _ in decisions(match, [load_strategy("steady")()] * seats, seed):
            if prompt.betting or len(prompt.moves) - bool(prompt.pass_cost) > 1:
                yield prompt, view


def answers_to(prompt, view):
    @cache
    def answer(level):
        random.seed(0)
        return at_level(level).choose(prompt, view)

    return answer


@pytest.mark.parametrize(("game", "seats", "options"), TABLES, ids=str)
def test_any_two_levels_on_offer_choose_differently_somewhere(game, seats, options):
    alike = list(combinations(offered(game), 2))
    assert alike
    for turn in choices_in(game, seats, options):
        answer = answers_to(*turn)
        # Searching is slow, so it is spent only where the levels that do not search disagree.
        if all(answer(level) == answer(1) for level in range(2, 8)):
            continue
        if not (alike := [(low, high) for low, high in alike if answer(low) == answer(high)]):
            break
    assert not alike


@pytest.mark.parametrize("game", CARD_GAMES)
def test_each_level_on_offer_is_rated_above_the_last_and_a_skipped_one_near_its_like(game):
    rating = {level: RATINGS[game][name] for level, name in enumerate(BY_LEVEL, start=1)}
    assert all(rating[low] < rating[high] for low, high in pairwise(offered(game)))
    for level, like in skipped(game).items():
        assert like in offered(game)
        assert abs(rating[level] - rating[like]) <= HARDLY_A_STEP


def test_a_level_that_the_bank_game_skips_bets_as_its_like():
    for turn in choices_in("bank", 4, {"hands": 5}):
        answer = answers_to(*turn)
        assert all(answer(level) == answer(like) for level, like in skipped("bank").items())
