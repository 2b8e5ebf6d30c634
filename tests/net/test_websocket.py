"""A WebSocket is one more peer, and its frames are bounded as lines are."""

import json
import logging
from dataclasses import replace
from types import SimpleNamespace

import pytest
import trio
import trio.testing

from fantan_server.net.websocket import MOST_IDLE_FRAMES, WebSocket
from tests.net.browser import (
    BINARY,
    CLOSE,
    CONTINUATION,
    HOST,
    PING,
    PONG,
    Closed,
    frame,
    handshake,
    message,
    read_all,
    read_frame,
    request,
)

PONG_MESSAGE = {"type": "pong"}


def fragments(payload, size):
    pieces = [payload[start : start + size] for start in range(0, len(payload), size)]
    middle = [frame(piece, CONTINUATION, is_last=False) for piece in pieces[1:]]
    return [frame(pieces[0], is_last=False), *middle, frame(b"", CONTINUATION)]


async def test_a_browser_and_a_line_client_share_a_table(web, autojump_clock):
    ann = await web.start().join()
    await ann.frames(message("create", table="t"))
    bob = web.connect()
    await bob.exchange(
        b'{"type":"hello","protocol":1,"name":"Bob"}\n{"type":"watch","table":"t"}\n'
    )
    *_, said, reply = await ann.frames(message("chat", id=7, text="Sláinte 🂡"))
    assert (said["line"]["text"], reply) == ("Sláinte 🂡", {"type": "ok", "re": 7})
    assert json.loads(await bob.exchange()) == said


async def test_who_may_open_it(web, autojump_clock):
    web.start()
    for host, origin in [
        (HOST, None),
        (HOST, f"http://{HOST}"),
        ("Cards.test", "https://cards.test:443"),
        ("[fd00::1]:7752", "http://[fd00::1]:7752"),
    ]:
        await web.connect().upgrade(host=host, origin=origin)
    for origin in [
        *("http://evil.test", "null", "", "http://192.0.2.1", "http://192.0.2.1:80", "file://"),
        *(f"http://{HOST}.evil.test", f"http://{HOST}@evil.test", "http://localhost:7752"),
    ]:
        got = await web.connect().response(handshake(origin=origin))
        assert got.status == 403 and b"another site" in got.body, origin


async def test_the_public_url_is_ours_even_if_a_proxy_rewrites_host(web, autojump_clock):
    web.site = replace(web.site, public_url="https://play.example.org/cards/")
    await web.start().connect().upgrade(origin="https://play.example.org")
    await web.connect().upgrade(host="play.example.org", origin="https://play.example.org")
    assert (await web.connect().response(handshake(origin="http://play.example.org"))).status == 403
    page = await web.connect().response(request())
    assert "wss://play.example.org:443" in page.headers["content-security-policy"]


async def test_a_hello_may_follow_the_handshake_at_once(web, autojump_clock):
    sent = request() + handshake() + message("hello", protocol=1, name="Ann")
    frames = (await web.start().connect().exchange(sent)).rpartition(b"\r\n\r\n")[2]
    assert [each["type"] for each in read_all(frames, read_frame)] == ["welcome"]


async def test_passwords_and_resuming_leave_no_secret_in_the_log(web, autojump_clock, caplog):
    caplog.set_level(logging.DEBUG)
    first = await web.start(password="sesame", trace=True).join(password="barley")
    assert first.welcome["code"] == "bad_password"
    token = (await first.hello(password="sesame"))["token"]
    await web.connect().response(request(f"/?token={token}", host=token))
    second = await web.join(password="sesame", token=token)
    goodbye, closed = await first.frames()
    assert (second.welcome["type"], goodbye["reason"]) == ("welcome", "replaced")
    assert closed == Closed(1000) and '"hello"' in caplog.text
    assert not any(secret in caplog.text for secret in (token, "sesame", "barley"))


async def test_the_goodbyes_of_a_line_client(web, autojump_clock):
    web.start(connections=2, hello_seconds=40)
    mute = await web.connect().upgrade()
    beating = await web.join(heartbeats=True)
    assert (await web.join()).welcome["reason"] == "full"
    *pings, goodbye, closed = await beating.frames(seconds=30)
    assert [ping["type"] for ping in pings] == ["ping", "ping"]
    assert (goodbye["reason"], closed) == ("silent", Closed(1000))
    assert (await mute.frames(seconds=30))[0]["reason"] == "no_hello"


async def test_a_flood_of_requests_is_refused_one_by_one(web, autojump_clock):
    ann = await web.start().join()
    replies = await ann.frames(b"".join(message("ping", id=n) for n in range(500)), seconds=5)
    assert [reply["re"] for reply in replies] == list(range(500))
    assert sum(reply.get("code") == "too_fast" for reply in replies) > 350


