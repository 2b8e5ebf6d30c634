"""Delay, memory and CPU with 10,000 pages at a person's pace: `python -m tests.benchmarks.scale`.

The delay is from sending a move until the last of the table's four seats has read it.
"""

import argparse
import gc
import json
import time
from contextlib import closing
from dataclasses import dataclass, field

from tests.benchmarks.load import Lines, running
from tests.benchmarks.pages import MOVES, Crowd, Page, spread

SEATS = 4
THINK_SECONDS = 2.0
MOVES_IN_A_HAND = 60
CLIENTS = {"pages": {}, "plain": {"link": Lines, "hello": {"protocol": 1}}}


@dataclass
class Table:
    """`hurry` moves are made without thought, to spread the tables over the course of a hand.

    `in_flight` has, by its number, when each move was sent and how many have yet to see it.
    """

    hurry: int
    delays: list
    in_flight: dict = field(default_factory=dict)


class Guest(Page):
    # The first deal waits only so long for a contribution.
    excused = ("stale_deal",)

    def __init__(self, crowd, name, party, **client):
        super().__init__(crowd, name, THINK_SECONDS, **client)
        self.party, self._moves = party, 0

    def prompted(self, prompt):
        if self.party.hurry:
            self.party.hurry -= 1
            self.move(prompt)
        else:
            super().prompted(prompt)

    def move(self, prompt):
        self.party.in_flight[self._moves + 1] = [time.monotonic(), SEATS]
        super().move(prompt)

    def hear(self, message):
        if message["type"] in MOVES:
            self._moves += 1
            flight = self.party.in_flight[self._moves]
            flight[1] -= 1
            if not flight[1]:
                self.party.delays.append(self.heard_at - self.party.in_flight.pop(self._moves)[0])
        super().hear(message)


def seated(crowd, port, name, party, client):
    guests = [Guest(crowd, f"{name}/{n}", party, **client) for n in range(SEATS)]
    for guest in guests:
        guest.connect(port)
    guests[0].reply_to("create", table=name, options={"hands": 100})
    for guest in guests:
        guest.ask("sit", table=name)
    crowd.run_until(lambda: all(guest.is_answered for guest in guests))
    return guests


def measure(tables, seconds, clients):
    delays, began = [], time.monotonic()
    with running() as server, closing(Crowd()) as crowd:
        empty = server.resident_kib()
        parties = [Table(crowd.rng.randrange(MOVES_IN_A_HAND), delays) for _ in range(tables)]
        seats = [
            seated(crowd, server.port, f"table {number}", party, CLIENTS[clients])
            for number, party in enumerate(parties)
        ]
        for host, *_ in seats:
            host.reply_to("start")
        crowd.run_until(lambda: not any(party.hurry for party in parties))
        for guests in seats if clients == "pages" else ():
            for guest in guests:
                guest.keep_alive()
        crowd.run(2 * THINK_SECONDS)
        delays.clear()
        crowd.lag.clear()
        seating, cpu, own = time.monotonic() - began, server.cpu_seconds(), time.process_time()
        crowd.run(seconds)
        cpu, own = server.cpu_seconds() - cpu, time.process_time() - own
        return {
            clients: tables * SEATS,
            **spread(delays),
            "moves": len(delays),
            "kib_per_connection": round((server.resident_kib() - empty) / (tables * SEATS), 1),
            "cpu_us_per_move": round(1e6 * cpu / len(delays)),
            "server_share_of_a_core": round(cpu / seconds, 2),
            "load_share_of_a_core": round(own / seconds, 2),
            "load_lag_p99_ms": spread(crowd.lag)["p99_ms"],
            "seconds_to_set_up": round(seating),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="of each run")
    parser.add_argument("--tables", type=int, nargs="+", default=[2500])
    parser.add_argument("--clients", choices=CLIENTS, nargs="+", default=list(CLIENTS))
    args = parser.parse_args()
    # A collection here would pass for a delay of the server's.
    gc.disable()
    for clients in args.clients:
        for tables in args.tables:
            print(json.dumps(measure(tables, args.seconds, clients)), flush=True)


if __name__ == "__main__":
    main()
