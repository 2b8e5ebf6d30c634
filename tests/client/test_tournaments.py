"""A tournament in both interfaces, from making it to finding it again in the league."""

import pytest
from msgspec import convert

from fantan_client import league
from fantan_client.cli import parse_arguments
from fantan_client.flows import lan
from fantan_client.forms.rules import named_sets
from fantan_client.forms.tournament import with_playable_sets
from fantan_client.text.rankings import season_in_words
from fantan_protocol.messages.catalogue import GameInfo
from fantan_protocol.messages.tournament import TournamentPlan
from fantan_protocol.net.session import Login
from fantan_protocol.net.tls import NO_TLS
from tests.client.club import ADDRESS, Terminal, open_club
from tests.client.test_league import play_rated
from tests.server.test_owner import act
from tests.server.tournaments.hall import Hall


@pytest.fixture
async def club(tmp_path, monkeypatch, mock_clock):
    async with open_club(tmp_path, monkeypatch) as club:
        yield club


def table_of(hall, name):
    return next(table["number"] for table in hall.show()["tables"] if name in table["names"])


async def test_rules_that_a_tournament_cannot_play_are_not_offered(club):
    ann = club.server.join("Ann", understands=["variants", "boards"])
    games = convert(ann.of_type("welcome")[0]["games"], list[GameInfo])
    plan = convert(ann.do("plan_tournament"), TournamentPlan)
    offered = [rules for game in games for rules in named_sets(with_playable_sets(game, plan))]
    assert {rules.options.get("length", "hands") for rules in offered} == {"hands"}
    assert len(offered) < sum(len(game.about.sets) for game in games)


async def test_the_director_makes_a_tournament_and_runs_it_from_a_seat(club):
    ann = await club.terminal("Ann")
    await ann.press("o", "enter", "enter", "down", "1", "tab")
    await ann.type("Cup")
    await ann.press("down", "down", "2", "down", "right", "enter")
    assert "It takes about 10 minutes." in ann.text
    await ann.press("enter", "enter")
    assert "?tournament=Cup" in ann.text and "▀" in ann.text
    await ann.press("escape")
    await ann.click("Play in it too")
    others = [club.server.join(name) for name in ("Bo", "Cy")]
    for other in others:
        other.do("enter", tournament="Cup")
        other.plays = True
    await club.settle(1)
    await ann.click("Start round 1")
    await club.settle(1)
    assert "Table 1 · 4:59 · Sevens" in ann.text
    await ann.pick("Add a player")
    assert "a device of their own" in ann.text
    await ann.press("enter", "f4")
    await ann.click("Pause all tables")
    await club.settle(1)
    await ann.press("escape")
    assert "The director has paused all the tables." in ann.text
    await ann.press("enter")
    await ann.click("Play on")
    await ann.click("Correct a score")
    await ann.type("\nx\n")
    assert "Type a number" in ann.text
    await ann.press("backspace")
    await ann.type("-2,5\nLate\n")
    await club.settle(1)
    assert "corrected by -2.5" in ann.text
    await ann.press("escape")
    while "Your turn" in ann.text:
        await ann.press("enter")
    await club.settle(1)
    assert "These cards usually" in ann.text
    # Enter leads to the tournament's screen, and one too many starts nothing.
    await ann.press("enter", "enter", "enter", "escape")
    await ann.click("Save as CSV")
    (saved,) = club.server.folder.rglob("*.csv")
    sheet = others[0].do("export_tournament", tournament="Cup")
    assert saved.read_bytes() == sheet["text"].encode()
    await ann.press("escape")
    await ann.click("Start round 2")
    assert "Table 1" in ann.text and "Your turn" in ann.text
    await ann.press("l")
    assert ann.text.count("Hand 1 of 1:") == 2, "once in the log, and once beside the layout"


async def test_a_guest_in_plain_mode_enters_by_the_link_and_is_moved(club, monkeypatch, mock_clock):
    hall = Hall(club.server, entrants=5, password="sesame")
    link = parse_arguments(["join", "http://127.0.0.1:7752/?tournament=Cup"]).link

    async def run(self):
        await lan.join(self.ui, lan.Access(tls=NO_TLS, link=link), ADDRESS)

    monkeypatch.setattr(Terminal, "run", run)
    ann = await club.terminal("Ann", plain=True)
    assert "Type enter (Enter the tournament)" in ann.heard
    assert "not the tournament's password" in await ann.answer("enter", "guess")
    await ann.say("enter", "sesame", "back", "league")
    hall.do("next_round")
    await club.settle(1)
    assert "Your hand:" in ann.heard, "the round takes her out of the league's menu"
    own = table_of(hall, "Ann")
    hall.do("end_table", table=own)
    await club.settle(1)
    assert f"Table {3 - own} (0 of 1 played)" in await ann.answer("tournament")
    watched = await ann.answer("watch", "1")
    assert all(name in watched for name in hall.show()["tables"][2 - own]["names"])
    hall.play_out()
    await club.settle(1)
    assert "Standings:" in ann.heard.rpartition(watched)[2]

    club.cables[0].drop()
    hall.do("next_round")
    ann.heard = ""
    await club.settle()
    mock_clock.jump(1)
    await club.settle()
    await club.settle(1)
    assert "Round 2 of 2" in ann.heard and "Your hand:" in ann.heard
    hall.do("end_table", table=table_of(hall, "Ann"))
    hall.play_out()
    await club.settle(1)
    place = next(row["place"] for row in hall.show()["standings"] if row["name"] == "Ann")
    assert f"Your place is {place} of 6." in ann.heard
    assert f"Cup: Place: {place} of 6" in await ann.answer("league", "your page")
    assert f"#{place} Ann" in await ann.answer("cup", "standings")


async def test_a_shared_keyboard_is_parted_when_a_round_begins(club):
    hall = Hall(club.server, entrants=2)
    ann = await club.terminal("Ann")
    await ann.press("o", "enter", "enter", "escape", "n", "enter", "enter")
    await ann.pick("Add a player")
    await ann.type("Bo\n")
    hall.do("next_round")
    await club.settle(1)
    assert "Bo: In a tournament each player" in ann.text
    assert [cable.hung_up for cable in club.cables] == [False, True]


async def test_a_past_season_is_read_with_its_winner(club):
    play_rated(club.server, "Bo", "Cy")
    act(club.server, "new-season")
    past = await league._fetch(Login(ADDRESS, league.READER, dial=club.dial), "club", 1)
    won = f"{past.players[0].name} won the season."
    assert won in season_in_words(past)[0]
    ann = await club.terminal("Ann", plain=True)
    assert "#1" not in await ann.answer("league")
    assert won in await ann.answer("season")
    assert f"#1 {past.players[0].name}" in await ann.answer("2")
