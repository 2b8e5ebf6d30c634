"""What a server hears from its bot process."""

import msgspec
import pytest
from trio.testing import memory_stream_pair

from fantan_bots.runner.server_bots import ServerBots
from fantan_bots.strategies import RATINGS
from fantan_protocol.messages.server_bots import From, Offer, Summon, To
from fantan_protocol.messages.table import Commitment, Snapshot, TableInfo
from fantan_protocol.net.framing import encode, unframe
from tests.bots.matches import decisions, new_match
from tests.bots.test_strategies import table_of

_decode = msgspec.msgpack.Decoder(Offer | From).decode


def first_turn(game, is_choice=True):
    turns = decisions(new_match(game, 4), table_of("steady", 4))
    return next((p, v) for p, v, _ in turns if (len(p.moves) > 1 or bool(p.betting)) == is_choice)


async def heard(nursery, strategy, turn, computers=1):
    """The offer, and the answers of that many computer players who are given the turn at once."""
    (ours, theirs), (prompt, view) = memory_stream_pair(), turn
    view.options["pace_ms"] = 0
    table = TableInfo("t", view.game, view.options, "playing", [None], None, [], False, False, "m")
    snapshot = Snapshot(0, table, view.seat, view, [], None, Commitment(1, "0" * 64), [], None)
    for number in range(computers):
        for message in Summon(number, strategy), To(number), snapshot, To(number), prompt:
            await ours.send_all(encode(message))
    nursery.start_soon(ServerBots(theirs).run, "secret", 0)
    received = b""
    while received.count(b"\n") <= computers:
        received += await ours.receive_some()
    return [_decode(unframe(line)) for line in received.split(b"\n")[:-1]]


@pytest.mark.parametrize(
    ("game", "is_choice", "played_as"),
    [("sevens", True, "level-3"), ("sevens", False, None), ("bank", True, "level-3")],
)
async def test_only_a_choice_is_played_as_somebody(nursery, game, is_choice, played_as):
    offer, answer = await heard(nursery, "level-3", first_turn(game, is_choice))
    assert offer.ratings == RATINGS
    assert answer.played_as == played_as


async def test_a_crowd_of_masters_say_that_they_had_to_hurry(nursery):
    _, first, *_ = await heard(nursery, "master", first_turn("sevens"), computers=21)
    assert first.played_as == "level-7"
