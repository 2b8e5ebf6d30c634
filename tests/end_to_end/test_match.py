"""The three programs at one table. CI also plays this on the lowest versions that we declare."""

import json
import subprocess

from tests.end_to_end.processes import command, outcome, run, start_bots


def test_a_person_plays_a_match_with_bots_and_its_records_check_out(server, own_folders):
    flags = ["--table", "t", "--count", 3, "--hands", 2, "--strategy", "expert", "--json"]
    bots = start_bots(server, *flags, "--name", "E" * 32)
    assert "waiting for 1 more" in bots.stderr.readline()
    join = [command("fantan"), "join", server.address, "--plain", "--name", "Ann"]
    with subprocess.Popen(join, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ann:
        ann.stdin.write(b"sit 1\n")
        ann.stdin.flush()
        heard = b""
        for line in ann.stdout:
            heard += line
            if b"Your turn" in line and heard.count(b"Your turn") == 1:
                ann.stdin.write(b"demo\n")
                ann.stdin.flush()
            elif b"the match with" in line:
                break
        ann.communicate(timeout=60)
    status, output, _ = outcome(bots)
    players = json.loads(output)["players"]
    assert (status, sum(player["chips"] for player in players)) == (0, 400), heard
    assert [player["name"] for player in players[2:]] == ["E" * 30 + " 3", "Ann"]
    (match,) = own_folders.glob("fantan/data/recent/*")
    assert "2 good, 2 with a valid proof" in run("fantan", "check", match)[1]
