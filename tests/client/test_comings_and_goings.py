"""Hosts, latecomers and people who are away, on the full screen and in plain mode."""

import re

import pytest
from msgspec.structs import replace

from fantan_bots.coach import judging, review
from fantan_bots.coach.measuring import Measure
from fantan_client.cli import parse_arguments
from fantan_client.flows import lan
from fantan_client.text import rankings
from fantan_protocol.messages.league import Finish, PastMatch
from fantan_protocol.net.tls import NO_TLS
from tests.client.club import ADDRESS, Terminal, open_club
from tests.client.test_evening import host, names_at

GRACE_SECONDS = 2
WAITING = "The match is waiting for its players to come back."
CLOCK = r" 1:\d\d "


@pytest.fixture
async def club(tmp_path, monkeypatch, mock_clock):
    async with open_club(tmp_path, monkeypatch, grace_seconds=GRACE_SECONDS) as club:
        yield club


def words_of(terminal):
    """The screen's text, with the lines of a box run together."""
    return " ".join(re.findall(r"[^\s│]+", terminal.text))


def question_of(terminal):
    box = [line for line in terminal.lines() if line.count("│") >= 4]
    return " ".join(" ".join(max(line.split("│")[2:-2], key=len) for line in box).split())


async def test_an_invitation_to_a_table_opens_the_lobby_at_that_table(club, monkeypatch):
    for table in ("A", "B & C", "D"):
        host = club.server.join(f"Host {table}")
        host.do("create", table=table, game="sevens", seats=3)
    link = parse_arguments(["join", "http://127.0.0.1:7752/?table=B%20%26%20C"]).link

    async def run(self):
        await lan.join(self.ui, lan.Access(tls=NO_TLS, link=link), ADDRESS)

    monkeypatch.setattr(Terminal, "run", run)
    ann = await club.terminal("Ann")
    await ann.press("enter")
    assert "Sevens · B & C" in ann.text


async def test_the_host_hands_the_table_over_after_a_question(club):
    ann, bo = await host(club), await club.terminal("Bo", plain=True)
    assert '"host ann" does nothing now' in await bo.answer("watch 1", "host ann")
    await ann.pick("Make Bo the host")
    assert club.table.host.name == "Ann"
    await ann.press("enter")
    assert "Waiting for Bo to start" in ann.text
    assert "Make Ann the host?" in await bo.answer("host ann")
    assert "Ann is now the host" in await bo.answer("y")


async def test_a_person_runs_the_matches_at_a_table_that_a_bot_hosts(club):
    bot = club.server.join("Bot")
    bot.do("create", table="t", seats=4)
    bot.do("sit")
    ann, bo = await club.terminal("Ann"), await club.terminal("Bo", plain=True)
    await ann.press("enter")
    assert "you, co-host" in ann.text
    assert "Waiting for" not in ann.text
    assert "Waiting for Ann to start" in await bo.answer("watch 1")
    await ann.press("f3", "enter", "tab", "5", "enter", "c", "enter", "enter")
    assert (len(club.table.seats), club.table.state) == (5, "playing")
    assert "waiting for Ann" in await bo.answer("claim 3")
    assert "Tab: Let Bo take" in ann.text
    await ann.pick("Let Bo take")
    await ann.press("enter")
    assert names_at(club)[2] == "Bo"
    await ann.pick("Pause")
    assert "until you play on" in ann.text
    assert "until Ann plays on" in bo.heard
    await ann.pick("End early")
    await ann.press("enter")
    assert "Another match?" in ann.text


async def test_newcomers_are_offered_the_computers_seats_between_matches(club):
    ann = await host(club)
    await ann.press("enter", "f2")
    _, first, second, third = names_at(club)
    bo, cy = await club.terminal("Bo"), await club.terminal("Cy", plain=True)
    assert "3 of 4 free" in bo.text
    assert f"Enter Take {first}'s seat" in bo.text
    assert f"Type sit 1 (Take {first}'s seat)." in cy.heard
    await bo.press("w")
    assert "To take a seat, press Tab." in bo.text
    await bo.pick(f"Take {second}'s seat")
    assert f"sit 4 (Take {third}'s seat)" in await cy.answer("watch 1")
    await cy.say("leave", "sit 1")
    assert names_at(club) == ["Ann", "Cy", "Bo", third]
    assert "To take a seat" not in bo.text


