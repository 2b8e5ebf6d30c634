"""The big screen's overview, when it is crowded."""

import re

from playwright.sync_api import expect

from tests.end_to_end.processes import Plain
from tests.web.guests import TV, address

CUT_OFF = """(all) => all
  .filter((each) =>
    each.scrollHeight > each.clientHeight + 4 || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.innerText)"""


def test_six_tables_show_their_news_whole_and_back_returns_to_them(own_server, hosted, guest):
    server, tv = own_server(), guest(TV)
    hosts = [hosted("bank", at=server, hands=12) for _ in range(5)]
    cards = hosted(at=server)
    for host in hosts:
        host.do("sit", table=host.table)
        host.do("start", fill=True)
    tv.page.goto(address(server.port, screen=True))
    expect(tv(".glance .amount")).to_have_count(20)

    finished = tv(".glance", has_text=re.compile("won the match|share"))
    with Plain(server.port, "Bo") as bo:
        bo.do("sit", table=cards.table)
        cards.do("start", fill=True)
        bo.do("stand_in", on=True)
        finished.wait_for()
        bo.do("leave")
    expect(finished.locator("li.aside").get_by_text("Bo", exact=True)).to_be_visible()
    assert tv(".glance, .glance p").evaluate_all(CUT_OFF) == []

    tv.press(f"Show {cards.table}")
    tv(".match").wait_for()
    tv.page.go_back()
    expect(tv(".glance")).to_have_count(6)


def test_the_latest_tournament_comes_first(own_server, guest):
    port, tv = own_server().port, guest(TV)
    with Plain(port, "Ann") as ann, Plain(port, "Bo") as bo:
        for director, name in (ann, "Spring"), (bo, "Summer"):
            director.do("create_tournament", tournament=name, game="sevens", seats=4, rounds=1)
        tv.page.goto(address(port, screen=True))
        for name in "Summer", "Spring":
            tv.sees(name)
            tv.press("All tables")
        expect(tv(".ways-on")).to_have_text("Summer")
        phone = guest().enter(port, "Cy")
        expect(phone("li.panel b")).to_have_text(["Summer", "Spring"])
