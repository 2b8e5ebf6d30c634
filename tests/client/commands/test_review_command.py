"""`fantan review`, with its real server and coach."""

import json
import os

import msgspec
import pytest

from fantan_boards.verdicts import summed
from fantan_bots.coach.review import review
from fantan_client.review import in_words, match_in_words, with_every_name
from tests.bots.test_coach import dealt, played_out
from tests.end_to_end.processes import run


def test_each_record_gets_a_line_and_a_bad_one_stops_nothing(tmp_path):
    # More moves than a public server would take.
    record = played_out(dealt(8), ["pass"] * 8 * 130, chips=9000)
    good = msgspec.to_builtins(record)
    lines = [good | {"moves": ["KH"]}, {"game": "bank"}, good]
    (tmp_path / "hands").write_text("junk\n[]\n" + "\n".join(map(json.dumps, lines)))
    (scratch := tmp_path / "scratch").mkdir()
    env = os.environ | {"FANTAN_HOME": str(tmp_path / "home"), "TMPDIR": str(scratch)}
    status, printed, complaints = run(
        "fantan", "review", str(tmp_path / "hands"), "--seat", "7", "--json", env=env
    )
    *errors, figures = map(json.loads, printed.splitlines())
    assert (status, complaints, list(scratch.iterdir())) == (1, "", [])
    causes = [
        "line 1: This is not JSON",
        "line 2: The list",
        "line 3: The move",
        "line 4: The bank",
    ]
    assert [e["error"][: len(cause)] for e, cause in zip(errors, causes, strict=True)] == causes
    assert list(figures) == ["decisions", "luck", "skill", "deal", "play", "rest", "habit"]
    assert list(figures["decisions"][0]) == ["index", "played", "best", "loss", "gain", "is_good"]
    assert all(record.moves[each["index"]] == each["played"] for each in figures["decisions"])
    assert figures["luck"] + figures["skill"] == pytest.approx(record.result.chips[7] - 9000)
    parts = figures["deal"] + figures["play"] + figures["rest"]
    assert parts == pytest.approx(figures["luck"] + figures["skill"])


def test_in_words_a_mistake_comes_with_the_cards():
    found = review(with_every_name(played_out(dealt(8), ["pass"])), 0)
    lines = list(in_words(found))
    at = next(n for n, line in enumerate(lines) if line.startswith("Turn 1 cost about"))
    assert lines[0] == "Sevens: Seat 0"
    assert 'Seat 0 passed. The coach: "Better to play the 7♠' in lines[at + 1]
    assert lines[at + 3].startswith("  Your hand: A♠ 2♠")

    spoken = "\n".join(in_words(found, is_plain=True))
    assert spoken.isascii()
    assert "(mistake)" in spoken and "Your hand: ace of spades, two of spades" in spoken

    second = msgspec.structs.replace(found, title="The second hand")
    second.so_far = summed(found.so_far, found.tally, "Seat 0")
    _, _, habit, _, *position = match_in_words([found, second])
    assert habit.startswith("The costliest habit: Passing when a card was better.")
    assert position == [lines[0], *lines[at : at + 4]]
