"""People with browsers, who do only what a person can: look, tap and type."""

import json
import shutil
from urllib.parse import quote

import msgspec
from playwright.sync_api import expect

from fantan_protocol.messages.board import Board
from fantan_protocol.messages.changes import changed

# Not localhost, so the page is not a secure context, just as on a LAN.
HOST = "fantan.test"
SERVER_FLAGS = ("--allow-host", HOST, "--no-announce", f"--public-url=http://{HOST}:7752")
# On its side, a phone keeps only this much of its 360 px once the browser has drawn its bars.
PHONE, PHONE_SIDEWAYS, TABLET, LAPTOP, TV = (
    {"width": width, "height": height}
    for width, height in [(360, 640), (640, 280), (820, 1180), (1366, 768), (1920, 1080)]
)
QUICK = {"pace_ms": 0, "turn_seconds": 0, "hands": 1}
PATIENCE_MS = 30_000
YOUR_MOVE = ".your-turn .actions .primary"
# In one call, since most tests only want a hand to go by. The tests of taps make real ones.
SOME_MOVE = """async () => {
  const press = async (css) => {
    for (let frames = 0; !document.querySelector(css); frames++) {
      if (frames > 1000) throw new Error(`waited in vain for ${css}`);
      await new Promise(requestAnimationFrame);
    }
    document.querySelector(css).click();
  };
  if (document.querySelector(".square")) {
    await press(".side:enabled");
    await press(".slip:has(.bets li) ~ .actions .primary");
  } else {
    if (document.querySelector(".held.playable") && !document.querySelector(".held.picked"))
      await press(".held.playable");
    await press(".actions .primary:enabled");
  }
}"""
# With no card picked and no round trip to the test, a hand costs half as much.
FIRST_MOVES = """async () => {
  const party = await import("/net/party.js");
  for (let idle = 0; !document.querySelector(".outcome"); idle++) {
    if (idle > 2000) throw new Error("waited in vain for a turn");
    const { session } = party;
    if (!session.prompt) await new Promise(requestAnimationFrame);
    else await session.answer({ type: "move", move: session.prompt.moves[0] }), (idle = 0);
  }
}"""
# A match that was only left would be kept, and make every later lobby longer to draw.
TO_THE_LOBBY = """async () => {
  const { remember } = await import("/device/storage.js");
  const { quietly } = await import("/flows/requests.js");
  window.isHasty = false;
  window.randomCalls = 0;
  delete performance.now;
  (await import("/dom/sheets.js")).closeSheets();
  for (const setting of ["muted", "autoPass"]) remember(setting, false);
  await Promise.all(["end", "leave"].map((type) => quietly({ type })));
}"""
CHOICES = ("setup", "savedRules", "games", "autoPass", "mutedPlayers", "largePrint", "fourColours")
# A test taps sooner than a person could see what they tap, and the page would take that for a slip.
# So its clicks have no count, like a key's, unless it sets `isHasty` to have them judged.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail");
  Object.defineProperty(UIEvent.prototype, "detail", {
    get() { return this.isTrusted && !window.isHasty ? 0 : get.call(this); },
  });
}"""
# The page's contribution to a shuffle would make even a seeded server's deal a matter of chance.
SEEDED = """{
  window.randomCalls = 0;
  crypto.getRandomValues = (bytes) => bytes.fill(++randomCalls);
}"""

# Naming any replaces Playwright's own list, so the ones that use the network are named again.
# Chromium's address bar and its spare process would cost over a second of CPU in every new window.
_UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PaintHolding"),
    *("MediaRouter", "DialMediaRouteProvider", "HttpsUpgrades", "OptimizationHints", "Translate"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
    *("HttpsFirstBalancedModeAutoEnable", "DestroyProfileOnBrowserClose"),
    "SpareRendererForSitePerProcess",
)

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def find_headless_chromium():
    """The shell is the same engine with no window round it, so a new device costs less."""
    return shutil.which("chromium-headless-shell") or find_chromium()


def launch(playwright, program=None, paints=True):
    """Without `paints`, pages are still laid out and hit-tested, but a screenshot is blank."""
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        f"--disable-features={','.join(_UNWANTED)}",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    if not paints:
        flags.append("--force-gpu-mem-available-mb=0")
    return playwright.chromium.launch(executable_path=program or find_chromium(), args=flags)


def device(browser, size=PHONE, **settings):
    """A browser profile of its own: another player."""
    usual = {"viewport": size, "has_touch": size["width"] < 1000, "reduced_motion": "reduce"}
    context = browser.new_context(**usual | settings)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(UNHURRIED + SEEDED)
    return context


def address(port, table=None, screen=False):
    query = [f"table={quote(table)}"] if table else []
    return f"http://{HOST}:{port}/?" + "&".join(query + ["screen"] * screen)


class Guest:
    """One tab. `heard` and `sent` are its WebSocket's messages, and `faults` its errors."""

    def __init__(self, context):
        self.page = context.new_page()
        self.heard, self.sent, self.faults = [], [], []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_console)
        self.page.on("websocket", self._overhear)

    def _note_console(self, message):
        is_network = "net::ERR_" in message.text or "WebSocket connection to" in message.text
        if message.type == "error" and not is_network:
            self.faults.append(message.text)

    def _overhear(self, socket):
        board = None

        def hear(frame):
            """An event with `changes` is given the whole `board` that the page should now hold."""
            nonlocal board
            told = json.loads(frame)
            if "changes" in told:
                after = changed(msgspec.convert(board, Board), told["changes"])
                told["board"] = json.loads(msgspec.json.encode(after))
            board = told.get("board") or board
            self.heard.append(told)

        socket.on("framereceived", hear)
        socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)))

    def rewrites(self, change):
        """Have `change` alter each message from the server before the page gets it."""

        def stand_between(page_end):
            server_end = page_end.connect_to_server()

            def to_page(frame):
                change(message := json.loads(frame))
                page_end.send(json.dumps(message))

            server_end.on_message(to_page)

        self.page.route_web_socket("**/ws", stand_between)

    def comes_forward(self):
        """As when a phone is unlocked. Playwright's pages are never really hidden."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def last(self, field):
        return next(message[field] for message in reversed(self.heard) if message.get(field))

    def requests(self, type):
        return [request for request in self.sent if request["type"] == type]

    def until(self, condition):
        for _ in range(PATIENCE_MS // 10):
            if value := condition():
                return value
            self.page.wait_for_timeout(10)
        raise AssertionError(f"waited in vain at:\n{self('body').inner_text()}")

    def button(self, name):
        """In the top sheet, if one is open."""
        within = self("body:not(:has(dialog)), dialog:last-of-type")
        return within.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.drawn()
            self.button(name).click()

    def agree(self):
        self("dialog:has(.question) .primary").press("Enter")
        expect(self("dialog:has(.question)")).to_have_count(0)

    def is_asked(self, question):
        expect(self("dialog:last-of-type .question")).to_contain_text(question)

    def sees(self, text):
        expect(self("body")).to_contain_text(text, use_inner_text=True)

    def enter(self, port, name, table=None):
        self.page.goto(address(port, table))
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")
        return self

    def call(self, module, name, *given):
        script = "async ([path, name, given]) => (await import(path))[name](...given)"
        return self.page.evaluate(script, [f"/{module}.js", name, given])

    def sit_at(self, table):
        """As by its invitation, but without loading the page anew."""
        self.call("flows/seating", "sitOrWatch", table)

    def start_afresh(self):
        """Back in the lobby, having heard only `welcome`."""
        self.page.evaluate(TO_THE_LOBBY)
        self.page.set_viewport_size(PHONE)
        self.page.emulate_media(reduced_motion="reduce")
        self(".lobby").wait_for()
        del self.heard[1:], self.sent[1:], self.faults[:]

    def hand_on(self):
        """To the next test, which may be any: so nothing that this one chose is remembered."""
        faults = self.faults[:]
        self.start_afresh()
        self.call("device/storage", "forget", *CHOICES)
        assert faults == []

    def hand(self):
        return self(".held").evaluate_all("cards => cards.map(card => card.dataset.held)")

    def await_card(self):
        """Pass while nothing fits."""
        while self.await_move() and not self(".held.playable").count():
            self.move()
        return self(".held.playable").first

    def await_move(self):
        """False once the hand is over."""
        self(f"{YOUR_MOVE}, .your-turn .side:enabled, .outcome").first.wait_for()
        return not self(".outcome").count()

    def move(self):
        """Make some move, and wait for the server to take it."""
        before = len(self.sent)
        self.page.evaluate(SOME_MOVE)
        self.await_answer(before)

    def await_answer(self, since):
        self.until(lambda: self._is_answered(since))
        self.drawn()

    def _is_answered(self, since):
        ids = [r["id"] for r in self.sent[since:] if r["type"] == "move" or r.get("ready")]
        return ids and any(message.get("re") == ids[-1] for message in self.heard[-200:])

    def drawn(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def skip_to_the_result(self):
        """For a test that is not about the playing."""
        self.page.evaluate(FIRST_MOVES)

    def play_hand(self):
        while self.await_move():
            self.move()
