"""Another process, which pings a server 200 times a second to see what a crowd costs the rest."""

import multiprocessing
import select
import time
from contextlib import contextmanager
from typing import NamedTuple

from tests.benchmarks.load import Lines

# Together they stay under the limit on each connection's requests.
BYSTANDERS, PING_SECONDS = 12, 0.06


class Ping(NamedTuple):
    sent_at: float
    seconds: float


def enter(link, name, **hello):
    link.socket.sendall(link.pack(type="hello", protocol=1, name=name, **hello))
    while not link.receive():
        pass
    return link


@contextmanager
def pinging(port):
    """Yields a list, which has every `Ping` once the block is over."""
    ours, theirs = multiprocessing.Pipe()
    # A forked process would hold the crowd's sockets open.
    process = multiprocessing.get_context("spawn").Process(target=_ping, args=(port, theirs))
    process.start()
    theirs.close()
    ours.recv()
    try:
        yield (pings := [])
    finally:
        ours.send("stop")
        pings += ours.recv()
        process.join()


def _ping(port, pipe):
    """Pings go out on time whether or not the last was answered, so a stall counts in full."""
    links = [enter(Lines(port), f"Bystander {number}") for number in range(BYSTANDERS)]
    by_socket = {link.socket: link for link in links}
    pipe.send("ready")
    pings, due, sent = [], time.monotonic(), 0
    while not (is_over := pipe.poll()) or len(pings) < sent:
        for ready in select.select(by_socket, [], [], max(due - time.monotonic(), 0))[0]:
            times = [float(pong["re"]) for pong in by_socket[ready].receive()]
            pings += [Ping(sent_at, time.monotonic() - sent_at) for sent_at in times]
        if time.monotonic() >= due and not is_over:
            link = links[(sent := sent + 1) % BYSTANDERS]
            link.socket.sendall(link.pack(type="ping", id=str(time.monotonic())))
            due += PING_SECONDS / BYSTANDERS
    pipe.send(pings)
