"""What ships, and how much of it."""

import os
import re
from functools import cache
from importlib.resources import files
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from fantan_protocol.language import ENGLISH
from fantan_rules import GAMES
from fantan_server.net import page_language
from fantan_server.net.page import PACKAGE, read_page
from tests.end_to_end.processes import Plain
from tests.end_to_end.test_installed import install, wheel
from tests.web.guests import address

PAGE = {path: file for path, file in read_page(files(PACKAGE)).items() if path != "/"}
SCRIPTS = {
    path: files(PACKAGE).joinpath(path[1:]).read_text(encoding="utf-8")
    for path in PAGE
    if path.endswith(".js")
}
PAGE[page_language.PATH], SCRIPTS[page_language.PATH] = page_language.module_for(ENGLISH), ""


@cache
def imported_by(path):
    direct = re.findall(r'^(?:import .*|}) from "([^"]+)";', SCRIPTS[path], re.MULTILINE)
    paths = {urljoin(path, each) for each in direct}
    return paths.union(*map(imported_by, paths))


def test_what_a_guest_loads_to_sit_and_play_is_under_100_kb_as_it_is_sent():
    guests = {path: file for path, file in PAGE.items() if not path.startswith("/console")}
    linked = re.findall(r'(?:href|src)="([^"]+)"', PAGE["/index.html"].content.decode())
    needed = {"/index.html", *(f"/{path}" for path in linked)}
    for script in ("/main.js", "/program.js"):
        needed |= {script, *imported_by(script)}
    assert sum(len(PAGE[path].zipped) for path in needed) < 100_000
    assert [path for path, file in guests.items() if b"console/" in file.content] == []


def test_the_door_needs_few_modules_and_the_page_asks_for_all_of_them_at_once():
    preloaded = re.findall(r'"modulepreload" href="([^"]+)"', PAGE["/index.html"].content.decode())
    assert {f"/{path}" for path in preloaded} == imported_by("/main.js")
    assert len(preloaded) <= 11
    assert b"@import" not in PAGE["/style/page.css"].content


def test_no_script_names_a_game():
    names = "|".join(map(re.escape, GAMES))
    assert [path for path, text in SCRIPTS.items() if re.search(f'"({names})"', text)] == []


def test_imports_run_one_way_through_the_folders():
    layers = ["device", "dom", "net", "fair", "table", "flows", "history", "sheets", "screens"]
    layers += ["tournament", "console"]
    for path, text in SCRIPTS.items():
        for imported in re.findall(r'from "\.\./(\w+)/', text):
            assert layers.index(imported) < layers.index(path.split("/")[1]), (path, imported)


@pytest.mark.skipif(os.name != "posix", reason="the install helper uses a POSIX layout")
def test_the_installed_wheel_serves_a_game_in_one_tap(tmp_path, own_server, guest):
    bin = install(wheel(tmp_path), tmp_path / "venv")
    server = own_server("--public-url=http://127.0.0.1:7752", bin=bin, prefix=())
    ann = guest()
    fetched = []
    ann.page.on("request", lambda request: fetched.append(request.url))
    ann.page.goto(address(server.port))
    assert ann.page.evaluate("isSecureContext") is False
    ann.press("Play the computers now")
    ann(".held").first.wait_for()
    assert len(ann.hand()) == 13
    options = ann.last("table")["options"]
    assert (options["turn_seconds"], options["review_seconds"]) == (0, 3600)
    assert all(url.startswith(address(server.port).removesuffix("?")) for url in fetched)

    # Having given no name, they are asked for one before they join friends.
    with Plain(server.port, "Bo") as bo:
        bo.do("create")
        ann.enter(server.port, "Ann", "Bo's table")
    ann.sees("are invited to Bo's table. Leave this table?")
    ann.agree()
    expect(ann(".people")).to_contain_text("Ann")
    # That address is of no use to a phone.
    ann.sees("Only this machine can join")
    expect(ann(".qr")).to_have_count(0)
