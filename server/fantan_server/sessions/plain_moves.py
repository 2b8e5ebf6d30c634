"""A short cut for the commonest line: a well-formed `move` with nothing else in it."""

import msgspec

from fantan_protocol.messages.requests import Move, Ping
from fantan_protocol.net.framing import JSON, Encoding

_LONGEST = 128
_ESCAPE = 0xC1


class _OnlyMove(Move, tag="move", forbid_unknown_fields=True):
    pass


# With one kind alone, msgspec would not insist on the "type".
_from_msgpack = msgspec.msgpack.Decoder(_OnlyMove | Ping).decode
_from_json = msgspec.json.Decoder(_OnlyMove | Ping).decode


def plain_move(line: bytes, encoding: Encoding) -> Move | None:
    """None for any other line, which goes the long way and gets its proper refusal there."""
    if len(line) > _LONGEST or _ESCAPE in line:
        return None
    try:
        move = _from_json(line) if encoding is JSON else _from_msgpack(line)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return Move(move.prompt, move.move, id=move.id) if type(move) is _OnlyMove else None
