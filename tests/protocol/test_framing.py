import json

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fantan_protocol.errors import Refusal
from fantan_protocol.messages.codec import FROM_CLIENT, move_on
from fantan_protocol.messages.requests import Ping
from fantan_protocol.net.framing import (
    JSON,
    Encoding,
    LineSplitter,
    decode,
    encode,
    frame,
    unpack_map,
)

# Each width of UTF-8, and the characters that framing minds.
TEXT = st.text('a{\\"\0\x01\x02\r\nÁ♥😀')
PLAIN = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.sampled_from([10, 193, 0xC10A, 0xC102])
    | TEXT,
    lambda inner: st.lists(inner, max_size=12) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


def test_the_two_escapes():
    assert encode(Ping(id=10)) == b"\x82\xa4type\xa4ping\xa2id\xc1\x02\n"
    assert encode(Ping(id=193)) == b"\x82\xa4type\xa4ping\xa2id\xcc\xc1\x01\n"
    assert encode(Ping(id=13)).endswith(b"\r\n")
    assert decode(encode(Ping(id=13))[:-1])["id"] == 13


@given(st.lists(st.dictionaries(TEXT, PLAIN, max_size=3), max_size=4), st.integers(1, 50))
def test_any_maps_survive_any_packet_sizes(messages, size):
    stream = b"".join(frame(msgpack.packb(message)) for message in messages)
    splitter = LineSplitter(1 << 20)
    lines = [
        line for at in range(0, len(stream), size) for line in splitter.feed(stream[at : at + size])
    ]
    assert [decode(line) for line in lines] == messages


@given(
    st.binary(max_size=60),
    st.sampled_from([b"", b"\x81\xa4type", b"\x82\xa4type\xa4move", b'{"type":']),
    st.sampled_from(Encoding),
)
def test_any_bytes_give_a_message_or_a_refusal(tail, head, encoding):
    try:
        message = FROM_CLIENT.parse(decode(head + tail, encoding))
    except Refusal as refusal:
        assert refusal.code in ("bad_line", "unknown_type", "bad_field")
        refusal.message.encode()
    else:
        assert FROM_CLIENT.parse(decode(encode(message)[:-1])) == message


@pytest.mark.parametrize(
    "line",
    [
        msgpack.packb({"a": b"bytes"}),
        msgpack.packb({b"a": 1}),
        msgpack.packb({1: 1}),
        msgpack.packb({"a": float("nan")}),
        msgpack.packb({"a": msgpack.ExtType(1, b"x")}),
        msgpack.packb({"a": msgpack.Timestamp(1)}),
        b"\x81\x91\x01\x01",
        b"\x81\xa1a" + b"\x91" * 1000 + b"\x01",
        b"\x81\xa1a" + b"\x91" * 5000 + b"\x01",
        b"\x81\xa1a\xa1\xff",
        b"\x81\xa1a\xcc\xc1",
        b"\x80\x80",
    ],
)
def test_msgpack_that_json_could_not_say_is_refused(line):
    with pytest.raises(Refusal) as refusal:
        decode(line)
    assert refusal.value.code == "bad_line"


@pytest.mark.parametrize(
    "line",
    [
        rb'{"a":"\ud800"}',
        rb'{"\ud800":1}',
        b'{"a":NaN}',
        b'{"a":1e999}',
        b'{"a":' + b"9" * 5000 + b"}",
        b'{"a":' + b"9" * 30 + b"}",
        b'{"a":' + b"[" * 4000,
        b"{\xff}",
    ],
)
def test_json_that_msgpack_could_not_say_is_refused(line):
    with pytest.raises(Refusal) as refusal:
        decode(line, Encoding.JSON)
    assert refusal.value.code == "bad_line"


def test_nesting_is_limited():
    assert decode(b'{"a":[[1]]}\r', Encoding.JSON, nesting=3) == {"a": [[1]]}
    with pytest.raises(Refusal, match="only 3 deep"):
        decode(b'{"a":[[[1]]]}', Encoding.JSON, nesting=3)


def test_array_headers_cannot_reserve_much():
    with pytest.raises(Refusal, match="max_array_len"):
        unpack_map(b"\xdc\x0f\xff" * 1400, Encoding.MSGPACK, longest_array=1024)


def test_the_record_of_a_very_long_hand_can_be_read():
    assert len(decode(msgpack.packb({"moves": ["pass"] * 7200}))["moves"]) == 7200


def test_an_endless_line_is_reported_once_and_not_kept():
    splitter = LineSplitter(100)
    reports = [line for _ in range(1000) for line in splitter.feed(b"x" * 64)]
    assert reports == [None]
    assert splitter.feed(b"x\nnext\n" + b"y" * 101 + b"\n" + b"z" * 100 + b"\n") == [
        b"next",
        None,
        b"z" * 100,
    ]


@pytest.mark.parametrize("encoding", Encoding)
def test_the_short_cut_for_moves_reads_only_what_the_usual_way_reads_alike(encoding):
    def line_of(**fields):
        packed = json.dumps(fields).encode() if encoding is JSON else frame(msgpack.packb(fields))
        return packed.rstrip(b"\n")

    move = {"type": "move", "prompt": 7, "move": "7H"}
    for fields in (move | {"id": None}, move | {"id": 3}, move | {"id": "é", "prompt": 2**40}):
        line = line_of(**fields)
        assert move_on(line, encoding is JSON) == FROM_CLIENT.parse(decode(line, encoding))
    others = {"type": "hint"}, {"prompt": True}, {"prompt": 7.0}, {"move": "x" * 21}, {"more": []}
    for other in (*others, {"id": 2**60}, {"id": 1.5}):
        assert move_on(line_of(**move | other), encoding is JSON) is None
    for line in (line_of(prompt=7, move="7H"), line_of(**move).replace(b"7H", b"\xff\xfe"), b"["):
        assert move_on(line, encoding is JSON) is None
    assert move_on(frame(msgpack.packb(move | {"prompt": 0x10A}))[:-1], False) is None
