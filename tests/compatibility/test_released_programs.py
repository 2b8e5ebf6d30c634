"""The programs of release 1.0, installed from this repository's history, against today's."""

import os
import re
import subprocess
from contextlib import ExitStack

import pytest

from fantan_protocol.rules import GAMES
from tests.end_to_end.processes import (
    OUR_BIN,
    Plain,
    ServerProcess,
    command,
    outcome,
    play_matches,
    start_bots,
)
from tests.end_to_end.test_installed import CHECKOUT, install

pytestmark = pytest.mark.skipif(os.name != "posix", reason="runs commands from a venv's bin folder")

RELEASE = "6e69ad5"
ITS_GAMES = [name for name in GAMES if name not in ("pai-qi", "cinquillo")]
BEYOND_IT = [
    ("pai-qi", {}),
    ("cinquillo", {}),
    ("shichi-narabe", {"tunnel": "open"}),
    ("shichi-narabe", {"passes": 1}),
]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = folder / "fantan.tar.gz"
    export = ["git", "archive", "--prefix=fantan/", "-o", archive, RELEASE]
    try:
        subprocess.run(export, cwd=CHECKOUT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git, and a clone with its history")
    return install(archive, folder / "venv")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tmp_path, stack):
    def start(bin=OUR_BIN):
        server = ServerProcess(tmp_path / "server", bin=bin, trace=False)
        stack.callback(server.stop)
        return server

    return start


class Terminal:
    """`fantan join --plain`, of either release."""

    def __init__(self, bin, server, stack):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        arguments = ["join", server.address, "--plain", "--ascii", "--name", "Ann"]
        self.process = subprocess.Popen([command("fantan", bin), *arguments], text=True, **pipes)
        stack.callback(self.process.communicate)
        stack.callback(self.process.kill)
        self.heard = ""

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)

    def hear(self, pattern):
        for line in self.process.stdout:
            self.heard += line
            if found := re.search(pattern, line):
                return found
        pytest.fail(f"never heard {pattern!r} in:\n{self.heard}")


def open_table(server, stack, name, game, options):
    """Its host is a plain client that only watches. It starts when the last seat is taken."""
    host = stack.enter_context(Plain(server.port, "Host"))
    options = {"pace_ms": 0, "auto_start": True, "review_seconds": 0, "hands": 2} | options
    host.do("create", table=name, game=game, seats=3, options=options)
    for _ in range(2):
        host.do("add_computer", strategy="steady")
    return host


def watch_a_terminal_play(bin, server, stack, tables):
    ann = Terminal(bin, server, stack)
    for number, (game, options) in enumerate(tables):
        host = open_table(server, stack, f"t{number}", game, options)
        ann.hear(rf"t{number}:")
        ann.say("sit 1")
        host.until("dealt", "covered")
        ann.hear("Type help")
        ann.say("demo")
        host.until("match_ended")
        ann.hear("the match|won every chip")
        host.do("leave")
        ann.say("leave")
        ann.hear("Lobby of")
    assert ann.heard.count("checks out") >= len(tables)
    assert not re.search("NOT check|Traceback|Reconnecting|not be checked", ann.heard), ann.heard


def bots_play(bin, server, tables):
    matches = [
        ["--table", name, "--seats", 3, "--count", 3, *more] for name, more in tables.items()
    ]
    assert {len(standings["players"]) for standings in play_matches(server, matches, bin)} == {3}


ITS_TABLES = {name: ["--game", name, "--hands", 1] for name in ITS_GAMES}


def test_its_bot_plays_all_that_it_could_and_without_stalling(released, serve):
    # Enough hands for its expert to want to stall in some.
    no_stalling = {"strict": ["--option", "stalling=false", "--hands", 15, "--strategy", "expert"]}
    bots_play(released, serve(), ITS_TABLES | no_stalling)


def test_its_terminal_plays_all_that_it_could_with_no_false_alarm(released, serve, stack):
    tables = [(game, {}) for game in ITS_GAMES] + [("sevens", {"stalling": False})]
    watch_a_terminal_play(released, serve(), stack, tables)


def test_both_are_told_to_update_where_they_would_go_wrong(released, serve, stack):
    server = serve()
    ann = Terminal(released, server, stack)
    for number, (game, options) in enumerate(BEYOND_IT):
        host = open_table(server, stack, f"t{number}", game, options)
        status, _, errors = outcome(start_bots(server, "--table", f"t{number}", bin=released))
        assert status == 1 and re.fullmatch("fantan-bot: please update Fan Tan .*\n", errors)
        ann.hear(rf"t{number}:")
        ann.say("sit 1")
        ann.hear("upgrade Fan Tan|update Fan Tan")
        host.do("leave")
    assert "Traceback" not in ann.heard


def test_todays_bot_plays_at_its_server(released, serve):
    bots_play(OUR_BIN, serve(released), ITS_TABLES)


def test_todays_terminal_plays_at_its_server(released, serve, stack):
    watch_a_terminal_play(OUR_BIN, serve(released), stack, [(game, {}) for game in ITS_GAMES])
