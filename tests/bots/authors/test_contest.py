"""`contest` and `compare`, and their statistics."""

import json
import random
import shutil
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from fantan_bots.arena import comparison
from fantan_bots.arena.referee import Sitting, play_sitting
from fantan_bots.arena.schedule import contest_rounds
from fantan_bots.arena.sequential import Verdict
from fantan_bots.arena.terms import Terms
from fantan_bots.contest import command as contest
from fantan_bots.contest.entries import find_entrants, find_entry
from fantan_bots.contest.ranking import _critical_t
from fantan_bots.processes.specs import check_spec
from fantan_bots.strategies import StrategyError
from fantan_protocol.records.files import read_path
from fantan_rules import GAMES
from fantan_rules.records.playback import play_back
from tests.benchmarks import statistics
from tests.bots.arenas import command, heard

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
CHOOSES = "import tools\nclass Bot:\n    def choose(self, prompt, view): ..."
UNIT_TEST = "import unittest\nclass Cases(unittest.TestCase): ..."


def write_all(folder, files):
    """Each is executable, as on a memory stick."""
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.encode())
        (folder / name).chmod(0o755)


def entrants_in(folder, notes):
    return [entrant.strategy for entrant in find_entrants([str(folder)], notes.append)]


@pytest.fixture
def report(capfd):
    def run(module, *arguments):
        # The programs here keep notes in the test's folder.
        trusted = ["--trusted"] * (module is contest)
        assert command(module, *arguments, *trusted, "--seed", 1, "--json") == 0
        return json.loads(capfd.readouterr().out)

    return run


@pytest.mark.parametrize(("entrants", "seats"), [(2, 4), (3, 4), (4, 4), (5, 3), (6, 8), (12, 4)])
def test_everybody_has_every_seat_of_every_deal_and_meets_the_others_evenly(entrants, seats):
    rounds, met = contest_rounds(entrants, seats, 1000, "1"), Counter()
    assert [deal for each in rounds for deal in each.deals] == list(range(1000))
    for each in rounds:
        for in_one_seat in zip(*each.seatings, strict=True):
            assert sorted(in_one_seat) == list(range(entrants))
        met.update(pair for table in each.seatings for pair in combinations(sorted(table), 2))
    meetings = [met[pair] for pair in combinations(range(entrants), 2)]
    assert max(meetings) <= 1.25 * min(meetings)


@pytest.mark.parametrize("game", ["sevens", "british"])
def test_the_best_come_first_and_only_real_gaps_are_claimed(report, game):
    players = report(
        contest, "random", "steady", "random", "--seats", 3, "--game", game, "--deals", 24
    )["players"]
    assert [player["strategy"] for player in players] == ["steady", "random", "random"]
    assert {player["name"] for player in players} == {"steady", "random", "random 2"}
    assert [player["ahead_of"] for player in players] == [[2, 3], [], []]


def test_a_fault_costs_a_random_move_and_the_last_disqualifies(report, program, tmp_path):
    # In seat 0 it crashes once, and is started again. The other always moves illegally.
    once = program(
        "if p['seat'] == 0 and p['number'] == 3: sys.exit('oops')", "move(p['moves'][0])"
    )
    always = program("move('ready')", file="always.py")
    flags = "--seats", 3, "--deals", 1, "--faults", 2, "--records", tmp_path / "hands"
    *others, last = report(contest, always, once, "random", *flags)["players"]
    assert (last["strategy"], last["faults"], last["disqualified"]) == (always, 2, True)
    (crasher,) = (player for player in others if player["strategy"] == once)
    assert (crasher["faults"], crasher["disqualified"]) == (1, False)
    assert crasher["first_fault"] == "its process exited with status 1, after printing 'oops'"
    assert all(messages[1]["type"] == "dealt" for messages in heard(tmp_path))
    for record in (entry.record for entry in read_path(tmp_path / "hands")):
        assert play_back(record).result == record.result and record.stand_in_moves


def test_a_disqualification_falls_on_the_same_move_whatever_the_cores(report, program):
    erring = program("move('ready' if p['number'] == 4 else p['moves'][0])")
    arguments = erring, "random", "steady", "--seats", 3, "--deals", 1, "--faults", 2
    assert report(contest, *arguments) == report(contest, *arguments, "--cores", 2)


def test_the_table_says_who_is_out_and_why_in_harmless_text(tmp_path, capfd):
    (tmp_path / "shouts.py").write_text(
        "class Bot:\n    choose = print('noise'); raise OSError('\\x1b[2Jno')"
    )
    flags = "--seats", 3, "--deals", 20, "--faults", 1, "--seed", 1, "--trusted"
    command(contest, tmp_path, "steady", "random", *flags)
    output, errors = capfd.readouterr()
    rows = [line.split() for line in output.splitlines() if line]
    assert (rows[1][:2], rows[1][-1], rows[3][-1]) == (["1", "steady"], "2", "(disqualified)")
    assert "first fault: cannot load shouts.py: OSError: [2Jno" in output
    assert "noise" not in output + errors and "round 2 of 2" in errors


