"""Whatever befalls the connection, the seat comes back and each move is made once."""

import re

import pytest
from playwright.sync_api import expect

from tests.end_to_end.processes import Plain
from tests.web.guests import Guest, address, device
from tests.web.relay import Relay


@pytest.fixture(scope="module")
def impatient(serving):
    """A server that gives up on a dropped player after a second."""
    with serving("--limit", "grace_seconds=1") as server:
        yield server


@pytest.fixture(scope="module")
def relay(impatient):
    with Relay(impatient.port) as relay:
        yield relay


@pytest.fixture(scope="module")
def relayed_page(browser, relay):
    with device(browser) as context:
        ann = Guest(context).enter(relay.port, "Ann")
        ann.sees("Tables")
        yield ann


@pytest.fixture
def ann(relayed_page, relay):
    """A phone behind the relay, which stays open from test to test."""
    yield relayed_page
    relay.mend()
    relayed_page.hand_on()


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
    again.skip_to_the_result()
    again.sees("Shuffle: proved fair")
    again.page.reload()
    again.sees("Shuffle: proved fair")
    assert ann.last("token") not in ann.page.url + again.page.url


def test_a_socket_that_died_in_silence_loses_and_doubles_no_move(playing, ann, impatient, relay):
    playing(who=ann, at=impatient, seats=3)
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


def test_while_cut_off_it_says_so_and_takes_no_move(playing, ann, impatient, relay):
    # With the host gone, the match waits for her however long she is away.
    playing(who=ann, at=impatient).host.do("leave")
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


def test_a_server_that_is_killed_and_started_again(playing, ann, impatient):
    playing(who=ann, at=impatient, seats=8)
    before = at_a_turn(ann)
    impatient.process.kill()
    impatient.stop()
    ann.sees("Reconnecting")
    impatient.start()
    assert at_a_turn(ann) == before
    ann.skip_to_the_result()
    ann.sees("Shuffle: proved fair")


def await_seat(host, number, **fields):
    """Read on until the table has that seat so."""
    while True:
        seat = host.until("table_changed")["table"]["seats"][number]
        if seat and fields.items() <= seat.items():
            return


def test_a_seat_is_given_away_only_after_a_question_and_its_holder_is_told(
    ann, relay, impatient, hosted
):
    # The host is a bot, so Ann runs the table.
    host = hosted(seats=8, at=impatient)
    ann.sit_at(host.table)
    with Plain(impatient.port, "Bo") as bo:
        bo.do("sit", table=host.table)
    await_seat(host, 1, name="Bo", presence="dropped")
    expect(ann(".people li").nth(1)).to_contain_text("away")
    ann.press("Start with 6 computers")
    ann.is_asked("Bo is away. Start without them? A computer takes their seat.")
    assert ann.requests("start") == []
    ann.agree()
    ann.skip_to_the_result()
    ann.button("Rematch").wait_for()

    relay.cut()
    await_seat(host, 0, presence="dropped")
    host.do("configure", options={"pace_ms": 10_000})
    host.do("start", fill=True)
    relay.mend()
    ann.is_asked(re.compile(r"The seat that Ann had has been given to \w+"))
    ann.press("Your matches")
    ann.button(re.compile("Replay")).first.click()
    expect(ann(".replay-table .seat .name").first).to_have_text("Ann")


def test_a_slow_answer_keeps_its_socket_and_one_that_never_opens_is_explained(ann, relay):
    hellos = len(ann.requests("hello"))
    with relay.stalled():
        ann.comes_forward()
        ann.until(lambda: relay.waiting)
    ann.until(lambda: ann.heard[-1]["type"] == "pong")
    assert len(ann.requests("hello")) == hellos

    relay.cut()
    relay.mend(bars_sockets=True)
    ann.sees("its WebSocket does not open")
    relay.mend()
    ann.comes_forward()
    expect(ann(".outage")).to_have_count(0)


def test_a_socket_that_neither_opens_nor_fails_traps_nobody(guest, hosted, impatient, relay):
    ann = guest()
    ann.page.clock.install()
    ann.enter(relay.port, "Una", hosted(at=impatient).table).press("Add a player on this device")
    relay.ignores_sockets = True

    def add_a_player():
        ann.page.get_by_label("Another player").fill("Duo")
        ann.press("Add a player")
        ann.sees("Joining…")

    add_a_player()
    ann.press("Remove Duo")
    expect(ann(".sharer")).to_have_count(1)
    add_a_player()
    ann.page.clock.fast_forward(12_000)
    ann.sees("Duo: The connection to the server did not open")
    expect(ann(".sharer")).to_have_count(1)

    ann.page.evaluate("import('/flows/practice.js').then(({ learn }) => void learn())")
    ann.press("Cancel")
    ann(".waiting-room").wait_for()
    ann.page.reload()
    ann.sees("One moment")
    ann.page.clock.fast_forward(8000)
    ann.button("Try again").wait_for()
    relay.mend()


def test_a_phone_that_has_left_the_local_network_is_told_why(ann, relay):
    why = "This server admits only its own local networks."
    ann.page.route(
        "**/icon.svg", lambda route: route.fulfill(status=403, content_type="text/plain", body=why)
    )
    relay.cut()
    expect(ann(".outage")).to_contain_text(why)
    ann.page.unroute("**/icon.svg")
    relay.mend()
    ann.comes_forward()
    expect(ann(".outage")).to_have_count(0)
    ann.faults[:] = [fault for fault in ann.faults if "403" not in fault]


def test_the_turn_clock_ignores_the_phones_time_and_the_screen_stays_on(playing, ann, impatient):
    ann.page.evaluate(
        """() => {
          window.locks = 0;
          navigator.wakeLock = { request: async () => (locks++, { release: () => locks-- }) };
        }"""
    )
    playing(who=ann, at=impatient, turn_seconds=90).await_move()
    assert ann.page.evaluate("locks") == 1
    ann.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3_600_000 }")
    clock = ann(".own-seat .clock")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(clock).to_have_text(re.compile(r"1:\d\d"))
    # It may as well have slept for that hour, so it asks the server.
    hellos = len(ann.requests("hello"))
    ann.comes_forward()
    ann.until(lambda: len(ann.requests("hello")) > hellos)
    ann.await_move()
    ann.start_afresh()
    assert ann.page.evaluate("locks") == 0
