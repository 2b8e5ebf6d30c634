"""The page's menus in a game that offers fewer than nine levels."""

import re

from playwright.sync_api import expect


def test_menus_pass_over_levels_that_play_alike_but_keep_one_that_was_chosen(regular):
    ann = regular
    level = ann.page.get_by_label("Level", exact=True)
    ann.press(re.compile("New table"))
    level.fill("7")
    level.blur()
    ann.press(re.compile("Change"))
    ann("[data-game='bank']").click()
    expect(ann.button("Level: more")).to_be_disabled()
    ann.press(re.compile("Change"))
    ann("[data-game='pai-qi']").click()
    ann.sees("7: much the same as 5")
    for press, expected in ("less", "5"), ("more", "8"):
        ann.press(f"Level: {press}")
        expect(level).to_have_value(expected)
    expect(ann.page.get_by_text("much the same")).to_have_count(0)

    ann.press("Open the table", "Put a computer in seat 2")
    assert ann.last("table")["options"]["level"] == 8
    levels = ann.page.get_by_label("How it plays").locator("option", has_text="level-")
    expect(levels).to_have_text([f"level-{number}" for number in (1, 2, 3, 4, 5, 8)])