async def test_a_kept_match_waits_with_its_clock_stopped_for_a_player_who_left(club, mock_clock):
    ann = await host(club)
    await ann.press("enter")
    await club.settle(10)
    await ann.pick("Leave")
    assert "if not, the match is kept" in question_of(ann)
    await ann.press("enter")
    assert re.search(r"your seat +asleep[\s\S]*Enter Take your seat back", ann.text)
    bo, cy = await club.terminal("Bo"), await club.terminal("Cy", plain=True)
    await bo.press("enter")
    assert WAITING in await cy.answer("watch 1")
    assert WAITING in bo.text
    assert not re.search(CLOCK, bo.text)

    mock_clock.jump(600)
    await ann.press("enter")
    assert "Your turn" in ann.text
    assert " 1:20 " in bo.text
    await ann.close()
    assert WAITING in bo.text
    assert not re.search(CLOCK, bo.text)
    assert cy.heard.count(WAITING) == 2


@pytest.mark.parametrize("is_plain", [False, True])
async def test_starting_without_somebody_asks_first_and_they_are_told(club, is_plain):
    ann, bo = await host(club), await club.terminal("Bo", plain=True)
    await bo.say("sit 1")
    await ann.press("enter")
    await bo.close()
    question = "Bo is away. Start without them? A computer takes their seat."
    await ann.press("escape")
    assert question in question_of(ann)
    await ann.press("escape", "f2")
    await club.settle(GRACE_SECONDS + 1)
    await ann.press("r")
    assert question in question_of(ann)
    assert club.table.state == "finished"
    await ann.press("enter")

    bo = await club.terminal("Bo", plain=is_plain)
    news = f"The seat that Bo had has been given to {names_at(club)[1]}."
    assert "Your seat" not in ann.text
    if is_plain:
        assert news in bo.heard.rpartition("Your seat")[2]
        assert "Record 1 of 1" in await bo.answer("", "league", "your page", "matches", "1")
    else:
        assert news in words_of(bo)
        await bo.press("enter")
        assert "You are watching" in bo.text


async def test_what_leaving_a_rated_match_costs_depends_on_who_stays(club):
    ann, bo = await host(club, ("Rated", "right")), await club.terminal("Bo", plain=True)
    await bo.say("sit 1")
    await ann.press("enter")
    assert "if the others play on" in await bo.answer("quit", "n")
    assert "unless you take your seat back" in await bo.answer("stand", "y")
    assert "sit 2 (Take your seat back)" in bo.heard
    assert "unless you take your seat back" in await bo.answer("leave", "y")
    await ann.pick("Leave")
    assert "it ends at once and you finish last" in question_of(ann)
    await ann.press("enter")
    assert club.server.tables == []


async def test_a_rated_table_with_no_clock_goes_back_to_its_form(club):
    ann = await host(club, ("Rated", "right"), ("Turn clock", "0"))
    assert "A rated table needs a turn clock" in words_of(ann)
    await ann.press("enter")
    await ann.click("Turn clock")
    await ann.press("right", "enter")
    assert (club.table.options["rated"], club.table.options["turn_seconds"]) == (True, 10)


def test_a_past_match_may_have_no_winner():
    first = Finish(1, "Ann", 1, 100, None)
    match = PastMatch("m", "sevens", "", 0, False, [first])
    assert "won by" not in rankings.match_label("Sevens", match)
    won = replace(match, finishes=[replace(first, won=True)])
    assert rankings.match_label("Sevens", won).endswith("won by Ann")


async def test_quitting_in_a_solo_review_does_not_leave_the_match_paused(club, monkeypatch):
    stay = lan.stay_at_table

    async def stay_alone(ui, client, errands):
        client.is_solo = True
        await stay(ui, client, errands)

    monkeypatch.setattr(lan, "stay_at_table", stay_alone)
    club.server.coaches = False
    ann = await host(club, ("Hands", "2"))
    while "v Review" not in ann.text:
        await ann.press("enter")
    await ann.press("v")
    await ann.close()
    assert club.table.on_hold
    await club.terminal("Ann")
    assert (club.table.state, club.table.on_hold) == ("playing", False)


async def test_plain_mode_says_how_to_stop_once_in_each_review(club, monkeypatch):
    # The real coach is slow, and what it finds does not matter here.
    monkeypatch.setattr(judging, "measure", lambda prompt, view, move: Measure(move, move))
    monkeypatch.setattr(review, "expected_result", lambda view, move: 0.0)
    monkeypatch.setattr(review, "par_of", lambda record: [0.0] * len(record.hands))
    ann, bo = await host(club, ("Hands", "3")), await club.terminal("Bo", plain=True)
    await bo.say("watch 1")
    await ann.press("enter")
    while "Hand 2 of 3 is over" not in ann.text:
        await ann.press("enter")
    await bo.say("review", "ann")
    club.server.coaches = False
    assert "going through hand 1" in await bo.answer("the whole match")
    assert bo.heard.count("type stop") == 1
    await bo.say("stop", "back", "review", "ann")
    assert bo.heard.count("type stop") == 2
