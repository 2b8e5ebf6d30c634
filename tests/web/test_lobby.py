"""The door, the lobby, the form for a table, and the host's controls."""

import re

from playwright.sync_api import expect

from tests.web.guests import LAPTOP, address

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_form_is_built_from_welcome_and_the_host_runs_the_room(guest, own_server):
    server = own_server()
    ann = guest().enter(server.port, "Hostess")
    ann.press(re.compile("New table"), re.compile("Change"))
    games = ann.last("games")
    for tile, game in zip(
        (ann(f"[data-game='{game['name']}']") for game in games), games, strict=True
    ):
        for words in (game["title"], game["summary"], *game["about"].get("other_names", [])):
            expect(tile).to_contain_text(words)
    ann("[data-game='sevens']").click()
    ann.press("Seats: more")
    ann.page.get_by_label("Hands", exact=True).fill("3")
    ann("summary").click()
    ann.page.get_by_label("Table name").fill("Den & co?")
    ann.page.get_by_label("Must play").check()
    ann.page.get_by_label("Match length").select_option("classic")
    expect(ann.page.get_by_label("Hands", exact=True)).to_have_count(0)
    ann.page.get_by_label("Match length").select_option("hands")
    ann.press("Computers' pause: less", "Open the table")
    ann.sees("Scan to join")
    table = ann.last("table")
    options = table["options"]
    assert (len(table["seats"]), options["hands"], options["must_play"]) == (5, 3, True)
    assert 0 < options["pace_ms"] < 800

    ann.press("Add a computer in seat 2")
    ann.page.get_by_label("Name", exact=True).fill("Ada")
    ann.page.get_by_label("How it plays").select_option("steady")
    ann.press("Add")
    expect(ann(".people li").nth(1)).to_have_text(re.compile("Ada.*steady"))

    bo = guest()
    bo.page.goto(ann("a.address").get_attribute("href").replace(":7752", f":{server.port}"))
    bo.page.get_by_label("Your name").fill("Bo")
    bo.press("Sit down")
    bo.sees("Waiting for Hostess to start")
    expect(bo.button(re.compile("Remove|Start|Add a computer|Change game"))).to_have_count(0)
    ann.press(re.compile("Remove Bo"))
    ann.agree()
    expect(bo(".tables li", has_text="Den & co?")).to_contain_text("You were removed")

    ann.press("Remove Ada", "Start with 4 computers", "Menu", "Restart")
    first = ann.last("table")["match"]
    ann.agree()
    ann.until(lambda: ann.last("table")["match"] != first)
    ann.press("Menu", "Leave")
    ann.agree()
    ann.sees("Tables")
    assert "table=" not in ann.page.url


def test_passwords_paging_and_a_new_name(own_server, hosted, guest, cleanup):
    server = own_server(env={"FANTAN_PASSWORD": "sesame"})
    hosts = [hosted(at=server, password="knock", hello={"password": "sesame"}) for _ in range(21)]
    ann = guest().enter(server.port, "Ann")
    ann.page.get_by_label("The server's password").fill("guess")
    ann.press("Come in")
    ann.sees("not the server's password")
    ann.page.get_by_label("The server's password").fill("sesame")
    ann.press("Come in", re.compile("Ann: change your name"))
    ann("dialog input").fill("Annie")
    ann.press("Save")
    ann.sees("Annie")
    assert len({told["player"] for told in ann.heard if told["type"] == "welcome"}) == 1

    ann.press("Next page", f"Sit at {hosts[-1].table}")
    for password in ("guess", "knock"):
        ann.page.get_by_label("Password for").fill(password)
        ann.press("Sit down")
        ann.sees("Players" if password == "knock" else "That is not")
    ann.page.reload()
    ann.sees("Annie")
    assert not re.search("sesame|knock", ann.page.url + server.log.read_text())


def test_markup_stays_text_on_every_screen(guest, hosted, server):
    host = hosted(seats=8, name="<b>x</b><script>1</script>")
    eve = guest(LAPTOP).enter(server.port, MARKUP, host.table)
    tv = guest(LAPTOP)
    tv.page.goto(address(server.port, host.table, screen=True))

    def is_only_text(*viewers):
        for viewer in viewers:
            expect(viewer("bdi", has_text=MARKUP).first).to_be_visible()
            expect(viewer("body img, body script")).to_have_count(0)

    is_only_text(eve, tv)
    eve.sees(host.table)
    host.do("start", fill=True)
    eve.page.get_by_label("Message", exact=True).fill(f"{MARKUP} &amp;")
    eve.press("Send")
    expect(eve(".message")).to_contain_text(f"{MARKUP} &amp;")
    assert host.until("said")["line"]["text"] == f"{MARKUP} &amp;"
    is_only_text(eve, tv)
    eve.play_hand()
    tv.page.reload()
    eve.press("Menu", "League", "Matches")
    expect(eve("dialog .matches")).to_contain_text(MARKUP)
    is_only_text(eve, tv)


def test_a_code_for_a_full_table_leads_to_watching_and_for_none_to_the_lobby(guest, hosted, server):
    host = hosted(pace_ms=5000)
    host.do("start", fill=True)
    ann = guest().enter(server.port, "Ann", "Nowhere")
    ann.sees("Nowhere")
    ann.sees("Tables")
    ann.page.goto(address(server.port, host.table))
    ann.sees("No seat is free, so you are watching")
    expect(ann(".seat")).to_have_count(4)
