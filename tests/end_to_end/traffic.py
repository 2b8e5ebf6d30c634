"""Checks a server's traced traffic against the published JSON Schema."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator

from tests.docs.reference import SCHEMA

_TRACED = re.compile(r"#(\d+) (<-|->) (\{.*\})$", re.MULTILINE)
# These pass only between a server and its own bot process, and are not published.
_PRIVATE = ("offer", "summon", "dismiss", "to", "from", "consult", "answer")


@cache
def _validators(side):
    definitions = json.loads(SCHEMA.read_text(encoding="utf-8"))["$defs"]
    validators = {}
    for choice in definitions[side]["anyOf"]:
        (name,) = definitions[choice["$ref"].rpartition("/")[2]]["properties"]["type"]["enum"]
        validators[name] = Draft202012Validator({**choice, "$defs": definitions})
    return validators


def validate(message, from_client=False):
    _validators("ClientMessage" if from_client else "ServerMessage")[message["type"]].validate(
        message
    )


def validate_log(log):
    """Returns how many different lines there were."""
    lines = {(arrow, text) for _, arrow, text in _TRACED.findall(log)}
    for arrow, text in lines:
        if (message := json.loads(text))["type"] not in _PRIVATE:
            validate(message, from_client=arrow == "<-")
    return len(lines)
