"""The shared session against the real server core, on a virtual clock."""

from itertools import pairwise

import pytest
import trio

from fantan_protocol.errors import Refusal
from fantan_protocol.messages.game import MatchEnded
from fantan_protocol.messages.replies import Welcome
from fantan_protocol.messages.requests import Chat, Move, Restart
from fantan_protocol.messages.table import Snapshot
from fantan_protocol.net.connection import ConnectionLost
from fantan_protocol.net.session import Dropped, Ended
from fantan_server.config import Config
from fantan_server.router import Router
from tests.protocol.loopback import network, settled


def mover(players):
    return next(player for player in players if player.session.prompt)


async def test_an_idle_session_stays_up(autojump_clock, tmp_path):
    async with network(tmp_path) as net:
        ann = await net.join("Ann")
        await trio.sleep(1000)
        assert len(ann.cables) == 1 and ann.updates == []


async def test_a_reason_that_the_server_does_not_repeat_is_remembered(autojump_clock, tmp_path):
    async with network(tmp_path) as net:
        players = await net.seat(login={"boards": True})
        for _ in range(7):
            prompt = (up := mover(players)).session.prompt
            assert prompt.guide.why_not.keys() - {"pass"} == {*prompt.hand} - {*prompt.moves}
            await up.session.request(Move(prompt.number, prompt.moves[0]))
            await settled()


async def test_a_proxy_that_stops_forwarding_is_found_at_both_ends_within_30_seconds(
    autojump_clock, tmp_path
):
    async with network(tmp_path) as net:
        ann, bob, _ = await net.seat(turn_seconds=0)
        view = ann.session.table.view
        ann.cables[0].up = ann.cables[0].down = net.is_up = False
        await trio.sleep(30)
        assert ann.heard(Dropped) == [Dropped("The server has gone silent.")]
        assert bob.session.table.table.seats[0].presence == "dropped"
        ann.updates.clear()
        net.is_up = True
        await trio.sleep(6)
        assert [type(update) for update in ann.updates[:2]] == [Welcome, Snapshot]
        assert ann.session.table.view == view
        assert bob.session.table.table.seats[0].presence == "here"


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_a_move_or_its_reply_is_lost_and_the_move_is_made_once(
    autojump_clock, tmp_path, lost
):
    async with network(tmp_path) as net:
        players = await net.seat()
        up = mover(players)
        prompt = up.session.prompt
        setattr(up.cables[0], lost, False)
        await up.session.request(Move(prompt.number, prompt.moves[0]))
        await settled()
        assert len(up.cables) == 2
        for player in players:
            assert [past.move for past in player.session.table.view.history] == prompt.moves[:1]


async def test_reconnecting_backs_off_and_gives_up_when_patience_ends(autojump_clock, tmp_path):
    async with network(tmp_path) as net:
        ann = await net.join("Ann", patience=60)
        net.is_up = False
        await ann.cables[0].cut()
        await trio.sleep(1)
        with pytest.raises(ConnectionLost):
            await ann.session.request(Chat("hello?"))
        await trio.sleep(100)
        gaps = [later - earlier for earlier, later in pairwise(net.attempts)]
        assert gaps[0] <= 0.2 and 2.5 <= gaps[-1] <= 5 and net.attempts[-1] < 66
        assert ann.updates[-1] == Ended("Gave up reconnecting. the network is down")


async def test_a_replaced_session_does_not_reconnect(autojump_clock, tmp_path):
    async with network(tmp_path) as net:
        ann, *_ = await net.seat(turn_seconds=0)
        again = await net.join("Ann", token=ann.session.welcome.token)
        await trio.sleep(100)
        assert ann.updates[-1] == Ended("You have connected again from somewhere else.")
        assert len(ann.cables) == len(again.cables) == 1 and again.session.table.seat == 0


async def test_a_forgotten_token_makes_a_new_player_but_a_wrong_password_is_refused(
    autojump_clock, tmp_path
):
    async with network(tmp_path, Config(password="sesame")) as net:
        ann = await net.join("Ann", token="from another server", password="sesame")
        assert ann.session.welcome.token != "from another server"
        with pytest.raises(Refusal, match="not the server's password"):
            await net.join("Bob", password="barley")


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (Chat("x" * 9000), "line_too_long"),
        (Chat("\udcff"), "bad_text"),
        (Move(10**30, "7H"), "bad_field"),
    ],
)
async def test_what_no_line_can_carry_is_refused_here(autojump_clock, tmp_path, request_, code):
    async with network(tmp_path) as net:
        ann, *_ = await net.seat()
        with pytest.raises(Refusal) as refusal:
            await ann.session.request(request_)
        ann.session.send(request_)
        assert refusal.value.code == ann.updates[-1].code == code
        await ann.session.request(Chat("still here"))


async def test_a_bug_in_one_connection_ends_only_that_one(
    autojump_clock, tmp_path, monkeypatch, caplog
):
    real_receive = Router.receive

    def receive(router, peer, line, may_wait):
        if b"boom" in line:
            raise ZeroDivisionError
        return real_receive(router, peer, line, may_wait)

    monkeypatch.setattr(Router, "receive", receive)
    async with network(tmp_path) as net:
        players = await net.seat(hands=1)
        with pytest.raises(ConnectionLost):
            await players[0].session.request(Chat("boom"))
        for player in players:
            await player.play_on()
        await trio.sleep(5)
        assert [len(player.cables) for player in players] == [2, 1, 1]
        assert all(player.heard(MatchEnded) for player in players)
        assert "ZeroDivisionError" in caplog.text


async def test_a_restart_closes_the_open_prompt(autojump_clock, tmp_path):
    async with network(tmp_path) as net:
        players = await net.seat()
        up, prompts = mover(players), []
        up.session.on_update = lambda update: prompts.append(up.session.prompt)
        await players[0].session.request(Restart())
        await settled()
        assert prompts[0] is None and len(up.cables) == 1
