"""An evening at the terminal in the pseudo-language, on the full screen and in plain mode."""

import re
from functools import cache

import pytest

from fantan_boards.languages import PSEUDO
from fantan_bots.coach import judging, review
from fantan_bots.coach.measuring import Measure
from fantan_client.child_server import ChildServer
from fantan_client.drawing.canvas import Canvas
from fantan_client.flows import home, lan
from fantan_protocol.language import ENGLISH, speaking, tr
from fantan_server.names import COMPUTER_NAMES
from tests.client import club as clubs
from tests.client.real_table import NAMES
from tests.language.pseudo import plain_words
from tests.server import bench

KEYS = ["Enter", "Esc", "Tab", "Space", "Backspace", "Home", "End", "Ctrl", "TS"]
OWN = [*NAMES, *COMPUTER_NAMES, *bench.STRATEGIES, *KEYS, "hello", "xyzzy", '"pause"', "(Language)"]
# An address, a sign-in key, a link's code, or a hand in little room, as `♠ATJ`.
NOT_WORDS = re.compile(r"http\S+|\S*#link=\S*|[a-z]+(-[a-z]+){5}|\S*\w{4}-\w{4}|[♠♥♦♣][2-9ATJQK]+")
# What plain mode tells the player to type: before a colon in its help, or before a label.
TYPED = re.compile(r"^[a-z]+(?=( [^ :]+)*: )|\b[a-z]+(?=( \w+)* \()|10 on [\d ]+(push)?")
COMMANDS = ["table", "hand", "scores", "tonight", "log", "log x", "hint", "rules", "help", "xyzzy"]


class Reader(clubs.Terminal):
    """It draws after every key, so that the club sees all that a player would."""

    def sheet(self, *_):
        """The window is wide enough for the labels of all the keys."""
        return super().sheet(120, 24)

    async def press(self, *keys):
        for key in keys:
            await super().press(key)
            self.sheet()

    async def choose(self, *labels):
        """Click on the translations of these."""
        for label in labels:
            self.expect(label)
            await self.click(tr(label), from_line=1)
            self.sheet()

    async def leaf_through(self, key):
        await self.press(key)
        shown = None
        while shown != (shown := self.text):
            await self.press("space")
        await self.press("escape")

    def expect(self, words):
        assert tr(words) in (self.heard or self.text), self.heard or self.text


@pytest.fixture
async def club(tmp_path, monkeypatch, mock_clock):
    """`misses` has each plain word that a terminal showed, with the text that it stood in.

    The server's own language is English, as when it has a process to itself.
    """
    misses, put, hear = {}, Canvas.put, Reader._hear

    @cache
    def check(text):
        misses.update(dict.fromkeys(plain_words(NOT_WORDS.sub("", text), OWN), text))

    def put_checked(canvas, x, y, text, style=""):
        check(text)
        return put(canvas, x, y, text, style)

    def hear_checked(terminal, line):
        check(TYPED.sub("", line))
        hear(terminal, line)

    def in_english(method):
        def call(*arguments):
            with speaking(ENGLISH):
                return method(*arguments)

        return call

    monkeypatch.setattr(clubs.Cable, "send_line", in_english(clubs.Cable.send_line))
    monkeypatch.setattr(bench.Server, "wait", in_english(bench.Server.wait))
    monkeypatch.setattr(clubs, "Terminal", Reader)
    monkeypatch.setattr(Canvas, "put", put_checked)
    monkeypatch.setattr(Reader, "_hear", hear_checked)
    monkeypatch.setattr("fantan_client.state.autosave.save_match", lambda records: "xyzzy")
    with speaking(PSEUDO):
        async with clubs.open_club(tmp_path, monkeypatch) as club:
            club.misses = misses
            yield club


