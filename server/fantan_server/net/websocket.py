"""A WebSocket as a stream of JSON lines: one in each text message, both ways.

wsproto handles everything but whole text frames, for which there are two short cuts. Without the
one for reading, the server runs 14% more instructions for a move, and without the one for writing
30% more (callgrind, under tests/benchmarks/load.py with `boards` and `changes`).
"""

from functools import lru_cache
from operator import add

import trio
from wsproto.connection import SERVER, Connection, ConnectionState
from wsproto.events import CloseConnection, Event, Ping, Pong, TextMessage
from wsproto.frame_protocol import CloseReason

from fantan_server.net.reader import REST_SECONDS, C, Core, Reader
from fantan_server.net.transports import Transport

# The most pings, pongs and empty fragments in one second. Libraries ping a few times a minute.
MOST_IDLE_FRAMES = 100
# This is about twenty times as long as a frame takes to parse.
_REST_FOR_A_FRAME = REST_SECONDS / 5

_WHOLE_TEXT, _MASKED = 0x81, 0x80


class WebSocket:
    """The core's outlet and the reader's splitter. Its owner calls `close` after the last line.

    `ending` is set once the caller has closed, or has broken a rule; nothing more is then read.
    `fragments` counts the frames of the last `feed` that completed no message.
    """

    __slots__ = (
        "_frames",
        "_idle_frames",
        "_idle_until",
        "_is_usual",
        "_longest",
        "_most_queued",
        "_transport",
        "_unfinished",
        "ending",
        "fragments",
    )

    def __init__(self, transport: Transport, longest: int, most_queued: int) -> None:
        self._transport = transport
        self._longest = longest
        self._most_queued = most_queued
        self._frames = Connection(SERVER)
        # None while the rest of a message that is too long is skipped.
        self._unfinished: bytes | None = b""
        # Once anything but a whole text frame has come, wsproto reads all the rest.
        self._is_usual = True
        self._idle_frames = 0
        self._idle_until = float("-inf")
        self.ending: CloseConnection | None = None
        self.fragments = 0

    def deliver(self, data: bytes) -> int:
        lines = data.split(b"\n")[:-1]
        headers = map(_header, map(len, lines))
        return self._transport.deliver(b"".join(map(add, headers, lines)))

    def hang_up(self) -> None:
        self._transport.hang_up()

    def close(self) -> None:
        ending = self.ending or CloseConnection(CloseReason.NORMAL_CLOSURE)
        self._transport.deliver(self._frames.send(ending))

    def feed(self, data: bytes) -> list[bytes | None]:
        lines: list[bytes | None] = []
        self.fragments = 0
        if self.ending:
            return lines
        if self._is_usual:
            if not (data := self._take_whole_frames(data, lines)):
                return lines
            self._is_usual = False
        self._frames.receive_data(data)
        for event in self._frames.events():
            if type(event) is TextMessage and (event.data or event.message_finished):
                self._gather(event, lines)
            elif ending := self._ending_after(event):
                self.ending = ending
                break
        return lines

    def _take_whole_frames(self, data: bytes, lines: list[bytes | None]) -> bytes:
        """Add the leading whole text frames to `lines`, and return the bytes after them."""
        while len(data) > 6 and data[0] == _WHOLE_TEXT and _MASKED < data[1] <= _MASKED + 126:
            size, start = data[1] - _MASKED, 6
            if size == 126:
                size, start = int.from_bytes(data[2:4]), 8
            if not (126 if start == 8 else 1) <= size <= min(len(data) - start, self._longest):
                break
            mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
            masked = data[start : start + size]
            line = (int.from_bytes(masked) ^ int.from_bytes(mask)).to_bytes(size)
            if not (line.isascii() or _is_utf8(line)):
                break
            lines.append(line)
            data = data[start + size :]
        return data

    def _gather(self, piece: TextMessage, lines: list[bytes | None]) -> None:
        text = self._unfinished
        if text is not None:
            text += piece.data.encode()
            if len(text) > self._longest:
                text = None
            if text is None or piece.message_finished:
                lines.append(text)
        if piece.message_finished:
            self._unfinished = b""
        else:
            self._unfinished = text
            self.fragments += 1

    def _ending_after(self, event: Event) -> CloseConnection | None:
        """Handle an event that brings no text. Returns how to close, if it ends the connection."""
        if isinstance(event, CloseConnection):
            # wsproto reports a malformed frame in the same way, but stays open.
            is_malformed = self._frames.state is ConnectionState.OPEN
            return event if is_malformed else CloseConnection(event.code)
        if not isinstance(event, Ping | Pong | TextMessage):
            return CloseConnection(CloseReason.UNSUPPORTED_DATA, "Send JSON in text frames.")
        if (now := trio.current_time()) >= self._idle_until:
            self._idle_until, self._idle_frames = now + 1, 0
        self._idle_frames += 1
        if self._idle_frames > MOST_IDLE_FRAMES:
            why = f"More than {MOST_IDLE_FRAMES} pings, pongs or empty frames came in a second."
            return CloseConnection(CloseReason.POLICY_VIOLATION, why)
        if isinstance(event, Ping):
            queued = self._transport.deliver(self._frames.send(event.response()))
            if queued > self._most_queued:
                return CloseConnection(CloseReason.POLICY_VIOLATION, "You stopped reading.")
        return None


class WebSocketReader(Reader[C]):
    """It rests after a run of fragments too, and stops when the lines before a close are done."""

    __slots__ = ("_websocket",)

    def __init__(self, core: Core[C], caller: C, websocket: WebSocket) -> None:
        super().__init__(core, caller, websocket)
        self._websocket = websocket

    def consume(self, data: bytes) -> bool:
        is_ready = super().consume(data)
        if fragments := self._websocket.fragments:
            self.rest += fragments * _REST_FOR_A_FRAME
            return False
        return is_ready

    def work(self) -> bool:
        is_ready = super().work()
        if self._websocket.ending and not (self._lines or self._errand):
            self._websocket.hang_up()
        return is_ready


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


@lru_cache(maxsize=2048)
def _header(length: int) -> bytes:
    if length < 126:
        return bytes([_WHOLE_TEXT, length])
    if length < 1 << 16:
        return bytes([_WHOLE_TEXT, 126]) + length.to_bytes(2)
    return bytes([_WHOLE_TEXT, 127]) + length.to_bytes(8)
