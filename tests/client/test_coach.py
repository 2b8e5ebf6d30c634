"""Lessons, reviews and trying again, on the full screen and in plain mode."""

import re
from contextlib import closing

import pytest

from fantan_boards.catalogue import games_in_full
from fantan_client.drawing.canvas import Sheet
from fantan_client.drawing.charts import draw_chart
from fantan_client.flows import lan
from fantan_client.flows.coach import replay
from fantan_client.forms.menu import Chart
from fantan_client.look import Look
from fantan_client.state.viewer import RecordViewer
from fantan_client.storage.hands import last_match
from fantan_client.text.describe import advice
from fantan_client.text.replays import in_brief
from fantan_protocol.language import ENGLISH
from fantan_protocol.messages.coach import Parts, Tally
from fantan_protocol.messages.replies import Advice
from tests.client.club import open_club
from tests.client.real_table import RealTable, holding
from tests.client.staging import at_table, connected
from tests.client.test_evening import host
from tests.server import bench


@pytest.fixture
async def club(tmp_path, monkeypatch, mock_clock):
    """The real coach is slow, so its first answer serves for every hand."""
    answers, judged = [], bench.judged
    monkeypatch.setattr(bench, "judged", lambda order: answers[0] if answers else keep(order))

    def keep(order):
        answers.append(judged(order))
        return answers[0]

    async with open_club(tmp_path, monkeypatch) as club:
        yield club


def side_of(terminal):
    """The words beside the layout."""
    return " ".join(" ".join(line.split("│")[-2] for line in terminal.lines()[4:16]).split())


async def play_out(club, terminal, until):
    for _ in range(60):
        await club.settle(3)
        if until in terminal.text:
            return
        await terminal.press("enter")
    pytest.fail(terminal.text)


async def test_the_lesson_is_offered_played_with_the_real_keys_and_kept_nowhere(club):
    ann = await club.terminal("Ann")
    ann.ui.preferences.override(auto_pass=True)
    assert "New to Fan Tan? Press t" in ann.text
    await ann.press("t", "enter")
    assert "Open with a seven (1 of 5)" in side_of(ann)
    assert "Type 7d" in ann.text
    await ann.type("7d")
    assert "Good. After your 7♦" in side_of(ann)
    await play_out(club, ann, "Press p to pass")
    await play_out(club, ann, "That is the game")
    await ann.press("r")
    assert "(1 of 5)" in side_of(ann)
    await ann.press("escape")
    assert "you are Ann" in ann.text
    assert "New to Fan Tan" not in ann.text
    assert last_match() is None and club.cables[-1].of_type("left")


async def test_the_bank_lesson_in_plain_mode(club):
    ann = await club.terminal("Ann", plain=True)
    assert "A heap of beans" in await ann.answer("learn", "2")
    await ann.say("10 on 3", "ready")
    await club.settle(3)
    assert re.search(r"The count\n.*bets on \d win[\s\S]*Press Enter to finish", ann.heard)
    assert "Lobby of" in await ann.answer("")

    # The learner is one player, even after quitting in the middle of a lesson.
    await ann.say("learn", "2")
    await ann.close()
    ann = await club.terminal("Ann", plain=True)
    assert "Open with a seven" in await ann.answer("learn", "1")
    assert [player.name for player in club.server.stores.accounts.everyone()] == ["Ann", "Learner"]


async def test_a_review_leads_to_the_board_and_to_another_try_and_gives_way_to_a_turn(club):
    ann = await host(club, ("Hands", "2"))
    await ann.press("enter")
    await play_out(club, ann, "v Review")
    await ann.press("v")
    assert re.search(
        r"(?s)Ann (won|lost|broke).*deal was worth.*▲ a mistake.*Turn \d+ cost", ann.text
    )
    await ann.press("enter")
    assert "Better to" in side_of(ann)
    totals = club.table.match, club.table.evening
    await ann.press("enter")
    assert "Last time you" in side_of(ann)
    await ann.press("escape")
    assert "moment 1 of" in ann.text
    assert (club.table.match, club.table.evening) == totals

    for _ in range(7):
        await club.settle(5)
    assert "It is your turn at the table" in ann.text
    await ann.press("enter")
    assert "Hand 2 of 2" in ann.text
    await play_out(club, ann, "r Rematch")
    await ann.press("v")
    assert re.search(r"(?s)for 2 hands.*costliest habit: .*Hand 1: Turn.*mattered", ann.text)
    await ann.press("enter")
    assert "hand 1: Ann · moment 1 of 1" in ann.text
    await ann.press("enter")
    assert "Last time you" in side_of(ann)

    bo = await club.terminal("Bo", plain=True)
    assert "Whose play?" in await bo.answer("watch 1", "review")
    told = await bo.answer("ann")
    assert re.search(r"(?s)going through hand 2 of 2.*costliest habit: .*Hand 2.*deal ", told)
    assert re.search(r"turn by turn: .*\(mistake\).*The result", await bo.answer("hand 1"))
    assert re.search(r"Your hand: .*\nTurn \d+ cost.*\nAnn ", await bo.answer("1"))
    assert "Last time you" in await bo.answer("try")


