"""Kills a server at random moments, and checks that nothing told was lost or counted twice.

`python -m tests.benchmarks.soak`. Some people play against computers, and others in one tournament
after another. Half are pages, and half use TLS.
"""

import argparse
import json
import sqlite3
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle
from math import inf
from multiprocessing import get_context
from pathlib import Path

from fantan_server.storage.database import FILE_NAME
from tests.benchmarks import standings
from tests.benchmarks.forked import ForkedServer
from tests.benchmarks.pages import Crowd
from tests.benchmarks.witnesses import CLIENTS, Director, Host, Witness

HOSTS, ENTRANTS = 4, 16
LONGEST_LIFE_SECONDS = 0.5


class Club:
    """The people, across all the lives of a server."""

    def __init__(self, seed, entrants=ENTRANTS):
        self.crowd, self.faults, clients = Crowd(seed), [], cycle(CLIENTS)
        self.hosts, self.entrants = (
            [kind(self.crowd, f"{title} {n}", self.faults, **next(clients)) for n in range(number)]
            for kind, title, number in ((Host, "Host", HOSTS), (Witness, "Entrant", entrants))
        )
        self.witnesses = [*self.entrants, *self.hosts]
        self.director = Director(self.crowd, self.entrants)
        self.counts = Counter()

    def come_back(self, server):
        for witness in self.witnesses:
            witness.connect(server.port)
        self.crowd.run_until(lambda: all(witness.welcome for witness in self.witnesses))
        self.director.connect(server.port)

    def wait_for_everyone(self):
        self.crowd.run_until(lambda: self.director.shown and all(host.table for host in self.hosts))

    def see_it_die(self):
        self.crowd.hear_the_last()
        tables = filter(None, (entrant.table for entrant in self.entrants))
        self.counts["deaths in a round"] += any(table["state"] == "playing" for table in tables)
        seats = {next(reversed(entrant.seats), None) for entrant in self.entrants}
        self.counts["deaths while a round was being seated"] += len(seats) > 1

    def let_some_par_be_found(self):
        """That takes longer than most lives, so without this wait no tournament would get it."""

        def awaited():
            shown = self.director.shown
            return shown["pending"] if shown and shown["state"] == "finished" else 0

        if before := awaited():
            self.crowd.run_until(lambda: awaited() < before)

    def verdict(self, server):
        """Finish the tournament, and stop the server. Returns the faults, and what was checked."""
        director, faults = self.director, self.faults
        director.goes_on = False
        self.crowd.run_until(lambda: len(director.finals) == len(director.cups))
        faults += self._faults_in_tournaments()
        server.kill()
        self.crowd.hear_the_last()
        with closing(sqlite3.connect(server.data / FILE_NAME)) as database:
            faults += [row for row in database.execute("PRAGMA integrity_check") if row != ("ok",)]
            for witness in self.witnesses:
                faults += [f"{witness.name}: {fault}" for fault in witness.faults_in(database)]
        faults += [server.log] * ("Traceback" in server.log)
        self.counts["tournaments"] = len(director.cups)
        return faults, sum((witness.counts for witness in self.witnesses), self.counts)

    def _faults_in_tournaments(self):
        director, players = self.director, [entrant.player for entrant in self.entrants]
        for name, final in director.finals.items():
            seats = {
                (number, entrant.player): told.value[:2]
                for entrant in self.entrants
                for (cup, number), told in entrant.seats.items()
                if cup == name
            }
            yield from standings.faults_in_standings(director, name, players, seats)
            if director.reply_to("show_tournament", tournament=name)["standings"] != final.value:
                yield f"the final standings of {name} have changed"

    def close(self):
        self.crowd.close()


def soak(folder, kills, seed=0, entrants=ENTRANTS, seconds=inf):
    """Returns the faults, and counts of what was checked."""
    with (
        ForkedServer(folder, *standings.SERVER_FLAGS) as server,
        closing(Club(seed, entrants)) as club,
    ):
        rng, starting, end = club.crowd.rng, 0, time.monotonic() + seconds
        club.come_back(server)
        club.wait_for_everyone()
        while club.counts["kills"] < kills and time.monotonic() < end:
            if rng.random() > 0.1:
                club.wait_for_everyone()
                club.let_some_par_be_found()
            # Most lives are short, since rounds begin as soon as the director is back.
            club.crowd.run(LONGEST_LIFE_SECONDS * rng.random() ** 2)
            server.kill()
            club.see_it_die()
            club.counts["kills"] += 1
            if club.counts["kills"] < kills and starting and rng.random() < 0.1:
                server.launch()
                time.sleep(rng.uniform(0, starting))
                server.kill()
                club.counts.update(["kills", "kills while starting"])
            began = time.monotonic()
            server.start()
            club.come_back(server)
            starting = time.monotonic() - began
        return club.verdict(server)


def _soak_somewhere(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        return soak(Path(folder), *arguments)


def report(faults, figures):
    """Returns the exit status."""
    print(*faults[:20], json.dumps({**figures, "faults": len(faults)}), sep="\n")
    return bool(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=inf, help="stop sooner, after this long")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--entrants", type=int, default=ENTRANTS, help="a multiple of four")
    parser.add_argument("--jobs", type=int, default=1, help="servers that share the kills")
    args = parser.parse_args()
    shares = [len(range(job, args.kills, args.jobs)) for job in range(args.jobs)]
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        runs = [
            pool.submit(_soak_somewhere, kills, seed, args.entrants, args.seconds)
            for seed, kills in enumerate(shares, args.seed)
        ]
    faults, counts = zip(*(run.result() for run in runs), strict=True)
    return report([fault for some in faults for fault in some], sum(counts, Counter()))


if __name__ == "__main__":
    raise SystemExit(main())
