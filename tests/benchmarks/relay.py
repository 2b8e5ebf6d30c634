"""The yardstick: a trio server with no rules, validation or journal, which tells each move to the
four seats of its table. Table code is called from the reader and encodes once; it sends at once
without blocking, and wakes a writer only when a socket is full."""

import socket
from contextlib import suppress
from itertools import count

import trio

from tests.end_to_end.processes import pack, unpack

SEATS = 4


class Seat:
    def __init__(self, stream, nursery):
        self.stream = stream
        self.nursery = nursery
        self.raw = socket.socket(fileno=stream.socket.fileno())
        self.raw.setblocking(False)
        self.backlog = b""

    def send(self, line):
        if self.backlog:
            self.backlog += line
            return
        try:
            self.backlog = line[self.raw.send(line) :]
        except BlockingIOError:
            self.backlog = line
        except OSError:
            return
        if self.backlog:
            self.nursery.start_soon(self.drain)

    async def drain(self):
        with suppress(OSError, trio.ClosedResourceError):
            while self.backlog:
                sent = await self.stream.socket.send(self.backlog)
                self.backlog = self.backlog[sent:]


class Table:
    def __init__(self):
        self.seats = []
        self.numbers = count(1)

    def tell(self, seat, card):
        turn = (seat + 1) % SEATS
        line = pack(type="played", seat=seat, card=card, turn=turn, seq=next(self.numbers))
        for each in self.seats:
            each.send(line)


async def serve():
    tables = {}

    async def read(stream):
        seat, unfinished = Seat(stream, nursery), b""
        try:
            async for data in stream:
                *lines, unfinished = (unfinished + data).split(b"\n")
                for line in lines:
                    message = unpack(line + b"\n")
                    if message["type"] == "sit":
                        table, number = (
                            tables.setdefault(message["table"], Table()),
                            message["seat"],
                        )
                        table.seats.append(seat)
                        seat.send(pack(type="ok"))
                        if len(table.seats) == SEATS:
                            table.tell(SEATS - 1, "7H")
                    else:
                        table.tell(number, message["move"])
        except trio.BrokenResourceError:
            pass
        finally:
            seat.raw.detach()

    async with trio.open_nursery() as nursery:
        listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
        print(f"listening on 127.0.0.1:{listeners[0].socket.getsockname()[1]}", flush=True)
        await trio.serve_listeners(read, listeners)


if __name__ == "__main__":
    trio.run(serve)
