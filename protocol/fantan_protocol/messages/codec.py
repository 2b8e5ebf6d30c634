"""Between messages and the plain maps that lines carry."""

import re
from types import UnionType
from typing import Any, Generic, TypeVar, get_args

import msgspec

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Message, OtherEvent, type_name
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.replies import AnyReply, Goodbye, Left, LobbySaid, Pong
from fantan_protocol.messages.requests import AnyRequest, Ping
from fantan_protocol.messages.table import Snapshot, TableEvent

ClientMessage = AnyRequest | Pong
ServerMessage = AnyReply | Snapshot | Prompt | LobbySaid | Left | Goodbye | Ping | TableEvent

M = TypeVar("M", bound=Message)

_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "a string",
    "bool": "true or false",
    "array": "an array",
    "object": "a map",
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
            raise Refusal(Code.UNKNOWN_TYPE, 'a message needs a "type", which is a string')
        kind = self.types.get(name)
        if kind is None and self._other_events and "seq" in fields:
            kind, fields = self._other_events, fields | {"type": type_name(self._other_events)}
        if kind is None:
            raise Refusal(Code.UNKNOWN_TYPE, f"there is no message of type {name[:40]!r}")
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            raise Refusal(Code.BAD_FIELD, f"{name}: {in_plain_words(error)}") from None


FROM_CLIENT: Vocabulary[ClientMessage] = Vocabulary(ClientMessage)
FROM_SERVER: Vocabulary[ServerMessage | OtherEvent] = Vocabulary(ServerMessage, OtherEvent)


def in_plain_words(error: msgspec.ValidationError) -> str:
    """Reword "Expected `int`, got `str` - at `$.seat`" for somebody who knows no Python."""
    problem, _, place = str(error).partition(" - at ")
    place = place.strip("`$.").replace("[...]", "")
    if problem.startswith("Expected"):
        problem = re.sub(r"`([a-z| ]+)`", _type_in_words, problem)
    problem = problem.replace("Object missing required field", "missing the field")
    problem = problem[0].lower() + problem[1:].replace("`", '"')
    return f"{place}: {problem}" if place else problem


def _type_in_words(found: re.Match[str]) -> str:
    return " or ".join(_TYPE_WORDS.get(word, word) for word in found[1].split(" | "))
