"""The example bots, which import nothing of ours, play a whole match beside our own."""

import shutil
import subprocess
import sys

import pytest

from tests.docs.reference import DOCS
from tests.end_to_end.processes import Plain, outcome, start_bots

EXAMPLES = DOCS / "examples"


def example(server, table, *command):
    return subprocess.Popen(
        [*command, "127.0.0.1", str(server.port), table],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_the_python_and_javascript_bots_share_a_table_with_ours(shared_server):
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    if not (EXAMPLES / "node_modules").exists():
        pytest.skip("run `npm install` in docs/examples first")
    ours = start_bots(shared_server, "--table", "t", "--count", 2)
    assert "waiting for 2 more" in ours.stderr.readline()
    python = example(shared_server, "t", sys.executable, EXAMPLES / "bot.py")
    node = example(shared_server, "t", "node", EXAMPLES / "bot.mjs")
    for status, output, errors in map(outcome, (ours, python, node)):
        assert (status, errors) == (0, "")
        assert "Python bot" in output and "Node bot" in output


def test_the_python_bot_plays_every_game_unchanged(shared_server):
    with Plain(shared_server.port, "Host") as host:
        for game in host.welcome["games"]:
            options = {"hands": 1, "pace_ms": 0, "auto_start": True}
            host.do("create", table=game["name"], game=game["name"], seats=3, options=options)
            host.do("add_computer")
            host.do("add_computer")
            status, output, errors = outcome(
                example(shared_server, game["name"], sys.executable, EXAMPLES / "bot.py")
            )
            assert (status, errors) == (0, "") and "Python bot" in output
            host.do("leave")
