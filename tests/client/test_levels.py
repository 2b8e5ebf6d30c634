"""The set-up form in a game that offers fewer than nine levels."""

import pytest

from fantan_boards.catalogue import games_in_full
from fantan_client.forms.rules import Rules
from fantan_client.forms.setup import SoloSetup
from fantan_client.storage.preferences import Preferences
from fantan_protocol.language import ENGLISH


def setup_of(name):
    [game] = (game for game in games_in_full(ENGLISH) if game.name == name)
    setup = SoloSetup(Rules(game), Preferences(pytest.fail))
    [level] = (field for field in setup.form().fields if field.label == "Level")
    return setup, level


@pytest.mark.parametrize(
    ("game", "allowed", "up", "down"),
    [("pai-qi", "1, 2, 3, 4, 5, 8 or 9", "234589", "854321"), ("bank", "1 or 7", "77", "11")],
)
def test_the_arrows_pass_over_levels_that_play_alike(remember, game, allowed, up, down):
    remember(game)
    _, level = setup_of(game)
    assert level.allowed == allowed
    for direction, steps in (1, up), (-1, down):
        for expected in steps:
            level.step(direction)
            assert (level.shown, level.note) == (expected, "")


def test_a_skipped_level_that_was_remembered_or_typed_is_kept_and_explained(remember):
    remember("bank", options={"level": 3})
    setup, level = setup_of("bank")
    assert (setup.request().options["level"], level.note) == (3, "much the same as 1")
    level.text = "9"
    setup.form().check()
    assert (setup.request().options["level"], level.note) == (9, "much the same as 7")
    level.step(-1)
    assert level.value == 7
