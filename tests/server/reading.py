"""Reads a server's lines as a client does, but each catalogue of games only once.

The catalogue is most of a welcome, and is slow to read.
"""

from functools import cache

from msgspec import Raw, convert, msgpack

from fantan_protocol.messages.catalogue import GameInfo
from fantan_protocol.messages.codec import FROM_SERVER
from fantan_protocol.net.framing import decode, frame, unframe

_WELCOME = msgpack.encode("type") + msgpack.encode("welcome")


def read(line):
    """The line's plain map. A welcome has already been parsed too, which raises if it is wrong."""
    if _WELCOME not in line[:16]:
        return decode(line)
    packed = msgpack.decode(unframe(line), type=dict[str, Raw])
    plain, parsed = _games(bytes(packed["games"]))
    fields = _decoded(packed | {"games": None})
    FROM_SERVER.parse(fields | {"games": parsed})
    return fields | {"games": plain}


@cache
def _games(packed):
    plain = _decoded({"games": Raw(packed)})["games"]
    return plain, convert(plain, list[GameInfo])


def _decoded(fields):
    return decode(frame(msgpack.encode(fields))[:-1])
