"""The server's end of one TLS connection: bytes in, bytes out, and no socket.

So the poller and the outbox treat an encrypted connection as they do a plain one.
"""

import ssl
from collections.abc import Callable
from contextlib import suppress

# Every TLS connection begins with this byte, and no line or HTTP request does.
TLS_OPENING = b"\x16"
# One read takes a whole record.
_RECORD_BYTES = 16_384
# A memory buffer never shrinks, so a connection would keep the size of its longest write.
_WRITE_BYTES = 4096


class Tls:
    """`send` takes what TLS has to say for itself, such as its half of the handshake.

    `has_ended` is set once the caller has said that it will send no more.
    """

    __slots__ = ("_incoming", "_outgoing", "_send", "_ssl", "has_ended")

    def __init__(self, context: ssl.SSLContext, send: Callable[[bytes], object]) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._ssl = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._send = send
        self.has_ended = False

    def decrypt(self, data: bytes) -> bytes:
        """What is now whole, which may be nothing. Raises `ssl.SSLError`."""
        incoming, plain = self._incoming, b""
        incoming.write(data)
        try:
            while incoming.pending and not self.has_ended:
                record = self._ssl.read(_RECORD_BYTES)
                self.has_ended = not record
                plain += record
        except ssl.SSLWantReadError:
            pass
        finally:
            if self._outgoing.pending:
                self._send(self._outgoing.read())
        return plain

    def encrypt(self, plain: bytes) -> bytes:
        """Nothing, if the handshake is not done or the connection has failed."""
        data = b""
        try:
            while plain:
                plain = plain[self._ssl.write(plain[:_WRITE_BYTES]) :]
                data += self._outgoing.read()
        except ssl.SSLError:
            pass
        return data

    def close(self) -> None:
        """Tell the caller that nothing more will come, without waiting for its answer."""
        with suppress(ssl.SSLError):
            self._ssl.unwrap()
        if self._outgoing.pending:
            self._send(self._outgoing.read())
