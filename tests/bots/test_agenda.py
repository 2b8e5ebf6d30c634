"""How a bot process shares its time among the decisions that wait."""

import pytest

from fantan_bots.runner.agenda import Agenda, Pending


@pytest.mark.parametrize(
    ("due_in", "seconds_each"),
    [
        ([0.8] * 6, 0.1),
        ([0.0] * 4, 0.05),
        ([-3.0] * 4, 0.05),
        ([0.8, 0.0, 0.8], 0.2),
        ([5.0] * 10 + [0.5] * 10, 0.03),
    ],
)
def test_decisions_get_the_time_that_their_tables_pace_leaves(due_in, seconds_each):
    agenda = Agenda()
    for seconds in due_in:
        agenda.add(Pending(100 + seconds, "master", None, None, None))
    (first, *_), given = agenda.next_batch(now=100)
    assert (first.due, given) == (100 + min(due_in), pytest.approx(seconds_each))
