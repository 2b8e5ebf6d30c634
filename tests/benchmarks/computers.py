"""How late the computers are at full tables: `python -m tests.benchmarks.computers`.

Each table has one person and three computers of level 9, at the usual pace. The person sees a
computer's move; it is late by however much that comes more than the pace after the move before.
Everyone asks for a review of each finished hand, and a few students keep the coach busy throughout.
"""

import argparse
import heapq
import json
import random
import select
import time
from collections import Counter
from dataclasses import dataclass
from itertools import count

from tests.benchmarks.load import Lines, running

PACE_SECONDS, THINK_SECONDS = 0.8, 1.5
STUDENTS = 3
MOVES = ("played", "passed", "gave", "discarded")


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--game", default="sevens")
    parser.add_argument("--seconds", type=float, default=90, help="from the moment that all start")
    args = parser.parse_args()
    with running() as server:
        club = Club(server, args.tables, args.game)
        club.run(args.seconds)
        late = sorted(club.late)
        figures = {"tables": args.tables, "game": args.game, "moves": len(late)}
        for name, place in (("median", 0.5), ("p99", 0.99), ("longest", 1)):
            figures[f"{name}_ms"] = round(1000 * late[int(place * (len(late) - 1))])
        figures["server_share_of_a_core"] = round(server.cpu_seconds() / args.seconds, 2)
        print(json.dumps(figures | club.counts))


if __name__ == "__main__":
    main()
