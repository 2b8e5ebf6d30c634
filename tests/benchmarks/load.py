"""A server under load: tables of four plain connections on loopback. Linux only (/proc, epoll)."""

import heapq
import os
import random
import resource
import select
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from tests.end_to_end.processes import command, pack, unpack
from tests.net.browser import handshake

SEATS = 4
MOST_MOVES_IN_A_HAND = 60


@dataclass
class Measured:
    pid: int
    port: int
    is_relay: bool

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def resident_kib(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() // 1024


@contextmanager
def running(relay=False, flags=(), prepare=lambda folder: None):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder))
        server = [command("fantan-server"), "--host", "127.0.0.1", "--port", "0", "--data", folder]
        arguments = [sys.executable, "-m", "tests.benchmarks.relay"] if relay else [*server, *flags]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
            try:
                port = int(process.stdout.readline().rpartition(":")[2])
                yield Measured(process.pid, port, relay)
            finally:
                process.kill()


class Lines:
    """msgpack over TCP."""

    pack = staticmethod(pack)

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unfinished = b""

    def receive(self):
        """The messages that one read completes."""
        data = self.socket.recv(1 << 20)
        assert data, "the server closed a connection"
        return self._split(self._unfinished + data)

    def _split(self, data):
        *lines, self._unfinished = data.split(b"\n")
        return [unpack(line + b"\n") for line in lines]


class WebSocket(Lines):
    def __init__(self, port):
        super().__init__(port)
        self.socket.sendall(handshake(host=f"127.0.0.1:{port}"))
        assert self.socket.recv(4096).startswith(b"HTTP/1.1 101")

    @staticmethod
    def pack(**fields):
        text = msgspec.json.encode(fields)
        size = len(text)
        length = bytes([128 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        mask = random.randbytes(4)
        masked = int.from_bytes(text) ^ int.from_bytes((mask * size)[:size])
        return b"\x81" + length + mask + masked.to_bytes(size)

    def _split(self, data):
        messages, at = [], 0
        while len(data) >= at + 2:
            start = at + {126: 4, 127: 10}.get(size := data[at + 1], 2)
            end = start + (size if size < 126 else int.from_bytes(data[at + 2 : start]))
            if end > len(data):
                break
            messages.append(msgspec.json.decode(data[start:end]))
            at = end
        self._unfinished = data[at:]
        return messages


@dataclass
class Table:
    """`hurry` moves are made without thought, to spread the tables over the course of a hand."""

    hurry: int
    in_flight: dict = field(default_factory=dict)


@dataclass
class Seat:
    link: Lines
    table: Table
    number: int
    heard: int = 0


class Load:
    """Every seat makes the first legal move, after about `think` seconds."""

    def __init__(self, server, tables, think=0.0, link=Lines, **hello):
        self.server = server
        self.think = think
        self.moves = self.hands = 0
        self._link, self._hello = link, hello
        self.delays = []
        self._rng = random.Random(0)
        self._poll = select.epoll()
        self._seats = {}
        self._thinking = []
        self._tables = [self._open_table(f"table {number}") for number in range(tables)]

    def close(self):
        self._poll.close()
        for seat in self._seats.values():
            seat.link.socket.close()

    def _open_table(self, name):
        table = Table(self._rng.randrange(MOST_MOVES_IN_A_HAND) if self.think else 0)
        for number in range(SEATS):
            link = self._link(self.server.port)
            connection, pack = link.socket, link.pack
            requests = [pack(type="sit", table=name, seat=number)]
            if not self.server.is_relay:
                options = {"level": 9, "hands": 10, "pace_ms": 0, "auto_start": True}
                create = [pack(type="create", table=name, options=options)] * (number == 0)
                requests = [
                    pack(type="hello", protocol=1, name=f"{name}/{number}", **self._hello),
                    *create,
                    *requests,
                ]
            connection.sendall(b"".join(requests))
            if number < SEATS - 1:
                # The last seat's reply comes with the first prompt, so `run` reads it.
                replies = len(requests) - (not self.server.is_relay)
                while replies:
                    replies -= sum(message["type"] == "ok" for message in link.receive())
            connection.setblocking(False)
            self._poll.register(connection, select.EPOLLIN)
            self._seats[connection.fileno()] = Seat(link, table, number)
        return table

    def settle(self):
        while any(table.hurry for table in self._tables):
            self.run(1)
        self.run(1 + self.think)

    def measure(self, seconds):
        """Moves, and moves per server CPU-second."""
        self.delays = []
        moves, cpu = self.moves, self.server.cpu_seconds()
        self.run(seconds)
        moves = self.moves - moves
        return moves, moves / (self.server.cpu_seconds() - cpu)

    def run(self, seconds):
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            while self._thinking and self._thinking[0][0] <= now:
                _, descriptor, line = heapq.heappop(self._thinking)
                self._move(self._seats[descriptor], line)
            wake = min(self._thinking[0][0], end) if self._thinking else end
            for descriptor, _ in self._poll.poll(max(wake - time.monotonic(), 0)):
                seat = self._seats[descriptor]
                for message in seat.link.receive():
                    self._hear(seat, message)

    def _hear(self, seat, message):
        match message["type"]:
            case "played" | "passed":
                self._note_arrival(seat)
                if self.server.is_relay and message["turn"] == seat.number:
                    self._answer(seat, message["seq"], "7H")
            case "prompt":
                self._answer(seat, message["number"], message["moves"][0])
            case "hand_ended":
                self.hands += seat.number == 0
            case "table_changed" if message["table"]["state"] == "finished" and seat.number == 0:
                seat.link.socket.sendall(seat.link.pack(type="rematch"))
            case "error" | "goodbye":
                raise AssertionError(message)

    def _note_arrival(self, seat):
        self.moves += seat.number == 0
        if self.think:
            seat.heard += 1
            flight = seat.table.in_flight[seat.heard]
            flight[1] -= 1
            if not flight[1]:
                self.delays.append(time.monotonic() - seat.table.in_flight.pop(seat.heard)[0])

    def _answer(self, seat, number, move):
        line = seat.link.pack(type="move", prompt=number, move=move)
        if seat.table.hurry or not self.think:
            seat.table.hurry = max(seat.table.hurry - 1, 0)
            self._move(seat, line)
        else:
            due = time.monotonic() + self.think * self._rng.uniform(0.5, 1.5)
            heapq.heappush(self._thinking, (due, seat.link.socket.fileno(), line))

    def _move(self, seat, line):
        if self.think:
            seat.table.in_flight[seat.heard + 1] = [time.monotonic(), SEATS]
        seat.link.socket.sendall(line)
