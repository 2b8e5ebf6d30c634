"""What a burst costs a bystander: `python -m tests.benchmarks.stalls`.

Another process pings every 60 ms on each of 12 connections, for as long as the burst lasts.
"""

import argparse
import json
import random
import select
import socket
import time
from contextlib import closing, contextmanager
from importlib.resources import files

from fantan_server.net import page
from fantan_server.storage.league import PastResult, StoredFinish, StoredMatch
from fantan_server.storage.stores import Stores
from tests.benchmarks.bystanders import enter, pinging
from tests.benchmarks.load import Lines, WebSocket, running
from tests.benchmarks.pages import spread
from tests.end_to_end.processes import Plain
from tests.net.browser import request

BOARDS = {"understands": ["variants", "boards"]}


@contextmanager
def bystanders(server, burst):
    with pinging(server.port) as pings:
        started = time.monotonic()
        yield (figures := {"burst": burst})
        figures["seconds"] = round(time.monotonic() - started, 2)
    print(json.dumps(figures | spread(ping.seconds for ping in pings)), flush=True)


def drain(links, last):
    """Read until each has been sent those bytes. Returns the megabytes read."""
    waiting, total = {link.socket.fileno(): (link.socket, b"") for link in links}, 0
    with select.epoll() as poll:
        for number in waiting:
            poll.register(number, select.EPOLLIN)
        while waiting:
            for number, _ in poll.poll():
                connection, tail = waiting[number]
                data = connection.recv(1 << 20)
                assert data and b'"error"' not in data and b"\xa5error" not in data, data[:300]
                total += len(data)
                waiting[number] = connection, data[-len(last) :]
                if last in tail + data:
                    del waiting[number]
                    poll.unregister(number)
    return round(total / 1e6, 1)


def burst(server, title, links, times=1, **request):
    with bystanders(server, title) as figures:
        for link in links:
            link.socket.sendall(link.pack(**request) * times + link.pack(type="ping", id="the end"))
        figures["mb_sent"] = drain(links, b"the end")


def watchers(server, size, title, link, **hello):
    host = enter(Lines(server.port), "Host")
    options = {"hands": 1, "pace_ms": 100, "level": 1}
    host.socket.sendall(host.pack(type="create", table=title, options=options))
    drain([host], b"ok")
    crowd = [enter(link(server.port), f"Watcher {number}.", **hello) for number in range(size)]
    with bystanders(server, f"{size} {title} join a table") as figures:
        for each in crowd:
            each.socket.sendall(each.pack(type="watch", table=title))
        figures["mb_sent"] = drain([host, *crowd], f"Watcher {size - 1}.".encode())
    with bystanders(server, "they watch a hand") as figures:
        host.socket.sendall(host.pack(type="start", fill=True))
        figures["mb_sent"] = drain([host, *crowd], b"match_ended")
    with bystanders(server, "they all drop"):
        for each in crowd:
            each.socket.close()
        host.socket.sendall(host.pack(type="list_leaders", id="the end"))
        drain([host], b"the end")
    host.socket.close()


def years_of_a_league(folder, players=5000, matches=50_000):
    """Player 1 is in one match of ten."""
    rng = random.Random(0)
    with closing(Stores(folder)) as stores:
        for number in range(players):
            player = stores.accounts.add(bytes(str(number), "ascii"), f"Member {number}")
            stores.accounts.began_match(player, "past")
        for number in range(matches):
            seated = rng.sample(range(2, players + 1), 4)
            seated[0] = seated[0] if number % 10 else 1
            finishes = [StoredFinish(p, "Member", n, 100, 1500, 0) for n, p in enumerate(seated, 1)]
            match = StoredMatch(f"{number:024}", "sevens", "2026-01-01T00:00:00", 5, True, False)
            skills = {player: (rng.gauss(25, 4), 3) for player in seated}
            stores.league.add(PastResult(match, finishes, seated, skills))
        stores.commit()


def pages(server, size):
    paths = list(page.read_page(files(page.PACKAGE)))
    host = f"127.0.0.1:{server.port}"
    with bystanders(server, f"{size} browsers load the page"), select.epoll() as poll:
        # Six connections each, and one request at a time on a connection, as a browser does.
        waiting = {}
        for number in range(6 * size):
            connection = socket.create_connection(("127.0.0.1", server.port))
            waiting[connection.fileno()] = connection, paths[number % 6 :: 6]
            poll.register(connection, select.EPOLLIN)
            connection.sendall(request("/", host=host, accept_encoding="gzip"))
        while waiting:
            for number, _ in poll.poll():
                connection, wanted = waiting[number]
                response = connection.recv(1 << 20)
                assert response and not response.startswith((b"HTTP/1.1 4", b"HTTP/1.1 5"))
                if wanted:
                    connection.sendall(request(wanted.pop(), host=host, accept_encoding="gzip"))
                else:
                    waiting.pop(number)[0].close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=500, help="of each crowd")
    size = parser.parse_args().size
    flags = ["--limit", f"watchers={size + 1}", "--limit", "requests_per_second=1000"]
    with running(flags=flags, prepare=years_of_a_league) as server:
        watchers(server, size, "programs", Lines)
        watchers(server, size, "browsers", WebSocket, **BOARDS)
        with Plain(server.port, "Regular") as host:
            host.do("create", options={"hands": 20, "pace_ms": 0, "level": 1})
            host.do("sit")
            host.send("start", fill=True)
            host.play_to_the_end()
            match = host.until("table_changed")["table"]["match"]
        crowd = [enter(WebSocket(server.port), f"Reader {n}", **BOARDS) for n in range(size)]
        burst(server, f"{size} x 5 list_records", crowd, 5, type="list_records", match=match)
        burst(server, f"{size} show_hand", crowd, type="show_hand", match=match, hand_number=1)
        burst(server, f"{size} x 5 list_league", crowd, 5, type="list_league")
        burst(server, f"{size} show_player", crowd, type="show_player", player=1)
        burst(server, f"{size} x 5 list_matches", crowd, 5, type="list_matches")
        pages(server, size)


if __name__ == "__main__":
    main()