@needs_node
def test_a_folder_gives_its_bots_and_says_what_it_leaves_out(tmp_path):
    files = {
        "ann.py": CHOOSES,
        "bo b.mjs": "",
        "broken.py": "def (",
        "cy/bot.py": CHOOSES,
        "cy/old.py": CHOOSES,
        "cy/slip.py": CHOOSES.replace("choose", "chose"),
        "cy/tools.py": "",
        "di/one.py": CHOOSES,
        "di/two.py": CHOOSES,
        "tools.py": "class Tool: ...",
        "._ann.py": "\0",
        "__MACOSX/ann.py": "\0",
        "Zoe\u0308 Li_48213_assignsubmission_file_/work/src/player.py": CHOOSES,
        "ed/bot.zip": "PK",
    }
    write_all(tmp_path, files)
    (tmp_path / "link").symlink_to(tmp_path / "cy")
    notes = []
    entrants = find_entrants([str(tmp_path)], notes.append)
    own = {each.name: [Path(path).name for path in each.paths] for each in entrants}
    assert own == {
        "Zoë Li": ["Zoe\u0308 Li_48213_assignsubmission_file_"],
        "ann": ["ann.py", "tools.py"],
        "bo b": ["bo b.mjs"],
        "broken": ["broken.py"],
        "cy": ["cy"],
    }
    assert [note.replace(f"{tmp_path}/", "") for note in notes] == [
        f"taking each file and folder in {tmp_path} for an entry",
        "left out ._ann.py: its name begins with '.'",
        "entered Zoë Li: Zoe\u0308 Li_48213_assignsubmission_file_/work/src/player.py, "
        "with its folder",
        "left out __MACOSX: macOS adds it to archives, and it holds no entries",
        "entered ann: ann.py, with tools.py",
        "entered bo b: exec:node 'bo b.mjs'",
        "entered broken: broken.py, but it does not compile: invalid syntax (broken.py, line 1)",
        "entered cy: cy/bot.py, with its folder",
        "  passed over old.py",
        "  passed over slip.py: it has no class with a method choose",
        "left out di: it has several bots (one.py; two.py): keep one, or name one file bot",
        "left out ed: it has no bot (bot.zip: it is an archive: unpack it)",
        "left out link: it is a link, which could lead anywhere: name it to enter it",
        "left out tools.py: ann.py imports it",
    ]


@needs_node
@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"ann/Bot.py": CHOOSES, "ann/old.py": CHOOSES}, "Bot.py"),
        ({"ann/player.py": CHOOSES, "ann/train.py": "import player\nclass T: ..."}, "player.py"),
        ({"ann/player.py": CHOOSES, "ann/README": "Mine."}, "player.py"),
        ({"ann/src/bot.py": CHOOSES, "ann/notes.py": "def ("}, "bot.py"),
        ({"ann/bot.py": CHOOSES, "ann/old/bot.py": CHOOSES}, "ann/bot.py"),
        ({"ann/src/mine.py": CHOOSES, "ann/cases.py": UNIT_TEST}, "mine.py"),
        ({"ann/base.py": CHOOSES, "ann/b.py": "import base\nclass B(base.Bot): ..."}, "/b.py"),
        ({"ann/lib/a.py": CHOOSES, "ann/b.py": "from lib.a import *\nclass B(Bot): ..."}, "/b.py"),
        ({"ann/main.js": 'require("./lib/cards")', "ann/lib/cards.js": ""}, "main.js"),
        ({"ann/ann/player.py": CHOOSES}, "player.py"),
        ({"ann/main.mjs": "import {x} from './cards.mjs'", "ann/cards.mjs": ""}, "main.mjs"),
        ({"ann/main.js": 'require("./cards")', "ann/cards.js": ""}, "main.js"),
        ({"ANN.PY": "\ufeff" + CHOOSES.replace("\n", "\r\n")}, "ANN.PY"),
        ({"ann.py": "def choose(prompt, view): ..."}, "ann.py"),
    ],
)
def test_an_entry_is_found_as_students_hand_it_in(tmp_path, files, entry):
    write_all(tmp_path, files)
    spec = find_entry(str(tmp_path), print).strategy
    assert entrants_in(tmp_path, []) == [spec]
    assert spec.rstrip("'").endswith(entry)
    if not spec.startswith("exec:"):
        check_spec(spec)


@pytest.mark.parametrize("other", ["def (", CHOOSES, f"import starter\n{CHOOSES}"])
def test_nothing_is_guessed_between_two_bots(tmp_path, other):
    write_all(tmp_path, {"starter.py": CHOOSES, "src/final.py": other, "run.py": "import final"})
    notes = []
    with pytest.raises(StrategyError, match="would leave"):
        find_entry(str(tmp_path), notes.append)
    assert "several bots (src/final.py" in notes[0] and "starter.py" in notes[0]


