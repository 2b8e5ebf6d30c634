"""What a large tournament costs a bystander: `python -m tests.benchmarks.tournament`.

The entrants are pages, which follow the standings and ask for a review of each hand. A round is one
rated hand, scored against par. Every table keeps its last move back until all are that far, so
they end together. Each stage is reported by itself, with the longest pass of the server's loop.
"""

import argparse
import json
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

from tests.benchmarks import standings
from tests.benchmarks.bystanders import pinging
from tests.benchmarks.forked import ForkedServer
from tests.benchmarks.pages import HELLO, Crowd, Page, spread

CUP = {"tournament": "Cup"}


class Entrant(Page):
    excused = ("coach_busy", "stale_deal")

    def __init__(self, room, name, think, language):
        super().__init__(room.crowd, name, think, hello=HELLO | {"language": language})
        self._room = room
        self.shown = self.last_move = None
        self.dealt = self.ended = 0

    def prompted(self, prompt):
        if prompt["hand"] == prompt["moves"][:1]:
            self.last_move = partial(self.move, prompt)
        else:
            super().prompted(prompt)

    def hear(self, message):
        super().hear(message)
        match message:
            case {"type": "tournament"}:
                self.shown = {key: message[key] for key in ("round", "state", "pending")}
            case {"type": "snapshot", "table": {"tournament": place}, "seat": seat}:
                self._room.seats[place["round"], self.player] = place["table"], seat
            case {"type": "dealt"}:
                self.dealt += 1
            case {"type": "match_ended"}:
                self.ended += 1
                self._review(self.table["match"])

    def _review(self, match):
        """Like the page, it asks again if the coach is busy, until it has a new hand to play."""

        def then(reply):
            self._room.reviews[reply.get("code", "made")] += 1
            if seconds := reply.get("retry_seconds"):
                self.crowd.later(seconds, partial(self._review, match))

        if match == self.table["match"]:
            self.ask("review_hand", then, match=match)


class Room:
    """`stages` has when each began and ended, in every round."""

    def __init__(self, crowd, port, args):
        self.crowd, self._port = crowd, port
        self.seats, self.reviews, self.stages = {}, defaultdict(int), defaultdict(list)
        self.director = Page(crowd, "Dee")
        self.director.connect(port)
        options = {"hands": 1, "rated": True}
        self.director.reply_to("create_tournament", **CUP, rounds=args.rounds, options=options)
        self.director.reply_to("show_tournament", **CUP, live=True)
        languages = cycle(args.languages)
        self.entrants = [
            Entrant(self, f"Entrant {number}", args.think, next(languages))
            for number in range(args.entrants)
        ]

    def enter(self):
        with self._stage("entering"):
            for entrant in self.entrants:
                entrant.connect(self._port)
                entrant.keep_alive()
                entrant.ask("show_tournament", **CUP, live=True)
                entrant.ask("invite", **CUP)
                entrant.reply_to("enter", **CUP)

    def play_round(self, number):
        with self._stage("starting"):
            self.director.ask("next_round", **CUP)
            self._until_all(lambda entrant: entrant.dealt == number)
        tables = len({self.seats[number, entrant.player][0] for entrant in self.entrants})
        with self._stage("playing"):
            self.crowd.run_until(lambda: sum(bool(e.last_move) for e in self.entrants) == tables)
        with self._stage("ending"):
            for entrant in filter(lambda entrant: entrant.last_move, self.entrants):
                entrant.last_move = entrant.last_move()
            self._until_all(lambda entrant: entrant.ended == number)
        with self._stage("par, reviews and standings"):
            self._until_all(partial(_has_seen_the_end, number))

    def _until_all(self, holds):
        self.crowd.run_until(lambda: all(map(holds, self.entrants)))

    @contextmanager
    def _stage(self, name):
        began = time.monotonic()
        yield
        self.stages[name].append((began, time.monotonic()))


def _has_seen_the_end(number, entrant):
    shown = entrant.shown
    return shown["round"] == number and shown["state"] != "playing" and not shown["pending"]


def figures(spans, pings, passes):
    def within(moment):
        return any(began <= moment <= ended for began, ended in spans)

    delays = [ping.seconds for ping in pings if within(ping.sent_at)]
    costs = [(each.cpu_seconds, each.task) for each in passes if within(each.ended_at)]
    cpu_seconds, task = max(costs, default=(0, ""))
    return {
        "longest_seconds": round(max(ended - began for began, ended in spans), 2),
        "pings": len(delays),
        **spread(delays),
        "longest_pass_cpu_ms": round(1000 * cpu_seconds, 1),
        "in": task,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=200, help="a multiple of four")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--think", type=float, default=0.1, help="seconds for a move")
    parser.add_argument("--languages", nargs="+", default=["en", "es", "fi", "ja"])
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        ForkedServer(Path(folder), *standings.SERVER_FLAGS, times_passes=True) as server,
        closing(Crowd()) as crowd,
    ):
        room = Room(crowd, server.port, args)
        with pinging(server.port) as pings:
            room.enter()
            for number in range(1, args.rounds + 1):
                room.play_round(number)
        whole = [span for spans in room.stages.values() for span in spans]
        for stage, spans in (room.stages | {"all": whole}).items():
            print(json.dumps({"stage": stage} | figures(spans, pings, server.passes)))
        players = [entrant.player for entrant in room.entrants]
        faults = [*standings.faults_in_standings(room.director, "Cup", players, room.seats)]
        faults += [server.log] * ("Traceback" in server.log)
    print(*faults[:20], json.dumps({"reviews": room.reviews, "faults": len(faults)}), sep="\n")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
