"""Files of hand records, as programs write them and as people save or type them."""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from fantan_protocol.cards import parse_card
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.codec import in_plain_words
from fantan_protocol.messages.record import Record

# Besides space: commas, the marks of joined or DOS files, comment lines and Markdown fences.
_BETWEEN_RECORDS = re.compile(r"(?:[\s,\ufeff\x1a]+|(?:#|//|```).*)*+")
_LIST_OF_RECORDS = re.compile(r"\s*\[\s*(?=[{\]])")
_NEXT_RECORD = re.compile(r"^\{", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A record that begins on `line`; or, if `record` is None, why none could be read there."""

    line: int
    record: Record | None
    problem: str = ""


def record_line(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read_records(data: bytes) -> Iterator[Entry]:
    """One record a line, pretty-printed records, or a JSON list. A broken one costs only itself."""
    text = _text_of(data)
    position, line = 0, 1
    if opening := _LIST_OF_RECORDS.match(text):
        text = text[: opening.end()].replace("[", " ") + text[opening.end() :]
        text = text.rstrip().removesuffix("]")
    decoder = json.JSONDecoder(
        object_pairs_hook=_without_repeats, parse_float=_number, parse_constant=str
    )
    while (start := _skip_gap(text, position)) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
            if not isinstance(value, dict):
                raise ValueError("a record is a JSON object, in braces")
            entry = _entry(line, value)
        except (ValueError, RecursionError) as error:
            position = _end_of_broken(text, start)
            entry = Entry(line, None, _json_problem(error, position))
        yield entry
        line += text.count("\n", start, position)


def _text_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        # Only names can hold anything but ASCII, so a legacy encoding costs no more than those.
        text = data.decode("utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _skip_gap(text: str, position: int) -> int:
    gap = _BETWEEN_RECORDS.match(text, position)
    return gap.end() if gap else position


def _end_of_broken(text: str, start: int) -> int:
    """The end of the line; for a record spread over several, the next `{` that begins a line."""
    line_end = text.find("\n", start)
    if line_end < 0:
        return len(text)
    following = text[line_end + 1 : line_end + 200].lstrip(" \t")
    if text[start] != "{" or not (text[start:line_end].strip() == "{" or following[:1] in '"['):
        return line_end
    next_record = _NEXT_RECORD.search(text, line_end)
    return next_record.start() if next_record else len(text)


def _json_problem(error: ValueError | RecursionError, end: int) -> str:
    if isinstance(error, RecursionError):
        return "the record is nested too deeply"
    if not isinstance(error, json.JSONDecodeError):
        return str(error)
    if error.pos >= end:
        return "not JSON: the record is cut short"
    what = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not JSON: {what[0].lower()}{what[1:]} at line {error.lineno}, column {error.colno}"


def _number(text: str) -> int | float:
    """Spreadsheets and data frames write 100 as 100.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise ValueError(f"the key {key!r} is there twice, with different values")
    return fields


def _entry(line: int, fields: dict[str, Any]) -> Entry:
    # To a person, a null is as good as leaving the key out.
    fields = {key: value for key, value in fields.items() if value is not None}
    try:
        if isinstance(game := fields.get("game"), str):
            fields["game"] = game.strip().lower()
        if isinstance(hands := fields.get("hands"), list):
            fields["hands"] = [_spelt_alike(cards) for cards in hands]
        return Entry(line, msgspec.convert(fields, Record))
    except Refusal as refusal:
        return Entry(line, None, refusal.message)
    except msgspec.ValidationError as error:
        return Entry(line, None, in_plain_words(error))


def _spelt_alike(cards: object) -> object:
    if not isinstance(cards, list):
        return cards
    return [parse_card(card) if isinstance(card, str) else card for card in cards]