async def open_table(club, game, *changes):
    """Ann hosts one hand with no waits on the full screen, and Bo sits down in plain mode."""
    ann, bo = await club.terminal("Ann"), await club.terminal("Bo", plain=True)
    await ann.press("n")
    await ann.choose(game)
    for label, key in (("Computers' pace", "0"), *changes):
        await ann.choose(label)
        await ann.press(key)
    await ann.press("enter")
    await bo.say("say hello", "xyzzy", "sit 9", "sit 1", "help", "pause", "hand")
    return ann, bo


async def test_an_evening_of_cards(club):
    ann, bo = await open_table(club, "Sevens", ("Hands", "2"), ("Same deck again", "right"))
    cy = await club.terminal("Cy")
    await cy.press("w", "tab", "escape")
    await ann.press("q", "escape", "down", "c", "enter", "tab")
    await ann.choose("Swap seats")
    await ann.press("enter", "enter")
    await ann.type("/hello\n")
    await ann.leaf_through("f5")
    await ann.press("7", "escape", "k", "c", "p", "escape", "u", "u", "o", "escape", "escape")
    await ann.press("l", "escape", "x", "escape", "f10", "f1", "tab")
    await ann.choose("Pause")
    await bo.say("7s", "table")
    await ann.press("enter", "enter")
    await cy.press("tab")
    await cy.choose("Ask for a seat")
    await cy.press("enter")
    await ann.press("tab", "down", "enter", "enter")
    cy.expect("Hand")
    await cy.press("f2")
    await bo.say(*COMMANDS, "autopass", "sound", "stand", "n", "ah", "demo")
    while tr("Next hand") not in ann.text:
        await ann.press("i", "enter")
    await ann.press("r", "escape", "w", "escape", "enter", "f2")
    ann.expect("Rematch")
    await ann.leaf_through("l")
    await ann.press("tab")
    await ann.choose("Tonight")
    await bo.say(*COMMANDS, "save", "leave", "y")
    assert club.misses == {}


async def test_a_rated_match_its_review_and_the_league(club, monkeypatch):
    def measure(prompt, view, played):
        """The real coach is slow. This one takes the last move on offer to be the best."""
        return Measure(best := prompt.moves[-1], best, 0.0, 2.0 * (best != played))

    monkeypatch.setattr(judging, "measure", measure)
    monkeypatch.setattr(review, "expected_result", lambda view, move: 0.0)
    monkeypatch.setattr(review, "par_of", lambda record: [0.0] * len(record.hands))
    ann, bo = await open_table(club, "Sevens", ("Hands", "1"), ("Rated", "right"))
    await ann.press("enter", "f7", "escape")
    await bo.say("quit", "n", "leave", "n")
    while tr("Standings") not in ann.text:
        prompt = club.cables[1].of_type("prompt")
        await ann.press("enter")
        await bo.say(*(each["moves"][0].replace("T", "10") for each in prompt[-1:]), "y")
    await ann.press("enter", "r", "escape", "v")
    ann.expect("Every choice")
    await ann.press("enter", "right", "enter")
    ann.expect("Try again")
    await ann.press("tab", "escape", "escape", "escape")
    await ann.choose("Every choice")
    await ann.press("escape", "escape", "tab")
    await ann.choose("The league", "Your page", "Head to head")
    await ann.press("escape")
    await ann.choose("Matches")
    await ann.press("enter", "right", "right", "end")
    ann.expect("Result")
    await bo.say("review", "1", "next", "try", "help", "leave", "back", "back")
    await bo.say("league", tr("Your page"), tr("Matches"), "1", "", "table", "end", "xyzzy")
    bo.expect("Its proof checks out.")
    assert club.misses == {}