async def test_each_holder_of_a_seat_reviews_only_their_own_hands(club):
    ann = await host(club, ("Hands", "3"), ("Time for results", "0"))
    bo, cy = await club.terminal("Bo", plain=True), await club.terminal("Cy", plain=True)
    await bo.say("sit 1")
    await ann.press("enter")
    await bo.say("demo")
    while "Hand 2 of 3" not in ann.text:
        await ann.press("enter")
    await bo.say("leave", "y")
    await cy.say("watch 1", "claim 2")
    await ann.pick("Let Cy take")
    await ann.press("enter")
    await cy.say("demo")
    await ann.press("f2")
    assert re.search(r"\d\. Bo: .*, gave the match up to Cy\.", cy.heard)
    assert re.search(r"\d\. Bo .* gave the match up to Cy", ann.text)

    assert "Sevens, hand 1: Bo" in await bo.answer("watch 1", "", "review")
    assert "The whole match" not in bo.heard
    assert re.findall(r"going through hand (\d)", await cy.answer("review")) == ["2", "3"]


async def test_a_solo_review_stops_the_clock(club, monkeypatch):
    stay = lan.stay_at_table

    async def stay_alone(ui, client, errands):
        client.is_solo = True
        await stay(ui, client, errands)

    monkeypatch.setattr(lan, "stay_at_table", stay_alone)
    ann = await host(club, ("Hands", "2"))
    await ann.press("enter")
    began = club.server.now
    await play_out(club, ann, "v Review")
    before = club.server.now - began
    await ann.press("v")
    await club.settle(5)
    assert "deal was worth" in ann.text
    await ann.press("escape")
    await club.settle(5)
    assert "v Review" in ann.text
    club.cables[0].do("end")
    [ended] = club.cables[0].of_type("match_ended")
    assert ended["seconds"] == pytest.approx(before + 5, abs=1)


async def test_a_slow_review_can_be_stopped(club):
    club.server.coaches = False
    ann = await host(club)
    await ann.press("enter", "f2")
    await ann.press("v")
    assert "Esc Stop" in ann.text
    await ann.press("escape")
    assert "r Rematch" in ann.text

    bo = await club.terminal("Bo", plain=True)
    assert "type stop" in await bo.answer("watch 1", "review", "ann")
    assert await bo.answer("help") == ""
    await bo.say("Stop")
    await bo.say("review", "ann", "", "back")
    assert "Whose play?" in await bo.answer("review")
    assert "Ann" in await bo.answer("back", "scores") and "rules:" not in bo.heard


async def test_the_replay_viewer_hands_its_record_to_the_coach(club):
    ann = await host(club)
    await ann.press("enter", "f2")
    reviewed = []

    async def review(record):
        reviewed.append(record.hand_number)

    async with connected() as staging:
        with closing(RecordViewer(None)) as viewer:
            await staging.begin(replay, staging.ui, viewer, review)
            await staging.press("v", "escape")
    assert (reviewed, staging.answers) == ([1], [None])


@pytest.mark.parametrize("game", games_in_full(ENGLISH)[1:], ids=lambda game: game.name)
async def test_a_new_game_is_introduced_in_full_until_the_first_move(game):
    match = RealTable(game.name).play_until(lambda view: view.turn in (0, None))
    async with at_table(match) as staging:
        assert game.about.difference in side_of(staging)
        match.play()
        await staging.tell(*match.news())
        assert "New to you" not in staging.text
    async with at_table(match) as staging:
        assert "New to you" not in staging.text


async def test_a_hint_gives_its_reason():
    async with at_table(holding("7S")) as staging:
        said = advice(Advice("7S", [], "It opens the way."), staging.client.own_turn())
    assert said == "Hint: Play 7♠. It opens the way."


@pytest.mark.parametrize("values", [[0], [-3.5, 2, 9], [1e308, -1e308, float("nan")], [1, 2] * 500])
def test_any_chart_stays_in_its_place(values):
    sheet = Sheet(60, 9, Look())
    draw_chart(sheet.canvas.area(0, 0, 50, 8), Chart("t", values, ("a", "z"), "", [0]))
    rows = ["".join(text for _, text in row) for row in sheet.cells]
    assert "▲" in rows[7]
    assert not (rows[8] + "".join(row[50:] for row in rows)).strip()


def test_the_parts_in_brief_add_up_as_they_are_read():
    tally = Tally(1, "chips", -8.05, -3.95, 1, parts=Parts(-3.24, -0.04, -8.72))
    assert in_brief(tally) == "deal -3.2, play +0.0, rest -8.8, 1 mistake"
    assert in_brief(Tally(1, "chips", 3.0, 0.0, 0)) == "no mistake", "as a released server tells it"
