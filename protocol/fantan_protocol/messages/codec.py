"""Between messages and the plain maps that lines carry."""

import json
import re
from types import UnionType
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

import msgspec

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import marked, tr
from fantan_protocol.messages.base import Message, OtherEvent, RequestId, type_name
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.owner import Notice
from fantan_protocol.messages.replies import AnyReply, Goodbye, Left, LobbySaid, Pong
from fantan_protocol.messages.requests import AnyRequest, Move, MoveText, Ping
from fantan_protocol.messages.table import Snapshot, TableEvent

ClientMessage = AnyRequest | Pong
ServerMessage = (
    AnyReply | Snapshot | Prompt | LobbySaid | Notice | Left | Goodbye | Ping | TableEvent
)

_ESCAPE = 0xC1

M = TypeVar("M", bound=Message)

# By msgspec's name for the type that it wanted.
_MUST_BE = {
    "int": marked("{field} must be a whole number."),
    "float": marked("{field} must be a number."),
    "str": marked("{field} must be a string."),
    "bool": marked("{field} must be true or false."),
    "array": marked("{field} must be an array."),
    "object": marked("{field} must be a map."),
}


class Vocabulary(Generic[M]):
    """The messages that one side may send. Any other with a `seq` is read as `other_events`."""

    def __init__(self, union: UnionType, other_events: type[M] | None = None) -> None:
        self._other_events = other_events
        self.types: dict[str, type[M]] = {type_name(cls): cls for cls in get_args(union)}

    def parse(self, fields: dict[str, Any]) -> M:
        """Raises `Refusal` with `unknown_type` or `bad_field`. Unknown fields are ignored."""
        name = fields.get("type")
        if type(name) is not str:
            raise Refusal(Code.UNKNOWN_TYPE, 'A message needs a "type", which is a string.')
        kind = self.types.get(name)
        if kind is None and self._other_events and "seq" in fields:
            kind, fields = self._other_events, fields | {"type": type_name(self._other_events)}
        if kind is None:
            raise Refusal(Code.UNKNOWN_TYPE, f"There is no message of type {name[:40]!r}.")
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            raise Refusal(Code.BAD_FIELD, in_plain_words(error)) from None


FROM_CLIENT: Vocabulary[ClientMessage] = Vocabulary(ClientMessage)
FROM_SERVER: Vocabulary[ServerMessage | OtherEvent] = Vocabulary(ServerMessage, OtherEvent)


class _JustAMove(msgspec.Struct, forbid_unknown_fields=True):
    type: Literal["move"]
    prompt: Annotated[int, msgspec.Meta(ge=0, le=2**53)]
    move: MoveText
    id: RequestId | None = None


_from_json = msgspec.json.Decoder(_JustAMove).decode
_from_msgpack = msgspec.msgpack.Decoder(_JustAMove).decode


def move_on(line: bytes, is_json: bool) -> Move | None:
    """A short cut for the commonest line: a move with no fault, no other field and no escape.

    For any other line it gives None, and the usual way then reads it or says what is wrong.
    """
    if _ESCAPE in line:
        return None
    try:
        read = _from_json(line) if is_json else _from_msgpack(line)
    except (msgspec.DecodeError, ValueError):
        return None
    return Move(read.prompt, read.move, id=read.id)


def in_plain_words(error: msgspec.ValidationError) -> str:
    """Reword "Expected `int`, got `str` - at `$.seat`" for somebody who knows no Python."""
    problem, _, place = str(error).partition(" - at ")
    place = place.strip("`$.").replace("[...]", "")
    if found := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", problem):
        field = _quoted(f"{place}.{found[2]}".lstrip("."))
        if found[1] == "missing required":
            return tr("The field {field} is missing.", field=field)
        return tr("There is no field {field}.", field=field)
    wanted = re.match(r"Expected `(\w+)(?: \| null)?`, got", problem)
    if wanted and wanted[1] in _MUST_BE:
        return tr(_MUST_BE[wanted[1]], field=_quoted(place))
    return tr("{field} cannot have that value ({rule}).", field=_quoted(place), rule=problem)


def _quoted(field: str) -> str:
    return json.dumps(field or "$", ensure_ascii=False)
