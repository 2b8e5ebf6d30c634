"""How late and how hurried the computers are: `python -m tests.benchmarks.computers`.

Each table has one person and three computers of level 9, at the usual pace. The person sees a
computer's move; it is late by however much that comes more than the pace after the move before.
Everyone asks for a review of each finished hand, and a few students keep the coach busy throughout.

The journal says which level each real choice was made as: one where there was more than one move.
"""

import argparse
import heapq
import json
import random
import select
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from fantan_server.storage.stores import Stores
from tests.benchmarks.forked import ForkedServer
from tests.benchmarks.load import Lines
from tests.benchmarks.pages import MOVES, spread

PACE_SECONDS, THINK_SECONDS = 0.8, 1.5
STUDENTS = 3


@dataclass
class Person:
    link: Lines
    is_student: bool
    last_move: float = 0.0


class Club:
    def __init__(self, server, tables, game):
        self.late, self.counts = [], Counter(fallbacks=0, reviews=0)
        self._poll, self._people = select.epoll(), {}
        self._thinking, self._order, self._rng = [], count(), random.Random(0)
        for number in range(tables + STUDENTS):
            link = Lines(server.port)
            options = {"level": 9, "pace_ms": round(1000 * PACE_SECONDS), "hands": 100}
            if is_student := number < STUDENTS:
                options = {"level": 1, "pace_ms": 0, "hands": 1}
            link.socket.sendall(
                link.pack(type="hello", protocol=1, name=f"Person {number}")
                + link.pack(type="create", game=game, seats=4, options=options)
                + link.pack(type="sit")
            )
            self._people[link.socket.fileno()] = Person(link, is_student)
            self._poll.register(link.socket, select.EPOLLIN)
        for person in self._people.values():
            person.link.socket.sendall(person.link.pack(type="start", fill=True))

    def close(self):
        self._poll.close()
        for person in self._people.values():
            person.link.socket.close()

    def run(self, seconds):
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            while self._thinking and self._thinking[0][0] <= now:
                _, _, link, line = heapq.heappop(self._thinking)
                link.socket.sendall(line)
            for number, _ in self._poll.poll(0.005):
                person = self._people[number]
                for message in person.link.receive():
                    self._hear(person, message, time.monotonic())

    def _hear(self, person, message, now):
        kind, link = message["type"], person.link
        if kind in MOVES and message["seat"] != 0 and not person.is_student:
            self.late.append(now - person.last_move - PACE_SECONDS)
        if kind in (*MOVES, "dealt"):
            person.last_move = now
        elif kind == "prompt":
            line = link.pack(type="move", prompt=message["number"], move=message["moves"][0])
            due = now + THINK_SECONDS * self._rng.uniform(0.5, 1.5) * (not person.is_student)
            heapq.heappush(self._thinking, (due, next(self._order), link, line))
        elif kind == "hand_ended":
            link.socket.sendall(link.pack(type="review_hand", id="review"))
        elif kind == "said":
            self.counts["fallbacks"] += 1
        elif kind == "error" or message.get("re") == "review":
            self.counts[message.get("code", "reviews")] += 1
            if person.is_student:
                link.socket.sendall(link.pack(type="rematch"))


def choices_in(data):
    """Those at the tables of level 9, by the strategy whose strength they had."""
    choices = Counter()
    with closing(Stores(data)) as stores:
        for _, table, _ in stores.journal.live_tables():
            if table.options["level"] == 9 and (hand := table.match.hand):
                for part in table.match.parts:
                    choices.update(part.played_as)
                if not hand.ended_at:
                    choices.update(move.played_as for move in hand.moves if move.played_as)
    return choices


def measure(tables, game, seconds):
    with (
        tempfile.TemporaryDirectory() as folder,
        ForkedServer(Path(folder)) as server,
        closing(Club(server, tables, game)) as club,
    ):
        club.run(seconds)
        share_of_a_core = round(server.cpu_seconds() / seconds, 2)
        server.kill()
        choices = choices_in(server.data)
    return {
        "tables": tables,
        "game": game,
        "choices": choices.total(),
        "made_as": {name: round(n / choices.total(), 3) for name, n in choices.most_common()},
        "moves": len(club.late),
        **spread(club.late),
        "server_share_of_a_core": share_of_a_core,
        **club.counts,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[50, 200, 500])
    parser.add_argument("--game", default="sevens")
    parser.add_argument("--seconds", type=float, default=60, help="from the moment that all start")
    args = parser.parse_args()
    for tables in args.tables:
        print(json.dumps(measure(tables, args.game, args.seconds)), flush=True)


if __name__ == "__main__":
    main()
