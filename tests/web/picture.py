"""Makes docs/phones.jpg from the running page: `python -m tests.web.picture`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.end_to_end.processes import Plain, ServerProcess
from tests.web.guests import PHONE, SERVER_FLAGS, TV, Guest, address, device, launch

PICTURE = Path(__file__).parents[2] / "docs" / "phones.jpg"
TABLE = "Kitchen"
CARDS_LAID = 14
FRAME = """<body style="margin: 0; height: 100vh; display: flex; gap: 28px; align-items: center;
  justify-content: center; background: #f5efe2">
<style>img {{ border: 9px solid #15181a; box-shadow: 0 14px 30px #0005; height: 520px }}</style>
<img style="border-radius: 14px" src="data:image/png;base64,{}">
<img style="border-radius: 28px" src="data:image/png;base64,{}">"""


def stage(browser, server, host):
    """A big screen and a phone, in the middle of a hand, with a card picked."""
    host.do("create", table=TABLE, options={"pace_ms": 0, "level": 1})
    ann = Guest(device(browser, PHONE, device_scale_factor=2)).enter(server.port, "Ann", TABLE)
    ann.sees("Players")
    tv = Guest(device(browser, TV))
    tv.page.goto(address(server.port, TABLE, screen=True))
    host.do("start", fill=True)
    while (card := ann.await_card()) and ann("[data-laid]").count() < CARDS_LAID:
        ann.move()
    card.tap()
    tv.sees("Ann to play")
    return tv, ann


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = ServerProcess(Path(folder), *SERVER_FLAGS, "--public-url=http://192.168.1.20:7752")
        try:
            browser = launch(playwright)
            with Plain(server.port, "Host") as host:
                shots = [guest.page.screenshot() for guest in stage(browser, server, host)]
        finally:
            server.stop()
        page = browser.new_page(viewport={"width": 1340, "height": 600}, device_scale_factor=1.25)
        page.set_content(FRAME.format(*(base64.b64encode(shot).decode() for shot in shots)))
        page.screenshot(path=PICTURE, quality=84)


if __name__ == "__main__":
    main()
