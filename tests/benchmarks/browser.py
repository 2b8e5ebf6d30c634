"""The page's speed in Chromium, with the CPU throttled 4×: `python -m tests.benchmarks.browser`.

The server is a real process on loopback, so no figure includes a network's delay.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.end_to_end.processes import Plain, ServerProcess
from tests.web.guests import SERVER_FLAGS, Guest, address, device, launch
from tests.web.relay import Relay

THROTTLE = 4

YOUR_TURN = ".your-turn"
# By the page's own clock: when the frame that first shows each thing has been drawn.
WATCH = """
window.marks = {};
window.until = async (condition) => {
  for (const start = Date.now(); Date.now() - start < 30_000; ) {
    if (condition()) return condition();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error("waited in vain");
};
const mark = (name) => name in marks || ((marks[name] = null), requestAnimationFrame(() =>
  setTimeout(() => (marks[name] = performance.now()))));
const markThisFrame = (name) => name in marks || ((marks[name] = null),
  setTimeout(() => (marks[name] = performance.now())));
new MutationObserver(() => {
  if (document.querySelector("input[name=name]")) mark("door");
}).observe(document, { subtree: true, childList: true });
addEventListener("pointerup", (event) => (marks = { tapped: event.timeStamp }), true);
const { animate } = Element.prototype;
Element.prototype.animate = function (...given) {
  if (this.dataset.laid) markThisFrame("flying");
  const motion = animate.apply(this, given);
  // The compositor moves a lifted card, and says when it began.
  if (this.closest(".held.picked")) motion.ready.then(() => (marks.stirred ??= motion.startTime));
  return motion;
};
"""


def phone(browser, **settings):
    return device(browser, reduced_motion="no-preference", device_scale_factor=2, **settings)


def throttled(context):
    guest = Guest(context)
    guest.page.add_init_script(WATCH)
    guest.devtools = context.new_cdp_session(guest.page)
    guest.devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    return guest


def marks(guest, name):
    return guest.page.evaluate("name => until(() => marks[name] && marks)", name)


def shown(guest, selector):
    guest.page.evaluate("css => until(() => document.querySelector(css) !== null)", selector)


def first_load(guest, port, table):
    """Milliseconds until the door is drawn."""
    guest.page.goto(address(port, table), wait_until="commit")
    return marks(guest, "door")["door"]


class Run:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.ms = defaultdict(list)

    @contextmanager
    def timing(self, what):
        start = time.perf_counter()
        yield
        self.ms[what].append(1000 * (time.perf_counter() - start))

    @contextmanager
    def playing(self, table):
        """A new guest, from the invitation to a match."""
        with (
            phone(self.browser) as context,
            Plain(self.server.port, "Host") as host,
            Relay(self.server.port) as relay,
        ):
            host.do("create", table=table, options={"pace_ms": 300, "turn_seconds": 0})
            ann = throttled(context)
            with self.timing("Scan to seated, typing aside"):
                self.ms["First load to a usable page"].append(first_load(ann, relay.port, table))
                ann("input").fill("Ann")
                ann.page.keyboard.press("Enter")
                shown(ann, ".people")
            host.do("start", fill=True)
            yield ann, relay

    def taps(self, ann):
        for _ in range(3):
            ann.await_card().tap()
            # A person is slower than the card's rising.
            ann.page.wait_for_timeout(500)
            ann(".actions .primary").tap()
            marks(ann, "stirred")
            seen = marks(ann, "flying")
            self.ms["Tap to the card moving"].append(seen["stirred"] - seen["tapped"])
            self.ms["Tap to its flight to the row"].append(seen["flying"] - seen["tapped"])
        ann.await_move()

    def drops(self, ann, relay):
        with self.timing("Back in the seat: a reload"):
            ann.page.reload(wait_until="commit")
            shown(ann, YOUR_TURN)

        ann.page.go_back()
        with self.timing("Back in the seat: Back, then Forward"):
            ann.page.go_forward(wait_until="commit")
            shown(ann, YOUR_TURN)

        relay.swallow()
        with self.timing("Back in the seat: a socket that died in silence"):
            told = len(ann.heard)
            ann.comes_forward()
            ann.until(lambda: any(each["type"] == "prompt" for each in ann.heard[told:]))
            ann.drawn()
            shown(ann, YOUR_TURN)

        relay.cut()
        ann.page.wait_for_timeout(10_000)
        with self.timing("Back in the seat: 10 s without a network"):
            relay.mend()
            shown(ann, YOUR_TURN)

        self.server.process.kill()
        self.server.stop()
        shown(ann, ".outage")
        self.server.start()
        with self.timing("Back in the seat: a killed server, from its restart"):
            shown(ann, YOUR_TURN)

        # Throttling burns a core for each tab, where a phone would put the old one to sleep.
        ann.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        again = throttled(ann.page.context)
        with self.timing("Back in the seat: a second tab"):
            again.page.goto(ann.page.url, wait_until="commit")
            shown(again, YOUR_TURN)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs, load = parser.parse_args().runs, os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = ServerProcess(Path(folder), *SERVER_FLAGS, trace=False)
        try:
            run = Run(launch(playwright), server)
            for number in range(runs):
                with run.playing(f"Table {number}") as (ann, relay):
                    run.taps(ann)
                    run.drops(ann, relay)
        finally:
            server.stop()
    print("| | Median | Worst |\n|---|---|---|")
    for what, times in run.ms.items():
        print(f"| {what} | {statistics.median(times):.0f} ms | {max(times):.0f} ms |")
    print(f"\n{runs} runs; {os.cpu_count()} cores")
    print(f"Load average {load:.1f} before, and {os.getloadavg()[0]:.1f} after")


if __name__ == "__main__":
    main()
