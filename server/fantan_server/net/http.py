"""HTTP/1.1: the page's files, monitoring, and the handshake that makes a WebSocket.

A request is read only when the last response has left, so a connection holds one head and one
response at most. Nothing that a caller sent is logged or quoted back.
"""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from email.utils import formatdate
from http import HTTPStatus
from math import inf
from urllib.parse import unquote

import h11
import trio
import wsproto
from wsproto.events import AcceptConnection
from wsproto.utilities import RemoteProtocolError as BadHandshake

from fantan_protocol.language import speaking, spoken, tr
from fantan_protocol.messages.replies import Goodbye
from fantan_protocol.net.framing import JSON, decode
from fantan_server.net import page_language, proxies
from fantan_server.net.errands import wait_for_turn
from fantan_server.net.monitoring import HEALTH_PATH, MEDIA_TYPE, METRICS_PATH, Metrics, is_owner
from fantan_server.net.page import HTML, File
from fantan_server.net.reader import REST_SECONDS, Caller
from fantan_server.net.site import Site
from fantan_server.net.transports import Outlet, Transport

WEBSOCKET_PATH = "/ws"
# A browser's head has under 1 KB, but it adds the cookies of every other program on this host.
HEAD_BYTES = 16_384
# The time allowed for a whole head to come, and for a response to leave.
PATIENCE_SECONDS = 10
# The page has fewer files than this.
MOST_PIPELINED = 100

Headers = Sequence[tuple[str, str]]

_ALWAYS = (
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=()"),
)
_OF_A_MESSAGE = (
    ("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"),
    ("Cache-Control", "no-store"),
)
# A phone shows plain text in tiny type.
_MESSAGE_PAGE = (
    '<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<title>Fan Tan</title><p dir="auto">{}</p>'
)
_BY_LANGUAGE = "Accept-Encoding, Accept-Language, Cookie"


@dataclass(frozen=True)
class Upgrade:
    """The handshake is done. `rest` is what came after it."""

    forwarded_for: str
    rest: bytes


class _Refused(Exception):
    """The connection ends with this response."""

    def __init__(self, status: HTTPStatus, why: str, headers: Headers = ()) -> None:
        self.status = status
        self.why = why
        self.headers = headers


