"""HTTP and WebSocket bytes made and read by hand, so that the server's libraries don't judge it."""

import io
import json
import socket
from dataclasses import dataclass

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
HOST = "192.0.2.1:7752"
# The example in RFC 6455.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
_MASK = b"\x37\xfa\x21\x3d"


def request(target="/", method="GET", **headers):
    """A header that is None is left out."""
    named = {name.replace("_", "-"): value for name, value in {"host": HOST, **headers}.items()}
    lines = [f"{name}: {value}" for name, value in named.items() if value is not None]
    return "\r\n".join([f"{method} {target} HTTP/1.1", *lines, "", ""]).encode("latin-1")


def handshake(**headers):
    usual = {"upgrade": "websocket", "connection": "keep-alive, Upgrade"}
    usual |= {"sec_websocket_key": KEY, "sec_websocket_version": 13}
    return request("/ws", **usual | headers)


def frame(payload, opcode=TEXT, is_last=True):
    size = len(payload)
    if size < 126:
        length = bytes([128 | size])
    else:
        length = b"\xfe" + size.to_bytes(2) if size < 65536 else b"\xff" + size.to_bytes(8)
    masked = bytes(byte ^ _MASK[place % 4] for place, byte in enumerate(payload))
    return bytes([128 * is_last | opcode]) + length + _MASK + masked


def message(type, **fields):
    return frame(json.dumps({"type": type, **fields}, ensure_ascii=False).encode())


@dataclass
class Response:
    status: int
    headers: dict
    body: bytes


@dataclass
class Closed:
    code: int
    reason: str = ""


def read_response(stream, has_body=True):
    status = int(stream.readline().split()[1])
    lines = (line.decode().partition(":") for line in iter(stream.readline, b"\r\n"))
    headers = {name.lower(): value.strip() for name, _, value in lines}
    return Response(status, headers, stream.read(has_body * int(headers.get("content-length", 0))))


def read_frame(stream):
    """A message, a pong's bytes or `Closed`. None at the end of the stream."""
    if not (header := stream.read(2)):
        return None
    first, size = header
    if size >= 126:
        shortest = {126: 126, 127: 65536}[size]
        size = int.from_bytes(stream.read(2 if size == 126 else 8))
        assert size >= shortest
    payload = stream.read(size)
    if first == 128 | CLOSE:
        return Closed(int.from_bytes(payload[:2]), payload[2:].decode())
    assert first in (128 | TEXT, 128 | PONG)
    return payload if first == 128 | PONG else json.loads(payload.decode())


def read_all(data, read):
    stream, found = io.BytesIO(data), []
    while stream.tell() < len(data):
        found.append(read(stream))
    return found


class Browser:
    """One real connection to loopback, from the address `source`."""

    def __init__(self, port, source="127.0.0.1", tls=None):
        self.host = f"127.0.0.1:{port}"
        self.socket = socket.create_connection(("127.0.0.1", port), 30, (source, 0))
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="127.0.0.1")
        self.stream = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def get(self, target="/", **headers):
        self.socket.sendall(request(target, **{"host": self.host} | headers))
        return read_response(self.stream)

    def upgrade(self, path="/ws", **headers):
        opening = handshake(**{"host": self.host} | headers).replace(b"/ws", path.encode(), 1)
        self.socket.sendall(opening)
        response = read_response(self.stream)
        assert response.status == 101, response
        return self

    def ask(self, type, **fields):
        self.socket.sendall(message(type, **fields))
        return self.receive()

    def hello(self, **fields):
        return self.ask("hello", protocol=1, name="Ann", **fields)

    def receive(self):
        return read_frame(self.stream)
