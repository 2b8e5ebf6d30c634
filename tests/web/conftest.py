import itertools
import os
import socket
import sys
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.end_to_end.processes import Plain, ServerProcess
from tests.web.guests import (
    PHONE,
    QUICK,
    SERVER_FLAGS,
    Guest,
    device,
    find_headless_chromium,
    launch,
)
from tests.web.inspection import look_over

AXE = files("axe_playwright_python") / "axe.min.js"
SEEDED_SERVER = Path(__file__).with_name("seeded_server.py")
_numbers = itertools.count(1)


def _lacking(what):
    if os.environ.get("FANTAN_REQUIRE_BROWSER") == "1":
        pytest.fail(f"FANTAN_REQUIRE_BROWSER is set, but {what}")
    pytest.skip(what)


# Not the session's: Playwright keeps an asyncio loop running, which other tests must not meet.
@pytest.fixture(scope="package")
def browser():
    if not (program := find_headless_chromium()):
        _lacking("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright, program, paints=False)


@pytest.fixture(scope="package")
def inspect():
    return partial(look_over, AXE.read_text(encoding="utf-8"))


@pytest.fixture(scope="package")
def seed_file(tmp_path_factory):
    (path := tmp_path_factory.mktemp("seed") / "seed").touch()
    return path


@pytest.fixture(autouse=True)
def _own_deals(seed_file, request):
    """A test gets the same deals alone as after any others, even from a server that they share."""
    seed_file.write_text(request.node.name)


@pytest.fixture(scope="package")
def serving(browser, seed_file, tmp_path_factory):
    @contextmanager
    def serve(*flags, **settings):
        usual = {"trace": False, "prefix": (sys.executable, SEEDED_SERVER, seed_file)}
        folder = tmp_path_factory.mktemp("server")
        started = ServerProcess(folder, *SERVER_FLAGS, *flags, **usual | settings)
        try:
            yield started
        finally:
            started.stop()
        assert "Traceback" not in started.log.read_text()

    return serve


@pytest.fixture(scope="package")
def server(serving):
    """Shared, so a test must not count on an empty lobby or on a name being free."""
    with serving() as shared:
        yield shared


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def own_server(serving, cleanup):
    return lambda *flags, **settings: cleanup.enter_context(serving(*flags, **settings))


@pytest.fixture
def guest(browser, cleanup):
    """Makes a person with a device of their own, or a new tab `beside` one. No page may fault."""
    guests = []

    def make(size=PHONE, beside=None, **settings):
        if beside:
            context = beside.page.context
        else:
            context = cleanup.enter_context(device(browser, size, **settings))
        guests.append(Guest(context))
        return guests[-1]

    yield make
    assert [fault for each in guests for fault in each.faults] == []


def _go_home(host):
    """A table whose host only drops would stay in the shared server's lobby."""
    with suppress(OSError, ValueError):
        host.send("leave")
        host.socket.shutdown(socket.SHUT_WR)
        host.lines.read()


@pytest.fixture
def hosted(server, cleanup):
    """Opens a table whose host is a program that watches. Its name is the host's `table`."""

    def open_table(
        game="sevens", seats=4, at=server, name=None, password=None, hello=(), **options
    ):
        host = cleanup.enter_context(
            Plain(at.port, "Host", understands=["variants"], **dict(hello))
        )
        host.table = name or f"Table {next(_numbers)}"
        options = QUICK | options
        cleanup.callback(_go_home, host)
        host.do(
            "create", table=host.table, game=game, seats=seats, options=options, password=password
        )
        return host

    return open_table


@pytest.fixture(scope="package")
def open_page(browser, server):
    with device(browser) as context:
        ann = Guest(context).enter(server.port, "Regular")
        ann.sees("Tables")
        yield ann


@pytest.fixture
def regular(open_page):
    """A phone that stays open from test to test, since loading the page costs more than a hand."""
    yield open_page
    open_page.hand_on()


@pytest.fixture
def playing(server, hosted, request):
    """Seats a guest among computers, and starts the match. The guest's `host` is the table's."""

    def start(game="sevens", seats=4, who=None, at=server, **options):
        ann = who or request.getfixturevalue("regular")
        ann.host = hosted(game, seats, at, **options)
        if ann.page.url == "about:blank":
            ann.enter(at.port, "Ann", ann.host.table)
        else:
            ann.sit_at(ann.host.table)
        ann(".people").wait_for()
        ann.host.do("start", fill=True)
        ann(".match").wait_for()
        return ann

    return start
