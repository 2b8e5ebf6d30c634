"""Starting, stopping and killing real servers and their children."""

import json
import os
import random
import signal
import subprocess
import threading
import time
from contextlib import suppress

import pytest

from fantan_protocol import __version__
from tests.end_to_end.processes import (
    Plain,
    children_of,
    command,
    eventually,
    is_running,
    outcome,
    run,
    start_bots,
)

LOOPBACK = ("--host", "127.0.0.1")


@pytest.mark.parametrize("program", ["fantan", "fantan-server", "fantan-bot"])
def test_every_command_has_help_and_a_version(program):
    assert run(program, "--version")[:2] == (0, f"Fan Tan {__version__}\n")
    status, output, _ = run(program, "--help")
    assert status == 0 and f"usage: {program}" in output


def test_failures_to_start_are_one_line_with_the_remedy(shared_server, tmp_path):
    fresh = ("--data", tmp_path / "fresh")
    for flags, expected_status, words in [
        (("--port", shared_server.port, *fresh), 1, "choose another with --port"),
        (("--port", 0, "--data", shared_server.folder / "data"), 3, "another server is using"),
        (("--port", 0, "--data", shared_server.log), 1, "cannot write in"),
        (("--port", 99999, *fresh), 2, "not a port"),
        (("--port", 0, "--certificate", shared_server.log, *fresh), 2, "PEM certificate"),
        (("--port", 0, "--limit", "nesting=1", *fresh), 2, "is not one of"),
    ]:
        status, output, errors = run("fantan-server", *LOOPBACK, *flags)
        assert (status, output, errors.count("\n")) == (expected_status, "", 1) and words in errors


def test_a_read_only_folder_is_reported(server):
    server.stop()
    data = server.folder / "data"
    # Root may write anywhere, so the folder is mounted read-only, for this process alone.
    script = f'mount --bind -o ro "{data}" "{data}" || exit 77; exec "$@"'
    program = [command("fantan-server"), *LOOPBACK, "--port", "0", "--data", data]
    try:
        subprocess.run(["unshare", "-rm", "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("cannot make a mount namespace")
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "sh", *program],
        capture_output=True,
        text=True,
        timeout=60,
    )
    if done.returncode == 77:
        pytest.skip("cannot mount a folder read-only")
    assert done.returncode == 1 and f"cannot write in {data}" in done.stderr


def test_a_disk_that_fills_stops_the_server_with_a_message(start_server):
    server = start_server(prefix=("sh", "-c", 'ulimit -f 600 && exec "$@"', "sh"), trace=False)
    with Plain(server.port, "Ann") as ann:
        ann.do("create", options={"hands": 1000, "pace_ms": 0})
        ann.do("start", fill=True)
        assert "cannot save" in ann.until("goodbye")["message"]
    assert server.process.wait(20) == 1
    assert "free some disk space" in server.log.read_text().splitlines()[-1]


def test_ctrl_c_tells_the_players_and_stops_cleanly(server):
    with Plain(server.port, "Ann") as ann:
        (child,) = children_of(server.process.pid)
        server.process.send_signal(signal.SIGINT)
        goodbye = ann.receive()
        assert (goodbye["reason"], goodbye["reconnect"], ann.receive()) == ("shutdown", True, None)
    assert server.process.wait(20) == 0 and not is_running(child)


def test_the_bot_process_does_not_outlive_a_killed_server(server):
    with Plain(server.port, "Ann"):
        (child,) = children_of(server.process.pid)
    server.stop(signal.SIGKILL)
    eventually(lambda: not is_running(child))


def test_a_killed_bot_process_is_replaced_and_the_match_goes_on(server):
    with Plain(server.port, "Ann") as ann:
        ann.do("create", options={"hands": 1, "pace_ms": 0})
        ann.do("sit")
        ann.send("start", fill=True)
        prompt = ann.until("prompt")
        (child,) = children_of(server.process.pid)
        os.kill(child, signal.SIGKILL)
        ann.send("hint", prompt=prompt["number"])
        ann.send("move", prompt=prompt["number"], move=ann.until("advice")["move"])
        assert ann.play_to_the_end()["hands"] == 1
        assert children_of(server.process.pid) != [child]