async def test_the_bank_game(club, mock_clock):
    ann, bo = await open_table(club, "Chinese Fan Tan", ("Rounds", "2"), ("Odds", "right"))
    await ann.press("enter")
    await ann.leaf_through("f5")
    await ann.press("r", "1", "up", "enter", "right", "2", "3", "enter", "s", "0", "enter", "i")
    await bo.say(*COMMANDS, "withdraw", "10 on 9", "10 on 1 2 push 3", "", "hand", "ready")
    await ann.press("enter")
    ann.expect("Skip the count")
    await ann.press("enter", "enter")
    assert tr("It is not your turn.") not in await bo.answer("xyzzy")
    assert tr("It is not your turn.") in await bo.answer("10 on 3")
    await bo.say("table", "", "repeat", "ready")
    await ann.press("enter", "enter", "enter")
    ann.expect("Rematch")
    club.cables[0].drop()
    await club.settle()
    ann.expect("Reconnecting...")
    assert club.misses == {}


async def test_the_lobby_a_lesson_and_two_at_one_keyboard(club):
    ann, bo = await club.terminal("Ann"), await club.terminal("Bo", plain=True)
    await ann.press("t", "enter", "7", "d", "tab", "escape", "escape", "p", "enter", "escape")
    await ann.press("n", "enter", "enter", "tab")
    await ann.choose("Add a player at this keyboard")
    await ann.type("Cy\n")
    await ann.press("enter", "tab", "escape")
    await club.settle(5)
    ann.expect("Show my cards")
    await bo.say("learn", "2", "10 on 3", "ready")
    await club.settle(3)
    await bo.say("", "new", "", "1", "x1", "9 9", "back", "back", "watch 1", "claim 3", "table")
    bo.expect("Stop asking for a seat")
    assert club.misses == {}


async def test_accounts_and_muting(club):
    ann, bo = await open_table(club, "Sevens", ("Hands", "1"), ("Rated", "right"))
    await ann.press("enter", "tab")
    await ann.choose("Mute or unmute a player")
    await ann.press("enter")
    await bo.say("mute xyzzy", "mute Ann", "help", "mute", "", "account", tr("Sign out"), "")
    await ann.press("tab")
    await ann.choose("End early")
    await ann.press("enter")
    bo.expect("Type account to make one.")
    ann.expect("Press k to make one.")
    await ann.press("k", "enter", "enter")
    ann.expect("Done")
    await ann.press("escape", "tab")
    await ann.choose("Your account: key, devices, signing out", "Link another device")
    await ann.press("escape", "tab")
    await ann.choose("Your account: key, devices, signing out")
    await ann.press("end", "enter", "end", "enter")
    await ann.choose("Join again")
    await ann.press("enter")
    await ann.choose("Sign in with a code from another device")
    await ann.type("2222\n")
    await ann.press("escape", "down", "enter")
    await ann.leaf_through("f5")
    await bo.say("account", "1", "", "account", tr("Link another device"), "y", "account")
    await bo.say(tr("Sign out"), "2")
    bo.expect("You are signed out")
    assert club.misses == {}


@pytest.mark.parametrize("is_plain", [False, True])
async def test_the_first_menu(club, is_plain, monkeypatch):
    monkeypatch.setattr(ChildServer, "private", lambda *arguments: None)
    ann = Reader("Ann", is_plain)
    ann.nursery = club._nursery
    await ann.begin(home.home, ann.ui, lan.Access(), [])
    if is_plain:
        await ann.say("2", "", "back", "back", tr("High scores"), tr("Replay"), tr("Your name"))
    else:
        await ann.leaf_through("f5")
        await ann.choose("Set up a game", "Sevens")
        await ann.press("tab", "down", "c-d", "escape", "escape")
        await ann.choose("High scores", "Back", "Replay", "Back", "Your name")
    ann.expect("What the other players call you.")
    assert club.misses == {}


@pytest.mark.parametrize("game", ["Play or Pay", "Ristiseiska", "Shichi Narabe", "Pai Qi"])
async def test_games_with_other_moves(club, game):
    ann, bo = await open_table(club, game, ("Hands", "1"))
    await ann.press("enter")
    await bo.say("demo")
    await ann.press(*["enter"] * 6, "f2")
    ann.expect("Rematch")
    await bo.say("table")
    assert club.misses == {}
