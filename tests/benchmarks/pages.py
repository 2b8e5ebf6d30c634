"""Clients that say what the page says, and one loop that runs thousands of them. Linux only.

They draw nothing, so they never look inside a board or its changes.
"""

import heapq
import random
import select
import time
from contextlib import suppress
from functools import partial
from itertools import count

from tests.benchmarks.load import WebSocket

# As in the page's net/session.js and net/link.js.
HELLO = {
    "protocol": 1,
    "understands": ["variants", "boards", "changes"],
    "language": "en",
    "heartbeats": True,
    "reviews": True,
    "contributes": True,
    "only_watches": False,
}
QUIET_SECONDS = 3.0
MOVES = ("played", "passed", "gave", "discarded")
_PATIENCE_SECONDS = 120


def spread(seconds):
    """The median, the 99th percentile and the longest, in milliseconds."""
    ordered, places = sorted(seconds), {"median_ms": 0.5, "p99_ms": 0.99, "longest_ms": 1}
    return {
        name: round(1000 * ordered[round(place * (len(ordered) - 1))], 1)
        for name, place in places.items()
    }


class Crowd:
    """`lag` has how late each timer ran, which shows whether the crowd itself kept up."""

    def __init__(self, seed=0):
        self.rng = random.Random(seed)
        self.lag = []
        self._poll = select.epoll()
        self._pages = {}
        self._timers, self._order = [], count()

    def add(self, page):
        page.link.socket.setblocking(False)
        self._pages[page.link.socket.fileno()] = page
        self._poll.register(page.link.socket, select.EPOLLIN)

    def later(self, seconds, action):
        heapq.heappush(self._timers, (time.monotonic() + seconds, next(self._order), action))

    def run(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._turn(left)

    def run_until(self, is_done):
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not is_done():
            assert time.monotonic() < give_up, "the crowd has waited in vain"
            self._turn(0.05)

    def hear_the_last(self):
        """Read all that a dead server had sent, and hang up."""
        for page in self._pages.values():
            page.is_connected = False
            for message in _to_the_end(page.link):
                page.hear(message)
        self.hang_up()

    def hang_up(self):
        for page in self._pages.values():
            page.link.socket.close()
        self._pages, self._timers = {}, []

    def close(self):
        self.hang_up()
        self._poll.close()

    def _turn(self, longest):
        timers = self._timers
        wait = min(timers[0][0] - time.monotonic(), longest) if timers else longest
        for descriptor, _ in self._poll.poll(max(wait, 0)):
            page = self._pages[descriptor]
            page.heard_at = time.monotonic()
            for message in page.link.receive():
                page.hear(message)
        now = time.monotonic()
        while timers and timers[0][0] <= now:
            due, _, action = heapq.heappop(timers)
            self.lag.append(now - due)
            action()


def _to_the_end(link):
    link.socket.settimeout(_PATIENCE_SECONDS)
    with suppress(OSError, AssertionError):
        while True:
            yield from link.receive()


class Page:
    """It makes the first legal move after about `think` seconds, and looks at a result for twice
    that. Any refusal is a fault, unless its code is `excused`.
    """

    excused = ()

    def __init__(self, crowd, name, think=0.0, link=WebSocket, hello=HELLO):
        self.crowd, self.name, self.think = crowd, name, think
        self._link, self._hello = link, hello
        self._ids, self._awaited = count(1), {}
        self.welcome = self.table = self.seat = None
        self.is_connected = False

    def connect(self, port):
        self.link = self._link(port)
        self.crowd.add(self)
        self.heard_at, self.is_connected = time.monotonic(), True
        self._awaited.clear()
        self._is_reviewing = False
        token = self.welcome and self.welcome["token"]
        self.ask("hello", self.welcomed, name=self.name, token=token, **self._hello)

    @property
    def player(self):
        return self.welcome["player"]

    @property
    def is_answered(self):
        return not self._awaited

    def send(self, type, **fields):
        if self.is_connected:
            self.link.socket.sendall(self.link.pack(type=type, **fields))

    def ask(self, type, then=None, **fields):
        """`then` is called with the reply."""
        self._awaited[number := next(self._ids)] = then
        self.send(type, id=number, **fields)

    def reply_to(self, type, **fields):
        """The crowd runs until it comes."""
        replies = []
        self.ask(type, replies.append, **fields)
        self.crowd.run_until(lambda: replies)
        return replies[0]

    def keep_alive(self):
        """From now on, ping whenever the server has been quiet for a while."""
        if (left := self.heard_at + QUIET_SECONDS - time.monotonic()) <= 0:
            self.send("ping")
        self.crowd.later(left if left > 0 else QUIET_SECONDS, self.keep_alive)

    def after_thought(self, action, times=1):
        self.crowd.later(times * self.think * self.crowd.rng.uniform(0.5, 1.5), action)

    def welcomed(self, welcome):
        self.welcome = {key: welcome.get(key) for key in ("player", "token", "table", "tournament")}

    def prompted(self, prompt):
        self.after_thought(partial(self.move, prompt))

    def move(self, prompt):
        self.ask("move", prompt=prompt["number"], move=prompt["moves"][0])

    def hear(self, message):
        match message["type"]:
            case "prompt":
                self.prompted(message)
            case "snapshot":
                self.table, self.seat = message["table"], message["seat"]
            case "table_changed":
                self.table = message["table"]
            case "ping":
                self.send("pong")
            case "error" | "goodbye":
                assert message.get("code") in self.excused, (self.name, message)
        if "next_deal" in message and self.seat is not None and self._hello.get("contributes"):
            value = self.crowd.rng.randbytes(32).hex()
            self.ask("contribute", deal=message["next_deal"]["deal"], value=value)
        if "waiting_for" in message:
            was, self._is_reviewing = self._is_reviewing, self.player in message["waiting_for"]
            if self._is_reviewing and not was:
                self.after_thought(partial(self.ask, "ready"), times=2)
        if then := self._awaited.pop(message.get("re"), None):
            then(message)