async def test_a_message_may_come_in_any_pieces(web, autojump_clock):
    ann = await web.start().join()
    text = '{\n"type": "ping",\n"id": "🂡é"\n}\n'.encode()
    pong = {"type": "pong", "re": "🂡é"}
    assert await ann.frames(*(bytes([byte]) for byte in frame(text))) == [pong]
    first, *rest = fragments(text, 1)
    assert await ann.frames(first + frame(b"hi", PING) + b"".join(rest)) == [b"hi", pong]


async def test_a_bad_message_costs_one_error(web, autojump_clock):
    ann = await web.start().join()
    longest = b'{"type":"ping"}'.ljust(8192)
    assert await ann.frames(frame(longest)) == [PONG_MESSAGE]
    for sent, code in [
        (frame(longest + b" "), "line_too_long"),
        (frame("é".encode() * 4097), "line_too_long"),
        (frame(b"x" * 200_000), "line_too_long"),
        (b"".join(fragments(b"x" * 50_000, 100)), "line_too_long"),
        (frame(b'{"type":"ping"}\n{"type":"ping"}'), "bad_line"),
        (frame(b"[]"), "bad_line"),
    ]:
        error, pong = await ann.frames(sent + message("ping"))
        assert (error["code"], pong) == (code, PONG_MESSAGE)


async def test_an_endless_frame_is_refused_as_soon_as_it_is_too_long(web, autojump_clock):
    ann = await web.start().join()
    (error,) = await ann.frames(b"\x81\xff" + (2**62).to_bytes(8) + bytes(4) + b"x" * 9000)
    assert error["code"] == "line_too_long"


async def test_a_run_of_fragments_is_read_slowly(web, autojump_clock):
    ann = await web.start().join()
    sent = b"".join(fragments(b'{"type":"ping"}'.ljust(8000), 1))
    assert await ann.frames(sent) == [] and await ann.frames() == [PONG_MESSAGE]


@pytest.mark.parametrize(
    ("sent", "code", "words"),
    [
        (frame(b"{}", BINARY), 1003, "text frames"),
        (frame(b"\xff"), 1007, "utf-8"),
        (b"\x81\x02{}", 1002, "unmasked"),
        (frame(b"{}", CONTINUATION), 1002, "CONTINUATION"),
        (frame(b"{}", 3), 1002, "opcode"),
        (frame(bytes(126), PING), 1002, "125"),
        (frame(b"", PONG) * 1000, 1008, "in a second"),
        (frame(b"{", is_last=False) + frame(b"", CONTINUATION, False) * 1000, 1008, "empty"),
        (frame((1001).to_bytes(2) + b"bye", CLOSE), 1001, ""),
        (frame(b"", CLOSE), 0, ""),
    ],
    ids=lambda value: None if not isinstance(value, bytes) else "",
)
async def test_what_came_before_a_close_or_a_bad_frame_is_answered(
    web, autojump_clock, sent, code, words
):
    ann = await web.start().join()
    *replies, closed = await ann.frames(message("ping") * 70 + sent + message("ping"))
    assert replies == [PONG_MESSAGE] * 70 and closed.code == code and words in closed.reason
    assert ann.is_closed and web.connections == 0


async def test_pings_are_answered_until_they_are_a_flood(web, autojump_clock):
    ann = await web.start().join()
    for _ in range(3):
        assert await ann.frames(frame(b"x", PING) * MOST_IDLE_FRAMES) == [b"x"] * MOST_IDLE_FRAMES
    *pongs, closed = await ann.frames(frame(b"x", PING) * 5000)
    assert (len(pongs), closed.code) == (MOST_IDLE_FRAMES, 1008)


@pytest.mark.parametrize("sent", [message("ping", id="x" * 60), frame(bytes(100), PING)], ids="mp")
async def test_one_that_does_not_read_is_dropped(web, autojump_clock, sent):
    guest = web.start(queued_bytes=40_000).connect(pair=trio.testing.lockstep_stream_pair)
    await (await guest.upgrade()).hello()
    with pytest.raises(trio.BrokenResourceError):
        for _ in range(100):
            await guest.stream.send_all(sent * 10)
            await trio.sleep(1)
    assert web.connections == 0


def test_every_length_of_line_is_framed():
    texts = ["x" * (size - 2) for size in (2, 125, 126, 65_535, 65_536)]
    sent = []
    websocket = WebSocket(SimpleNamespace(deliver=sent.append), 1, 1)
    websocket.deliver("".join(f'"{text}"\n' for text in texts).encode())
    assert read_all(sent[0], read_frame) == texts