def test_a_stand_in_does_not_gamble_a_stack_away(shared_server):
    with Plain(shared_server.port, "Ann") as ann:
        ann.do("create", game="bank", seats=2, options={"hands": 1, "odds": "macau"})
        ann.do("sit")
        ann.send("start", fill=True)
        ann.send("hint", prompt=ann.until("prompt")["number"])
        assert 0 < sum(bet["stake"] for bet in ann.until("advice")["bets"]) <= 5


class Witness(threading.Thread):
    """Sits with computer players, resumes by itself, and notes every move that it is told of."""

    def __init__(self, server, game):
        super().__init__(daemon=True)
        self.port = server.port
        self.told = {}
        self.ending = None
        self.hurry = False
        with Plain(self.port, game) as client:
            self.token = client.welcome["token"]
            client.do("create", game=game, options={"hands": 2, "pace_ms": 0, "level": 3})
            client.do("sit")
            client.do("start", fill=True)
        self.allowed = threading.Semaphore(0)

    def run(self):
        while not self.ending:
            with suppress(OSError, AssertionError), eventually(self.connect, 100) as client:
                self.follow(client)

    def connect(self):
        with suppress(OSError, AssertionError):
            return Plain(self.port, "Witness", token=self.token)

    def follow(self, client):
        while not self.ending and (message := client.receive()):
            match message["type"]:
                case "snapshot":
                    self.ending = message["view"]["match_ended"]
                    hand, step = message["view"]["hand_number"], len(message["view"]["history"])
                case "dealt":
                    hand, step = message["hand_number"], 0
                case "played" | "passed":
                    # A move told twice would mean that the first telling had been lost.
                    self.told.setdefault((hand, step), []).append(message.get("card", "pass"))
                    step += 1
                case "prompt":
                    if not self.hurry:
                        self.allowed.acquire()
                    client.send("move", prompt=message["number"], move=message["moves"][0])
                case "match_ended":
                    self.ending = message

    def moves_told(self):
        return len(self.told)


def test_sigkills_lose_no_move_that_anyone_was_told_of(start_server, tmp_path):
    server = start_server(trace=False)
    witnesses = [Witness(server, game) for game in ("sevens", "five-or-nine", "original")]
    bots = start_bots(
        server, "--table", "bots", "--count", 4, "--hands", 12, "--option", "level=9", "--json"
    )
    with Plain(server.port, "Looker") as looker:

        def bots_are_playing():
            looker.send("list_tables")
            tables = looker.receive().get("tables", [])
            return any(table["name"] == "bots" and table["state"] != "waiting" for table in tables)

        eventually(bots_are_playing)
    for witness in witnesses:
        witness.start()
    rng = random.Random(5)
    for _ in range(3):
        # Each table may make about 20 more moves, and the kill falls somewhere among them.
        target = sum(witness.moves_told() for witness in witnesses) + rng.randint(1, 10)
        for witness in witnesses:
            witness.allowed.release(5)
        while sum(witness.moves_told() for witness in witnesses) < target:
            assert all(witness.is_alive() for witness in witnesses)
            time.sleep(0.001)
        server.stop(signal.SIGKILL)
        server.start()
    for witness in witnesses:
        witness.hurry = True
        witness.allowed.release()
    saved = []
    for witness in witnesses:
        witness.join(60)
        assert sum(witness.ending["totals"]) == 1200 and witness.moves_told() > 50
        with witness.connect() as client:
            client.send("list_records")
            records = client.until("records")["records"]
        for (hand, step), tellings in witness.told.items():
            assert tellings == [records[hand - 1]["moves"][step]]
        saved += records
    status, output, _ = outcome(bots)
    assert status == 0 and sum(player["chips"] for player in json.loads(output)["players"]) == 3600
    (tmp_path / "hands").write_text("\n".join(map(json.dumps, saved)))
    assert "6 good, 6 with a valid proof" in run("fantan", "check", tmp_path / "hands")[1]
