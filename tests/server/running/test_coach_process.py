"""A coach's process that is stuck is replaced, and one that is only slow is waited for."""

import io
import os
import signal
import time
from itertools import count
from types import SimpleNamespace

import pytest
import trio
from trio.testing import lockstep_stream_one_way_pair

from fantan_bots.runner import server_coach
from fantan_protocol.errors import Code
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Error
from fantan_protocol.messages.server_bots import Judge
from fantan_protocol.net.framing import encode
from fantan_server.bots import coach

ANSWER = Error(Code.BAD_RECORD, "judged")


async def stopped(orders, answers):
    pass


async def dies(orders, answers):
    await orders.receive_some()
    await answers.aclose()


def works(seconds, then_answers=True):
    async def child(orders, answers):
        await orders.receive_some()
        for _ in range(seconds):
            await trio.sleep(1)
            await answers.send_all(b"\n")
        if then_answers:
            await answers.send_all(b"\n" + encode(ANSWER))

    return child


@pytest.mark.parametrize(
    ("children", "seconds", "code"),
    [
        pytest.param([works(500)], 500, Code.BAD_RECORD, id="slow"),
        pytest.param([stopped, works(1)], 4 + 1, Code.BAD_RECORD, id="stopped"),
        pytest.param([works(9, then_answers=False), works(1)], 14, Code.BAD_RECORD, id="hangs"),
        pytest.param([dies, works(1)], 1, Code.BAD_RECORD, id="dies"),
        pytest.param([stopped, stopped], 4 + 20, Code.NO_BOTS, id="both_stopped"),
    ],
)
async def test_a_review_gets_two_tries(
    autojump_clock, nursery, monkeypatch, children, seconds, code
):
    started, ended = [], []

    async def start_child(*_, **__):
        stdin, orders = lockstep_stream_one_way_pair()
        answers, stdout = lockstep_stream_one_way_pair()
        nursery.start_soon(children[len(started)], orders, answers)
        started.append(SimpleNamespace(stdin=stdin, stdout=stdout, returncode=None))
        return started[-1]

    async def stop_child(child, patience):
        ended.append(child)

    monkeypatch.setattr(coach, "start_child", start_child)
    monkeypatch.setattr(coach, "stop_child", stop_child)
    queue, (reply, replies) = coach.Coach(), trio.open_memory_channel(1)
    nursery.start_soon(coach.CoachProcess(queue, gives_way=True).run)
    await trio.testing.wait_all_tasks_blocked()
    queue.ask("Ann", Judge(Record(game="sevens"), 0), reply.send_nowait, lambda: True)
    assert ((await replies.receive()).code, trio.current_time()) == (code, seconds)
    assert len(started) == len(children)
    assert ended == (started if code == Code.NO_BOTS else started[:-1])


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX: signals")
async def test_a_real_process_that_is_stopped_is_killed_and_replaced(monkeypatch):
    children, real_start = [], coach.start_child

    async def start_child(*arguments, **settings):
        children.append(await real_start(*arguments, **settings))
        if len(children) == 1:
            children[0].send_signal(signal.SIGSTOP)
        return children[-1]

    monkeypatch.setattr(coach, "start_child", start_child)
    monkeypatch.setattr(coach, "_SILENCE_SECONDS", (0.01, 60))
    queue, (reply, replies) = coach.Coach(), trio.open_memory_channel(1)
    queue.ask("Ann", Judge(Record(game="bank"), 0), reply.send_nowait, lambda: True)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(coach.CoachProcess(queue, gives_way=False).run)
        assert "all luck" in (await replies.receive()).message
        assert [child.returncode for child in children] == [-signal.SIGKILL, None]
        nursery.cancel_scope.cancel()


@pytest.mark.parametrize(
    ("cpu_seconds_a_beat", "beats"),
    [
        pytest.param(0.002, 20, id="starved"),
        pytest.param(0, 0, id="blocked"),
        pytest.param(14, 4, id="in_circles"),
    ],
)
def test_the_heart_beats_only_while_the_review_gets_on(monkeypatch, cpu_seconds_a_beat, beats):
    readings, waits = count(0, cpu_seconds_a_beat), iter([False] * 20)
    clocks = SimpleNamespace(process_time=readings.__next__, thread_time=lambda: 0)
    done = SimpleNamespace(wait=lambda seconds: next(waits, True), set=lambda: None)
    threading = SimpleNamespace(Event=lambda: done, Thread=server_coach.threading.Thread)
    monkeypatch.setattr(server_coach, "time", clocks)
    monkeypatch.setattr(server_coach, "threading", threading)
    with server_coach._heartbeat(written := io.BytesIO()):
        pass
    assert written.getvalue() == b"\n" * beats


def test_the_real_processor_clocks_make_it_beat(monkeypatch):
    monkeypatch.setattr(server_coach, "_BEAT_SECONDS", 0.001)
    deadline = time.monotonic() + 30
    with server_coach._heartbeat(written := io.BytesIO()):
        while written.tell() < 3:
            assert time.monotonic() < deadline
