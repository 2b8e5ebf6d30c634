"""Lines: bytes in, plain maps out, and back. No socket is involved.

A line is one map and then `0A`. In a msgpack line `C1` is written `C1 01` and `0A` is written
`C1 02`, so `0A` only ever ends a line. A decoded map holds only what both msgpack and JSON can say.
"""

import json
from enum import Enum
from math import isfinite
from typing import Any

import msgpack
import msgspec

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Message

_pack = msgspec.msgpack.Encoder().encode
# Rich players who keep passing can make a hand of several thousand moves.
_LONGEST_ARRAY = 16_384
_INTEGERS = range(-(2**63), 2**64)


class Encoding(Enum):
    MSGPACK = "msgpack"
    JSON = "json"


# Looking a member up on its enum is slow, and these are compared for every line.
MSGPACK, JSON = Encoding.MSGPACK, Encoding.JSON


def encode(message: Message, encoding: Encoding = MSGPACK) -> bytes:
    if encoding is JSON:
        return msgspec.json.encode(message) + b"\n"
    return frame(_pack(message))


def frame(packed: bytes) -> bytes:
    return packed.replace(b"\xc1", b"\xc1\x01").replace(b"\n", b"\xc1\x02") + b"\n"


def unframe(line: bytes) -> bytes:
    return line.replace(b"\xc1\x02", b"\n").replace(b"\xc1\x01", b"\xc1")


def decode(line: bytes, encoding: Encoding = MSGPACK, nesting: int = 16) -> dict[str, Any]:
    """Read a line without its `0A`, or raise `Refusal`."""
    fields = unpack_map(line, encoding, _LONGEST_ARRAY)
    check_plain(fields, nesting)
    return fields


def unpack_map(line: bytes, encoding: Encoding, longest_array: int) -> dict[str, Any]:
    """The map is not safe to use, or to print, until it has passed `check_plain`."""
    value = _from_json(line) if encoding is JSON else _from_msgpack(line, longest_array)
    if type(value) is not dict:
        raise Refusal(Code.BAD_LINE, f"A line must hold one {encoding.value} map.")
    return value


def _from_msgpack(line: bytes, longest_array: int) -> object:
    if b"\xc1" in line:
        if line.count(b"\xc1") != line.count(b"\xc1\x01") + line.count(b"\xc1\x02"):
            raise Refusal(Code.BAD_LINE, "The byte C1 must be followed by 01 or 02.")
        line = unframe(line)
    try:
        # Without these limits, a short line of array headers reserves megabytes.
        return msgpack.unpackb(line, max_array_len=longest_array, max_map_len=256)
    except ValueError as error:
        raise Refusal(
            Code.BAD_LINE,
            f"The line is not one msgpack map ({str(error) or type(error).__name__}). "
            "Are 0A and C1 escaped? For JSON, connect again and make { the very first byte.",
        ) from None


def _from_json(line: bytes) -> object:
    try:
        return json.loads(line.decode())
    except RecursionError:
        raise Refusal(Code.BAD_LINE, "The line is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(Code.BAD_LINE, f"The line is not JSON ({error}).") from None


def check_plain(container: dict[Any, Any] | list[Any], nesting: int, depth: int = 1) -> None:
    if depth > nesting:
        raise Refusal(Code.BAD_LINE, f"Maps and arrays may nest only {nesting} deep.")
    values: Any = container
    if type(container) is dict:
        for key in container:
            if type(key) is not str or not (key.isascii() or is_unicode(key)):
                raise Refusal(Code.BAD_LINE, "The keys of a map must be strings.")
        values = container.values()
    for value in values:
        kind = type(value)
        if kind is str:
            if not (value.isascii() or is_unicode(value)):
                raise Refusal(Code.BAD_LINE, "A string holds half of a surrogate pair.")
        elif kind is int:
            if value not in _INTEGERS:
                raise Refusal(Code.BAD_LINE, "An integer does not fit in 64 bits.")
        elif kind is dict or kind is list:
            check_plain(value, nesting, depth + 1)
        elif not (value is None or kind is bool or (kind is float and isfinite(value))):
            raise Refusal(Code.BAD_LINE, "Binary, extension, NaN and infinite values are not used.")


def is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeError:
        return False
    return True


class LineSplitter:
    """Cuts a byte stream into lines, holding at most `longest` bytes of an unfinished one."""

    __slots__ = ("_skipping", "_unfinished", "longest")

    def __init__(self, longest: int) -> None:
        self.longest = longest
        self._unfinished = b""
        self._skipping = False

    def feed(self, data: bytes) -> list[bytes | None]:
        """The lines that are now whole. None stands for one that is too long, as soon as it is."""
        data = self._unfinished + data
        *whole, rest = data.split(b"\n")
        if len(data) <= self.longest and not self._skipping:
            self._unfinished = rest
            return [*whole]
        if self._skipping:
            if not whole:
                return []
            self._skipping = False
            del whole[0]
        lines = [line if len(line) <= self.longest else None for line in whole]
        if len(rest) > self.longest:
            lines.append(None)
            rest, self._skipping = b"", True
        self._unfinished = rest
        return lines