class HttpConnection:
    """While it serves, it is the core's outlet. The only line that the core can send is a goodbye.

    `enter` registers the connection with the core again, given whom it is forwarded for.
    """

    def __init__(
        self, transport: Transport, site: Site, enter: Callable[[Outlet, str], Caller]
    ) -> None:
        self._transport = transport
        self._site = site
        self._enter = enter
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=HEAD_BYTES)
        self._wants_body = True
        self._wants_html = False

    async def serve(self, opening: bytes) -> Upgrade | None:
        """Serve until the connection ends or becomes a WebSocket. Raises one of `BROKEN`."""
        self._http.receive_data(opening)
        self._enter(self, "")
        await wait_for_turn()
        pipelined = 0
        try:
            while request := await self._next_request():
                if pipelined >= MOST_PIPELINED:
                    why = f"At most {MOST_PIPELINED} requests may be sent ahead of their responses."
                    raise _Refused(HTTPStatus.TOO_MANY_REQUESTS, why)
                headers = _headers_of(request)
                with speaking(page_language.language_of(headers)):
                    if upgrade := self._answer(request, headers):
                        return upgrade
                with trio.move_on_after(PATIENCE_SECONDS) as sending:
                    await self._transport.drain()
                if sending.cancelled_caught or self._http.our_state is not h11.DONE:
                    break
                self._http.start_next_cycle()
                self._wants_body = True
                pipelined = pipelined + 1 if self._unread else 0
                if pipelined:
                    await trio.sleep(REST_SECONDS)
                    await wait_for_turn()
        except _Refused as refused:
            self._refuse(refused)
        return None

    def deliver(self, data: bytes) -> int:
        if self._http.our_state is h11.IDLE and self._unread:
            goodbye = decode(data.partition(b"\n")[0], JSON)
            parting = Goodbye(goodbye["reason"], goodbye["message"], goodbye["reconnect"])
            self._refuse(_too_slow() if parting.reason == "no_hello" else _turned_away(parting))
        return 0

    def hang_up(self) -> None:
        self._transport.hang_up()

    @property
    def _unread(self) -> int:
        return len(self._http.trailing_data[0])

    async def _next_request(self) -> h11.Request | None:
        """None if the caller has gone, or has nothing more to ask."""
        too_long = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        received = self._unread
        with trio.move_on_after(PATIENCE_SECONDS) as patience:
            try:
                while (event := self._http.next_event()) is h11.NEED_DATA:
                    data = await self._transport.receive()
                    received += len(data)
                    # The time in our queue is not held against the caller.
                    left, patience.deadline = patience.relative_deadline, inf
                    await wait_for_turn()
                    patience.relative_deadline = left
                    self._http.receive_data(data)
            except h11.RemoteProtocolError as error:
                if error.error_status_hint != too_long:
                    why = "That is not a well-formed HTTP/1.1 request."
                    raise _Refused(HTTPStatus.BAD_REQUEST, why) from None
                event = h11.NEED_DATA
            if isinstance(event, h11.Request):
                self._wants_body = event.method != b"HEAD"
            if event is h11.NEED_DATA or received - self._unread > HEAD_BYTES:
                raise _Refused(too_long, f"A request's head may have {HEAD_BYTES} bytes.")
            return event if isinstance(event, h11.Request) else None
        if self._unread:
            raise _too_slow()
        return None

    def _answer(self, request: h11.Request, headers: dict[str, str]) -> Upgrade | None:
        forwarded_for = proxies.forwarded_for(headers, request.http_version)
        caller = self._enter(self, forwarded_for)
        self._wants_html = "text/html" in headers.get("accept", "")
        self._check(request, headers)
        path = unquote(request.target.decode("latin-1").partition("?")[0])
        goodbye = caller.unwanted() if caller.unwanted else None
        if path == METRICS_PATH and self._site.metrics:
            self._send_metrics(self._site.metrics, caller, headers)
        elif path == WEBSOCKET_PATH:
            self._page_for(headers)
            # Even who is turned away shakes hands: a page can read a goodbye, but no HTTP error.
            self._shake_hands(request, headers)
            return Upgrade(forwarded_for, self._http.trailing_data[0])
        # A server that is only full is healthy, and must not be restarted for it.
        elif path == HEALTH_PATH and (goodbye is None or goodbye.reconnect):
            self._say(HTTPStatus.OK, "ok")
        elif goodbye:
            raise _turned_away(goodbye)
        elif file := self._page_for(headers).get(path):
            if file.media_type == HTML:
                self._send_file(page_language.html_for(file, spoken()), headers, _BY_LANGUAGE)
            else:
                self._send_file(file, headers, "Accept-Encoding")
        elif path == page_language.PATH:
            self._send_file(page_language.module_for(spoken()), headers, _BY_LANGUAGE)
        else:
            self._say(HTTPStatus.NOT_FOUND, tr("There is no such page here."))
        return None

    def _page_for(self, headers: dict[str, str]) -> Mapping[str, File]:
        """The page's files, if there is a page at the name that was asked for."""
        if self._site.files is None:
            why = tr(
                "This Fan Tan server has no page and no WebSocket: join it with `fantan join`."
            )
            raise _Refused(HTTPStatus.NOT_FOUND, why)
        if not self._site.is_our_host(headers.get("host", "")):
            raise _Refused(
                HTTPStatus.FORBIDDEN,
                tr(
                    "This server does not go by that host name: use its address, "
                    "or have its owner start it with --allow-host NAME."
                ),
            )
        return self._site.files

    def _check(self, request: h11.Request, headers: dict[str, str]) -> None:
        if not request.http_version.startswith(b"1."):
            raise _Refused(HTTPStatus.HTTP_VERSION_NOT_SUPPORTED, "This server speaks HTTP/1.1.")
        if request.method not in (b"GET", b"HEAD"):
            allowed = [("Allow", "GET, HEAD")]
            raise _Refused(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", allowed)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)):
            raise _Refused(HTTPStatus.BAD_REQUEST, "A request may have no body.")
        self._http.next_event()  # This takes the end of the request.

    def _shake_hands(self, request: h11.Request, headers: dict[str, str]) -> None:
        origin = headers.get("origin")
        if origin is not None and not self._site.is_our_origin(origin, headers["host"]):
            raise _Refused(
                HTTPStatus.FORBIDDEN,
                "A page from another site may not open this WebSocket. "
                "Behind a proxy, pass Host on or give --public-url.",
            )
        handshake = wsproto.WSConnection(wsproto.ConnectionType.SERVER)
        try:
            if request.method != b"GET" or request.http_version != b"1.1":
                raise BadHandshake("it takes a GET in HTTP/1.1")
            handshake.initiate_upgrade_connection(list(request.headers), WEBSOCKET_PATH)
        except (BadHandshake, UnicodeError) as error:
            why = error if isinstance(error, BadHandshake) else "a header is not ASCII"
            raise _Refused(
                HTTPStatus.UPGRADE_REQUIRED,
                f"{WEBSOCKET_PATH} is a WebSocket, of version 13 ({why}).",
                [("Upgrade", "websocket"), ("Sec-WebSocket-Version", "13")],
            ) from None
        self._transport.deliver(handshake.send(AcceptConnection()))

    def _send_metrics(self, metrics: Metrics, caller: Caller, asked: dict[str, str]) -> None:
        if not (is_owner(caller.address, asked.get("host", "")) or metrics.is_token_in(asked)):
            raise _Refused(
                HTTPStatus.FORBIDDEN,
                "The metrics are for the server's own machine, "
                "or for the bearer of the token in its --metrics-token-file.",
            )
        headers = [("Content-Type", MEDIA_TYPE), ("Cache-Control", "no-store")]
        self._respond(HTTPStatus.OK, headers, metrics.report())

    def _send_file(self, file: File, asked: dict[str, str], varies_by: str) -> None:
        is_zipped = _accepts_gzip(asked.get("accept-encoding", "")) and file.gains_by_gzip
        tag = f'"{file.digest}-gzip"' if is_zipped else f'"{file.digest}"'
        headers = [
            # A browser keeps the file but asks each time, so an upgrade leaves nothing stale.
            ("Cache-Control", "no-cache"),
            ("ETag", tag),
            ("Vary", varies_by),
            ("Content-Security-Policy", self._site.content_policy(asked["host"])),
        ]
        if tag in asked.get("if-none-match", ""):
            self._respond(HTTPStatus.NOT_MODIFIED, headers, None)
            return
        headers.append(("Content-Type", file.media_type))
        if is_zipped:
            headers.append(("Content-Encoding", "gzip"))
        self._respond(HTTPStatus.OK, headers, file.zipped if is_zipped else file.content)

    def _refuse(self, refused: _Refused) -> None:
        if self._http.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self._say(refused.status, refused.why, [*refused.headers, ("Connection", "close")])

    def _say(self, status: HTTPStatus, text: str, headers: Headers = ()) -> None:
        kind = "html" if self._wants_html else "plain"
        body = _MESSAGE_PAGE.format(html.escape(text)) if self._wants_html else text
        headers = [("Content-Type", f"text/{kind}; charset=utf-8"), *_OF_A_MESSAGE, *headers]
        self._respond(status, headers, f"{body}\n".encode())

    def _respond(self, status: HTTPStatus, headers: Headers, body: bytes | None) -> None:
        headers = [("Date", formatdate(usegmt=True)), *headers, *_ALWAYS]
        if body is not None:
            headers.append(("Content-Length", str(len(body))))
        head = h11.Response(status_code=status, headers=headers, reason=status.phrase)
        data = [h11.Data(body)] if body and self._wants_body else []
        events = (head, *data, h11.EndOfMessage())
        self._transport.deliver(b"".join(self._http.send(event) or b"" for event in events))


def _too_slow() -> _Refused:
    return _Refused(HTTPStatus.REQUEST_TIMEOUT, tr("The request took too long to arrive."))


def _turned_away(goodbye: Goodbye) -> _Refused:
    if goodbye.reconnect:
        return _Refused(HTTPStatus.SERVICE_UNAVAILABLE, goodbye.message, [("Retry-After", "5")])
    return _Refused(HTTPStatus.FORBIDDEN, goodbye.message)


def _headers_of(request: h11.Request) -> dict[str, str]:
    """By lower-case name. A repeated header reads as one, with commas."""
    headers: dict[str, str] = {}
    for raw_name, raw_value in request.headers:
        name, value = raw_name.decode(), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return headers


def _accepts_gzip(accepted: str) -> bool:
    choices = (each.partition(";q=") for each in accepted.lower().replace(" ", "").split(","))
    weights = {coding: weight or "1" for coding, _, weight in choices}
    return bool(weights.get("gzip", weights.get("*", "0")).strip("0."))
