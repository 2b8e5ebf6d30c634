"""What a burst costs a bystander: `python -m tests.benchmarks.stalls`.

Another process pings every 60 ms on each of 12 connections, for as long as the burst lasts.
"""

import argparse
import json
import multiprocessing
import select
import socket
import time
from contextlib import contextmanager
from importlib.resources import files

from fantan_server.net import page
from tests.benchmarks.load import Lines, WebSocket, running
from tests.end_to_end.processes import Plain
from tests.net.browser import request

BYSTANDERS, PING_SECONDS = 12, 0.06
BOARDS = {"understands": ["variants", "boards"]}


def ping(port, pipe):
    """Pings go out on time whether or not the last was answered, so a stall counts in full."""
    links = {}
    for number in range(BYSTANDERS):
        link = enter(Lines(port), f"Bystander {number}")
        links[link.socket] = link
    pipe.send("ready")
    delays, due, turn = [], time.monotonic(), 0
    while not pipe.poll():
        for ready in select.select(links, [], [], max(due - time.monotonic(), 0))[0]:
            delays += [time.monotonic() - float(pong["re"]) for pong in links[ready].receive()]
        if time.monotonic() >= due:
            link = list(links.values())[(turn := turn + 1) % BYSTANDERS]
            link.socket.sendall(link.pack(type="ping", id=str(time.monotonic())))
            due += PING_SECONDS / BYSTANDERS
    pipe.send(sorted(delays))


@contextmanager
def bystanders(server, burst):
    ours, theirs = multiprocessing.Pipe()
    # A forked process would hold the crowd's sockets open.
    process = multiprocessing.get_context("spawn").Process(target=ping, args=(server.port, theirs))
    process.start()
    ours.recv()
    started = time.monotonic()
    try:
        yield (figures := {"burst": burst})
    finally:
        seconds = time.monotonic() - started
        time.sleep(0.1)
        ours.send("stop")
        delays = ours.recv()
        process.join()
    figures["seconds"] = round(seconds, 2)
    for name, place in (("median", 0.5), ("p99", 0.99), ("longest", 1)):
        figures[f"{name}_ms"] = round(1000 * delays[int(place * (len(delays) - 1))], 1)
    print(json.dumps(figures), flush=True)


def enter(link, name, **hello):
    link.socket.sendall(link.pack(type="hello", protocol=1, name=name, **hello))
    while not link.receive():
        pass
    return link


def drain(sockets, quiet=0.5):
    """Read until nothing comes for a while. Returns the bytes read."""
    by_number, total = {each.fileno(): each for each in sockets}, 0
    with select.epoll() as poll:
        for number in by_number:
            poll.register(number, select.EPOLLIN)
        while ready := poll.poll(quiet):
            for number, _ in ready:
                data = by_number[number].recv(1 << 20)
                assert data, "a connection was closed"
                assert b'"error"' not in data and b"\xa5error" not in data, data[:300]
                total += len(data)
    return total


def burst(server, title, links, times=1, quiet=0.5, **request):
    with bystanders(server, title) as figures:
        for link in links:
            link.socket.sendall(link.pack(**request) * times)
        figures["mb_sent"] = round(drain([link.socket for link in links], quiet) / 1e6, 1)


def play(host, **options):
    host.do("configure", options={"pace_ms": 0, "level": 1, **options})
    host.send("start", fill=True)
    match = host.until("table_changed")["table"]
    while match["state"] != "playing":
        match = host.until("table_changed")["table"]
    host.play_to_the_end()
    return match["match"]


def watchers(server, size, title, link, **hello):
    with Plain(server.port, "Host") as host:
        host.do("create", table=title, options={"hands": 1, "pace_ms": 100, "level": 1})
        crowd = [enter(link(server.port), f"Watcher {n}", **hello) for n in range(size)]
        burst(server, f"{size} {title} join a table", crowd, quiet=1.2, type="watch", table=title)
        with bystanders(server, "they watch a hand"):
            host.send("start", fill=True)
            drain([host.socket, *(each.socket for each in crowd)], 1.2)
        with bystanders(server, "they all drop"):
            for each in crowd:
                each.socket.close()
            drain([host.socket], 1.2)
        host.send("leave")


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
                assert response.startswith(b"HTTP/1.1 200"), response[:500]
                if wanted:
                    connection.sendall(request(wanted.pop(), host=host, accept_encoding="gzip"))
                else:
                    waiting.pop(number)[0].close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=500, help="of each crowd")
    size = parser.parse_args().size
    flags = ["--limit", f"watchers={size + 1}", "--limit", "requests_per_second=1000"]
    with running(flags=flags) as server:
        watchers(server, size, "programs", Lines)
        watchers(server, size, "browsers", WebSocket, **BOARDS)
        with Plain(server.port, "Regular") as host:
            host.do("create")
            host.do("sit")
            match = play(host, hands=20)
            for _ in range(1000):
                play(host, hands=1, rated=True)
            player = host.welcome["player"]
        crowd = [enter(WebSocket(server.port), f"Reader {n}", **BOARDS) for n in range(size)]
        burst(server, f"{size} x 5 list_records", crowd, 5, type="list_records", match=match)
        burst(server, f"{size} show_hand", crowd, type="show_hand", match=match, hand_number=1)
        burst(server, f"{size} x 5 list_league", crowd, 5, type="list_league")
        burst(server, f"{size} show_player", crowd, type="show_player", player=player)
        burst(server, f"{size} x 5 list_matches", crowd, 5, type="list_matches")
        pages(server, size)


if __name__ == "__main__":
    main()
