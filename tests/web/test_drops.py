"""Whatever befalls the connection, the seat comes back and each move is made once."""

import pytest
from playwright.sync_api import expect

from tests.web.guests import address
from tests.web.relay import Relay


@pytest.fixture
def relay(server, cleanup):
    return cleanup.enter_context(Relay(server.port))


def at_a_turn(ann):
    ann.await_card()
    return ann.hand(), ann.last("player")


def pick_and_play(ann):
    card = ann(".held.playable").first
    name = card.get_attribute("data-held")
    card.click()
    ann(".actions .primary:enabled").press("Enter")
    return name


def test_a_reload_the_back_button_and_a_second_tab(playing, guest, server):
    ann = playing(who=guest(), seats=8)
    before = at_a_turn(ann)
    ann.page.reload()
    assert at_a_turn(ann) == before
    ann.page.go_back()
    assert ann.page.url == "about:blank"
    ann.page.go_forward()
    assert at_a_turn(ann) == before

    again = guest(beside=ann)
    again.page.add_init_script(
        "Object.defineProperty(document, 'hidden', { get: () => !sessionStorage.lookedAt })"
    )
    again.page.goto(address(server.port))
    again.sees("You are playing in another tab")
    assert again.sent == []
    again.page.evaluate("sessionStorage.lookedAt = 1")
    again.comes_forward()
    assert at_a_turn(again) == before
    ann.sees("You are playing in another tab")
    expect(ann(".held.playable")).to_have_count(0)
    ann.comes_forward()
    assert at_a_turn(ann) == before
    again.press("Play here")
    again.play_hand()
    again.sees("Shuffle: proved fair")
    again.page.reload()
    again.sees("Shuffle: proved fair")
    assert ann.last("token") not in ann.page.url + again.page.url


def test_a_socket_that_died_in_silence_loses_and_doubles_no_move(playing, guest, relay):
    ann = playing(who=guest(), port=relay.port, seats=3)
    for arrives in (False, True):
        play_into_silence(ann, relay, arrives)


def play_into_silence(ann, relay, arrives):
    hand, _ = at_a_turn(ann)
    relay.swallow(requests=not arrives)
    card = pick_and_play(ann)
    if arrives:
        while ann.host.until("played")["card"] != card:
            pass
    ann.comes_forward()
    ann(f"[data-laid='{card}']").wait_for()
    assert ann.hand() == [other for other in hand if other != card]
    assert [move["move"] for move in ann.requests("move")].count(card) == (1 if arrives else 2)
    assert [message for message in ann.heard if message["type"] == "error"] == []


def test_while_cut_off_it_says_so_and_takes_no_move(playing, guest, relay):
    ann = playing(who=guest(), port=relay.port)
    before = at_a_turn(ann)
    card = ann(".held.playable").first.get_attribute("data-held")
    moves = len(ann.requests("move"))
    relay.cut()
    ann.sees("Reconnecting")
    ann(f"[data-held='{card}']").click(force=True)
    expect(ann(".held.picked, .held.playable, .actions button")).to_have_count(0)
    relay.mend()
    assert at_a_turn(ann) == before
    expect(ann(".outage")).to_have_count(0)
    assert len(ann.requests("move")) == moves


def test_a_server_that_is_killed_and_started_again(playing, guest, own_server):
    server = own_server()
    ann = playing(who=guest(), at=server, seats=8)
    before = at_a_turn(ann)
    server.process.kill()
    server.stop()
    ann.sees("Reconnecting")
    server.start()
    assert at_a_turn(ann) == before
    ann.play_hand()
    ann.sees("Shuffle: proved fair")


def test_a_seat_given_away_in_the_waiting_room_is_taken_again(own_server, hosted, guest, cleanup):
    server = own_server("--limit", "grace_seconds=1")
    relay = cleanup.enter_context(Relay(server.port))
    host = hosted(at=server)
    ann = guest().enter(relay.port, "Ann", host.table)
    ann.sees("Players")
    while not host.until("table_changed")["table"]["seats"][0]:
        pass
    relay.cut()
    while host.until("table_changed")["table"]["seats"][0]:
        pass
    relay.mend()
    assert host.until("table_changed")["table"]["seats"][0]["name"] == "Ann"
    expect(ann(".outage")).to_have_count(0)
    ann.sees("Players")


def test_the_page_is_fetched_again_when_the_server_has_been_upgraded(guest, server):
    ann = guest()
    releases = ["1.0"]
    ann.rewrites(lambda told: told["type"] == "welcome" and told.update(server=releases[-1]))
    ann.enter(server.port, "Ann").sees("Tables")
    releases.append("1.1")
    ann.page.get_by_label("change your name").click()
    with ann.page.expect_event("load"):
        ann.press("Save")
    ann.sees("Tables")


def test_a_slow_answer_keeps_its_socket_and_one_that_never_opens_is_explained(guest, relay):
    ann = guest().enter(relay.port, "Ann")
    ann.sees("Tables")
    with relay.stalled():
        ann.comes_forward()
        ann.until(lambda: relay.waiting)
    ann.until(lambda: ann.heard[-1]["type"] == "pong")
    assert len(ann.requests("hello")) == 1

    relay.bars_sockets = True
    relay.cut()
    relay.mend()
    ann.sees("its WebSocket does not open")
