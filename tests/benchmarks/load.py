"""A server under load: tables of four connections on loopback. Linux only (/proc, epoll)."""

import os
import random
import resource
import select
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import msgspec

from fantan_protocol.net.tls import any_key_context
from tests.end_to_end.processes import command, pack, unpack
from tests.net.browser import handshake

SEATS = 4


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
    """msgpack over TCP. `size` counts the bytes received, without what TLS adds."""

    pack = staticmethod(pack)
    tls = None
    size = 0

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.tls:
            self.socket = self.tls.wrap_socket(self.socket)
        self._unfinished = b""

    def receive(self):
        """The messages that one read completes."""
        try:
            data = self.socket.recv(1 << 16)
        except ssl.SSLWantReadError:
            return []
        assert data, "the server closed a connection"
        self.size += len(data)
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


class TlsLines(Lines):
    tls = any_key_context()


class TlsWebSocket(WebSocket, TlsLines):
    pass


class Measurement(NamedTuple):
    """`rate` is in moves per server CPU-second, and `size` is the bytes that all seats received."""

    moves: int
    rate: float
    size: int


class Load:
    """Every seat makes the first legal move at once. A table's seats take `languages` in turn."""

    def __init__(self, server, tables, link=Lines, languages=("en",), **hello):
        self.server = server
        self.moves = self.hands = 0
        self._poll = select.epoll()
        self._seats = {}
        for table in range(tables):
            for seat, language in zip(range(SEATS), cycle(languages)):
                self._sit(link(server.port), f"t{table}", seat, hello | {"language": language})

    def close(self):
        self._poll.close()
        for link, _ in self._seats.values():
            link.socket.close()

    def _sit(self, link, table, seat, hello):
        requests = [link.pack(type="sit", table=table, seat=seat)]
        if not self.server.is_relay:
            options = {"level": 9, "hands": 10, "pace_ms": 0, "auto_start": True}
            create = [link.pack(type="create", table=table, options=options)] * (seat == 0)
            greeting = link.pack(type="hello", protocol=1, name=f"{table}-{seat}", **hello)
            requests = [greeting, *create, *requests]
        link.socket.sendall(b"".join(requests))
        if seat < SEATS - 1:
            # The last seat's reply comes with the first prompt, so `run` reads it.
            replies = len(requests) - (not self.server.is_relay)
            while replies:
                replies -= sum(message["type"] == "ok" for message in link.receive())
        link.socket.setblocking(False)
        self._poll.register(link.socket, select.EPOLLIN)
        self._seats[link.socket.fileno()] = link, seat

    def measure(self, seconds):
        moves, size, cpu = self.moves, self._size(), self.server.cpu_seconds()
        self.run(seconds)
        moves = self.moves - moves
        return Measurement(moves, moves / (self.server.cpu_seconds() - cpu), self._size() - size)

    def _size(self):
        return sum(link.size for link, _ in self._seats.values())

    def run(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            for descriptor, _ in self._poll.poll(left):
                link, seat = self._seats[descriptor]
                for message in link.receive():
                    if answer := self._answer(seat, message):
                        link.socket.sendall(link.pack(**answer))

    def _answer(self, seat, message):
        match message["type"]:
            case "played" | "passed":
                self.moves += seat == 0
                if self.server.is_relay and message["turn"] == seat:
                    return {"type": "move", "prompt": message["seq"], "move": "7H"}
            case "prompt":
                return {"type": "move", "prompt": message["number"], "move": message["moves"][0]}
            case "hand_ended":
                self.hands += seat == 0
            case "table_changed" if message["table"]["state"] == "finished" and seat == 0:
                return {"type": "rematch"}
            case "error" | "goodbye":
                raise AssertionError(message)
        return None
