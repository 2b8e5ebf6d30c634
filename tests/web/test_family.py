"""Family rules: the stock, the joker, Spanish cards and a target, and rules that have a name."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.guests import address

MARKUP = "<img src=x onerror=alert(1)>"
TEXT_SIZE = """(size) => {
  document.documentElement.style.fontSize = size;
  dispatchEvent(new Event("resize"));
}"""
READ_LINK = """async (query) => {
  const { games } = (await import("/net/party.js")).session.welcome;
  const rules = (await import("/flows/rules-link.js")).rulesIn(query, games);
  return rules.options ?? rules;
}"""


def test_two_play_spanish_cards_with_a_stock_to_a_target(regular, hosted):
    ann = regular
    host = hosted("cinquillo", 2, scoring="winner", length="target", target=500)
    ann.sit_at(host.table)
    expect(ann(".differences")).to_contain_text(re.compile("the stock.*wins 5 points"))
    host.do("start", fill=True)
    expect(ann(".difference")).to_contain_text(re.compile("At this table.*the stock"))
    expect(ann(".difference details[open]")).to_have_count(1)
    ann.page.evaluate(TEXT_SIZE, "200%")
    expect(ann(".difference details[open]")).to_have_count(0)
    ann.page.evaluate(TEXT_SIZE, "")
    ann.press("Got it")
    expect(ann(".held").first).to_have_accessible_name(
        re.compile(r"\d of (coins|cups|swords|clubs)")
    )
    ann.await_move()
    expect(ann(".stock")).to_contain_text(f"{ann.last('board')['cards']['stock']} cards")
    ann.skip_to_the_result()
    ann.sees("Shuffle: proved fair")
    board = ann.last("board")
    ann.sees(board["target"]["text"])
    most = max(seat["total"] for seat in board["seats"])
    expect(ann(f".to-target[aria-label='{most} of 500']")).to_have_count(1)
    ann.press("Step through")
    expect(ann("dialog h2")).to_have_text("Past hands")
    expect(ann(".replay .stock")).to_have_text("20 cards in the stock")
    expect(ann(".face.french")).to_have_count(0)


def test_a_guest_at_a_named_set_is_not_told_the_standard_rules(regular, hosted):
    ann = regular
    host = hosted("ristiseiska", 3, lead="7H", order="free")
    ann.sit_at(host.table)
    expect(ann(".about")).to_contain_text(re.compile("Sjuan.*rows built in any order"))
    ann.press("How to play")
    expect(ann("article.rules")).to_contain_text("rows built in any order")
    expect(ann("body")).not_to_contain_text("7, 6, 8")


def test_rated_says_that_it_takes_the_joker_away(regular):
    ann = regular
    ann.press(re.compile("New table"), re.compile("Other games"), re.compile("with a joker"))
    ann.page.get_by_label(re.compile("^Rated")).click()
    ann.sees("A rated table has no joker")


def await_the_joker(ann):
    """Have the match restarted until she has several ways to use it. One deal in three will do."""
    for _ in range(60):
        ann.await_move()
        forces = [choice for choice in ann.last("guide")["choices"] if choice["card"] == "JK"]
        if len(forces) > 1:
            return forces
        match = ann.last("table")["match"]
        ann.host.do("restart")
        ann.until(lambda old=match: ann.last("table")["match"] not in (old, None))
        ann.drawn()
    raise AssertionError("she was never dealt the joker")


def test_the_joker_asks_which_card_to_force(playing):
    ann = playing("shichi-narabe", 3, joker=True)
    forces = await_the_joker(ann)
    ann("[data-held='JK']").click()
    expect(ann("dialog .tile")).to_have_count(len(forces))
    ann("dialog .tile").last.click()
    ann(f"[data-laid='{forces[-1]['place']}']").wait_for()
    expect(ann("dialog")).to_have_count(0)
    ann.await_move()
    expect(ann(".seat .with-joker")).to_have_count(1)
    ann.skip_to_the_result()
    ann.sees("Shuffle: proved fair")


def test_rules_are_saved_shared_and_removed(regular, guest, server):
    ann = regular
    ann.press(re.compile("New table"), re.compile("Change"), re.compile("Ristiseiska to 100"))
    target = ann.page.get_by_label("Target", exact=True)
    expect(target).to_have_value("100")
    ann.press(re.compile("Change"))
    ann("[data-game='ristiseiska']").click()
    expect(target).to_have_count(0)
    ann("summary").click()
    ann.page.get_by_label("Match length").select_option("target")
    ann.page.get_by_label("Scoring").select_option("faces")
    expect(target).to_have_value("125")
    ann.press("Save these rules")
    ann("dialog:last-of-type").get_by_label("Name").fill(MARKUP)
    ann.press("Save")
    query = urlsplit(ann(".rules-link").inner_text()).query
    assert parse_qsl(query) == [
        *[("rules", MARKUP), ("game", "ristiseiska"), ("seats", "4")],
        *[("length", "target"), ("scoring", "faces")],
    ]
    ann.press("Close", re.compile("Change"), f"Remove {MARKUP}")
    ann.agree()
    expect(ann(".saved-rules")).to_have_count(0)

    bo = guest()
    bo.page.goto(address(server.port) + query)
    bo.press("Play the computers now")
    expect(bo("dialog .tile b")).to_have_text(MARKUP)
    bo.press("Open the table")
    bo.sees("costs its face value")
    assert bo.last("table")["options"]["target"] == 125
    bo.start_afresh()


@pytest.mark.parametrize(
    ("rest", "read"),
    [
        ("game=cinquillo&seats=2", {"scoring": "cards", "length": "hands"}),
        ("game=british&seats=2&target=40&fbclid=x", {"length": "target", "target": 40}),
        ("game=british", "This link is damaged"),
        ("game=british&seats=3&lead=7H&lead=7S", "This link is damaged"),
        ("game=shichi-narabe&seats=3&joker=true&rated=true", "This link is damaged"),
        ("game=rummy&seats=3", "This server has no game=rummy"),
        ("game=sevens&seats=2", "This server has no seats=2"),
        ("game=british&seats=3&joker=true", "This server has no joker=true"),
        ("game=british&seats=3&target=0", "This server has no target=0"),
        ("game=shichi-narabe&seats=3&joker=tr", "This server has no joker=tr"),
    ],
)
def test_a_link_is_read_whole_or_refused_with_a_reason(open_page, rest, read):
    found = open_page.page.evaluate(READ_LINK, f"rules=Ours&{rest}")
    assert found.startswith(read) if isinstance(read, str) else read.items() <= found.items()
