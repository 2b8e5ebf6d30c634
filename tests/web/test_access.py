"""Every screen fits a small phone, can be hit by a thumb, and passes axe in light and dark."""

import re

import pytest

from tests.web.guests import LAPTOP, PHONE, PHONE_SIDEWAYS, TV, address

SERIOUS = """async (only) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...only });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""
MISFITS = """() => {
  const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
  const wide = [document.documentElement, ...top.querySelectorAll(".sheet-body, .panel, .match")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1);
  const all = [...top.querySelectorAll("button, a, input, select, summary")];
  const controls = all.filter((control) => {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    const isCutOff = control.closest(".dock") && box.bottom > innerHeight;
    return box.width && (Math.min(box.width, box.height) < 43.5 || isCutOff);
  });
  const places = [...top.querySelectorAll(".place")].filter((place) => place.offsetWidth < 20);
  return [...wide, ...controls, ...places].map((element) => element.outerHTML.slice(0, 120));
}"""


@pytest.fixture
def inspect(axe):
    def look_over(guest, sizes=(PHONE_SIDEWAYS, PHONE)):
        page = guest.page
        for size in sizes:
            page.set_viewport_size(size)
            for _ in range(3):
                guest.drawn()
            assert page.evaluate(MISFITS) == [], size
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        assert page.evaluate(SERIOUS, {}) == []
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(SERIOUS, {"runOnly": ["color-contrast"]}) == []
        page.emulate_media(color_scheme="light")

    return look_over


def test_the_way_in(guest, server, hosted, inspect):
    hosted(seats=8, name="W" * 32)
    ann = guest()
    ann.page.goto(address(server.port))
    inspect(ann)
    ann.enter(server.port, "W" * 32).sees("W" * 32)
    ann(".tables li").first.wait_for()
    inspect(ann)
    ann.press(re.compile("New table"))
    ann("summary").click()
    inspect(ann)
    ann.press("Open the table")
    ann.sees("Scan to join")
    inspect(ann)


def test_eighteen_cards_with_the_menu_and_the_rules(playing, inspect):
    ann = playing(seats=3, turn_seconds=90)
    ann.await_move()
    while len(ann.hand()) < 18:
        old = ann.last("table")["match"]
        ann.host.do("restart")
        ann.until(lambda old=old: ann.last("table")["match"] != old)
        ann.await_move()
    ann.await_card().click()
    inspect(ann)
    ann.press("Menu")
    inspect(ann)
    ann.press("Rules")
    inspect(ann)


def test_eight_seats_to_the_result_and_on_the_big_screen(playing, guest, server, inspect):
    ann = playing(seats=8, turn_seconds=90)
    ann.await_move()
    ann.host.do("chat", text="W" * 200)
    tv = guest(TV)
    tv.page.goto(address(server.port, ann.host.table, screen=True))
    tv(".match .qr").wait_for()
    inspect(tv, [TV])
    inspect(ann, [PHONE_SIDEWAYS, PHONE, LAPTOP])
    ann.play_hand()
    ann("summary").click()
    inspect(ann)
    ann.press("Step through")
    ann(".reel").wait_for()
    inspect(ann)


def test_the_square(playing, inspect):
    ann = playing("bank", 8, odds="macau")
    ann.await_move()
    ann(".numeral").first.click()
    inspect(ann)