def test_a_named_folder_with_one_bot_is_one_entry_and_names_are_numbered_at_once(tmp_path):
    folders = ["Ann_1111_file", "Ann_2222_file", "steady"]
    write_all(tmp_path, {f"{each}/mine.py": "def choose(p, v): ..." for each in folders})
    named, notes = [str(tmp_path / each) for each in folders], []
    entrants = find_entrants([*named, "steady"], notes.append)
    assert [each.paths for each in entrants] == [*zip(named), ()]
    assert [each.name for each in entrants] == ["Ann", "Ann 2", "steady 2", "steady"]
    for entrant, note in zip(entrants[:3], notes, strict=True):
        assert note.startswith(f"entered {entrant.name}:") and "must be in a class" in note


@pytest.mark.parametrize(
    ("entrants", "cause"),
    [
        (["steady", sys.executable], "not Python: give its command"),
        (["steady"], "2 to 50"),
        (["steady"] * 51, "not 51"),
        (["steady", "no.py"], "cannot read"),
    ],
)
def test_a_contest_that_cannot_be_held_is_refused(entrants, cause):
    with pytest.raises(StrategyError, match=cause):
        command(contest, *entrants)


def test_students_t_agrees_with_the_tables():
    critical = [_critical_t(freedom) for freedom in (1, 2, 7, 30)]
    assert critical == pytest.approx([12.706, 4.303, 2.365, 2.042], abs=0.001)


def test_a_contests_intervals_hold_the_truth_and_are_not_idly_wide():
    misses, false_gaps = statistics.contest_errors(7, 80, 20, random.Random(1))
    assert 0 < misses < 0.08 and false_gaps <= 0.1


@pytest.mark.parametrize("noise", ["+1, but -19 in 1 of 20", "+10, but -400 in 1 of 41"])
def test_looking_after_every_deal_seldom_parts_equal_bots(noise):
    rng, bound = random.Random(1), 400 if "400" in noise else 20
    verdicts = Counter(
        statistics.compare(statistics.NOISES[noise], rng, 300, bound=bound)[0] for _ in range(60)
    )
    assert verdicts[Verdict.UNDECIDED] >= 57


def test_a_run_of_small_gains_proves_nothing_while_a_rare_loss_could_undo_it():
    verdict, deals = statistics.compare(lambda rng: 1, None, 2000)
    # A bot that loses 399 in one deal of 400 is no better, and would seldom have so long a run.
    assert verdict == Verdict.BETTER and (1 - 1 / 400) ** deals < 0.025


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_results_stay_within_the_bounds_that_a_comparison_counts_on(game):
    for seats in (game.min_seats, game.max_seats):
        sitting = Sitting((0,) * seats, 0, range(10))
        changes = play_sitting(Terms(("random",), game.name), sitting, lambda: None).changes
        results = [change for hand in changes for change in hand]
        assert max(results) - min(results) <= game.widest_gap(game.rules({}), seats)


@pytest.mark.parametrize(
    ("name", "options", "gap"),
    [
        ("sevens", {}, 400),
        ("sevens", {"level": 2}, 800),
        ("british", {}, 13),
        ("badam-satti", {"ace_high": True}, 4 * (14 + 13 + 12) + 11),
        ("british", {"scoring": "pips"}, 4 * 15 + 9 * 10),
        ("ristiseiska", {"scoring": "faces"}, 4 * 91),
        ("cinquillo", {"scoring": "winner"}, 5 + 40),
        ("shichi-narabe", {}, 3),
        ("bank", {}, 100 + 275 + 1),
        ("bank", {"banker": "rotate"}, 400),
    ],
)
def test_the_bounds_at_four_seats(name, options, gap):
    assert GAMES[name].widest_gap(GAMES[name].rules(options), 4) == gap


@pytest.mark.parametrize(("lead", "verdict"), [(1, "better"), (-1, "worse"), (0, "even")])
def test_the_sequential_test_decides(lead, verdict):
    normal = statistics.NOISES["normal"]
    assert (
        statistics.compare(normal, random.Random(1), 2000, lead, margin=0.7, bound=20)[0] == verdict
    )


def test_a_comparison_stops_when_it_knows_and_fewer_points_are_better(report):
    result = report(comparison, "random", "steady", "--game", "shichi-narabe", "--seats", 3)
    assert result["verdict"] == "better" and result["deals"] < 150
    assert 0 <= result["interval"][0] < result["lead"] < result["interval"][1]


def test_a_comparison_gives_both_the_same_cards_and_the_same_chance(report):
    result = report(comparison, "novice", "novice", "--against", "random", "--deals", 3)
    assert result == {"verdict": "undecided", "deals": 3, "lead": 0, "interval": None}


def test_an_entrant_that_hangs_in_a_worker_costs_only_itself(report, program):
    hanging = program("time.sleep(99) if p['number'] == 2 else move(p['moves'][0])")
    flags = "--seats", 3, "--deals", 1, "--faults", 1, "--move-seconds", 0.2, "--cores", 2
    *others, last = report(contest, hanging, "steady", "random", *flags)["players"]
    assert (last["strategy"], last["first_fault"]) == (hanging, "it gave no answer within 0.2 s")
    assert [(each["faults"], each["disqualified"]) for each in others] == [(0, False)] * 2
