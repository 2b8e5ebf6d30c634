"""In each language, the screens fit the smallest phone, and the big screen fits a TV."""

import pytest
from playwright.sync_api import expect

from fantan_boards.languages import language_for, own_names
from fantan_protocol.language import ENGLISH
from tests.web.guests import QUICK, TV, address
from tests.web.inspection import MISFITS, SMALL_PHONE, THREE_FRAMES
from tests.web.test_console import new_link
from tests.web.test_tournament import plain_entrant

# The other tests inspect English.
TRANSLATED = [tag for tag in own_names() if tag != ENGLISH.tag]
# A step is a selector to tap, or a module's function to call. Taking them in the page is quickest.
LOOK = f"""async ([steps, awaited]) => {{
  const found = async (css) => {{
    for (let frames = 0; !document.querySelector(css); frames++) {{
      if (frames > 1500) throw new Error(`waited in vain for ${{css}}`);
      await new Promise(requestAnimationFrame);
    }}
    return document.querySelector(css);
  }};
  for (const step of steps) {{
    if (typeof step === "string") (await found(step)).click();
    else await (await import(`/${{step[0]}}.js`))[step[1]](...step.slice(2));
  }}
  await new Promise(requestAnimationFrame);
  await found(awaited);
  await ({THREE_FRAMES})();
  return ({MISFITS})(true);
}}"""
# Those that cannot be seen whole without scrolling. A toast soon goes, and so hides nothing.
OUT_OF_SIGHT = """(css) => {
  const wanted = [...document.querySelectorAll(css)];
  if (!wanted.length) return [`there is no ${css}`];
  const isHidden = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].some((y) => {
      const layers = document.elementsFromPoint((left + right) / 2, y);
      return !element.contains(layers.find((layer) => !layer.closest(".toast, .toasts, .clock")));
    });
  };
  return wanted.filter(isHidden).map((element) => `out of sight: ${element.textContent}`);
}"""
# A seat's last card is written from the left in any language, but must keep clear of the clock.
LAST_CARD_ALIGNMENT = """() => {
  const { textAlign } = getComputedStyle(document.querySelector(".seats .doing"));
  return textAlign === "start" ? "ltr" : textAlign === "right" ? "rtl" : textAlign;
}"""
IS_SHARER_SEATED = "async () => (await import('/net/party.js')).party[1]?.table?.seat === 1"
CLOSE = ("dom/sheets", "closeSheets")
MENU = ("sheets/menu", "openMenu")
ITEM = ".items:not(.hosting) .item"


@pytest.fixture(scope="module")
def server(serving):
    """The tables that these tours leave behind would slow down the shared server's lobby."""
    with serving() as own:
        yield own


def ask(type, **fields):
    return ("flows/requests", "attempt", {"type": type, **fields})


class Tour:
    """Goes from screen to screen, and keeps what does not fit on each."""

    def __init__(self, guest):
        self.guest = guest
        self.misfits = {}

    def look(self, screen, awaited, *steps):
        if found := self.guest.page.evaluate(LOOK, [steps, awaited]):
            self.misfits[screen] = found

    def sees_whole(self, screen, css):
        if found := self.guest.page.evaluate(OUT_OF_SIGHT, css):
            self.misfits[f"{screen}, {css}"] = found

    def sheet(self, screen, awaited, *steps):
        self.look(screen, f"dialog {awaited}", CLOSE, *steps)


def round_the_lobby(tour, tag):
    tour.look("door", ".door form")
    tour.guest("[name=name]").fill(f"Ann {tag}")
    tour.look("lobby", ".tables li", ".door [type=submit]")
    tour.sheet("account", ".button", ".bar .quiet")
    tour.sheet("new table", "details[open]", ("sheets/later", "openNewTable"), "summary")
    tour.look("games", "[data-game]", "dialog .tile")
    tour.sheet("new tournament", "small.aside", ("sheets/later", "openNewTournament"))


def round_the_card_table(tour):
    wanted = {"game": "sevens", "seats": 8, "options": QUICK | {"rated": True, "turn_seconds": 90}}
    tour.look("waiting room", ".people", CLOSE, ("flows/seating", "openTable", wanted))
    tour.sheet("invitation", ".qr", ("sheets/invitation", "openInvitation"))
    tour.look("cards", ".your-turn", CLOSE, ask("start", fill=True))
    tour.sees_whole("cards", ".seats .seat")
    tour.sheet("menu", ".items", MENU)
    tour.sheet("rules", ".rules", MENU, ITEM)
    tour.sheet("players", "li", ("sheets/players", "openPlayers"))
    tour.sheet("sharing", "form", ("sheets/later", "openSharing"))
    chat = [ask("chat", text=text) for text in ("Your turn, Bo!", "دورك يا Bo!")]
    tour.sheet("chat", ".message", *chat, ".opens-chat")
    tour.guest.call(*CLOSE)
    tour.guest.skip_to_the_result()
    tour.look("result", ".outcome .standings")
    tour.sees_whole("result", ".outcome .standings li:first-child")
    tour.sheet("log", ".feed li", ("sheets/talk", "openLog"))
    tour.sheet("shuffle", "p", ("sheets/shuffle", "openShuffle"))
    tour.sheet("replay", ".transport", ("sheets/later", "openReplay"))
    tour.sheet("review", ".review .tally", MENU, f"{ITEM}:nth-child(7)")
    tour.sheet("league", ".link", ("sheets/later", "openLeague"))
    tour.look("player", ".matches", "dialog .link")


def round_the_bank(tour):
    wanted = {"game": "bank", "seats": 4, "options": QUICK | {"odds": "macau"}}
    opening = ("flows/seating", "openTable", wanted)
    start = (CLOSE, ask("leave"), opening, ask("start", fill=True))
    tour.look("bets", ".bets li", *start, ".your-turn .side:enabled")
    tour.sees_whole("bets", ".seats .seat")
    tour.look("standings", ".standings", ".actions .primary:enabled")
    tour.look("lesson", ".tip", ask("leave"), ".learn")


def round_a_tournament(tour, name, add_entrant):
    named = {"tournament": name}
    # The bank game's round is the shortest.
    create = ask("create_tournament", **named, game="bank", seats=3, rounds=1, options=QUICK)
    visit = ("flows/seating", "visitTournament", name)
    tour.look("entries", ".tournament .qr", ask("leave"), create, visit, ask("enter", **named))
    for other in ("Bo", "Cy"):
        add_entrant(f"{other} {name}")
    tour.look("round", ".your-turn", ask("next_round", **named))
    tour.sheet("tournament", ".tournament", ("tournament/screen", "openTournamentSheet"))
    tour.look(
        "podium", ".podium", CLOSE, ".side:enabled", ".slip:has(.bets li) ~ .actions .primary"
    )


def round_a_shared_phone(tour, tag):
    wanted = {"game": "cinquillo", "seats": 2, "options": QUICK}
    tour.guest.call(*ask("leave"))
    tour.guest.call("flows/seating", "openTable", wanted)
    tour.guest.call("flows/sharing", "startSharing", f"Di {tag}")
    tour.guest.until(lambda: tour.guest.page.evaluate(IS_SHARER_SEATED))
    tour.look("hand-over", ".covered h2", ask("start"))
    tour.look("Cinquillo", ".held", ".actions .primary")


@pytest.mark.parametrize("tag", TRANSLATED)
def test_every_screen_fits(tag, server, hosted, guest, cleanup):
    host = hosted()
    ann = guest(SMALL_PHONE, locale=tag)
    tour = Tour(ann)
    ann.page.goto(address(server.port, host.table))
    tour.look("invited door", ".invited")
    ann.page.goto(address(server.port))
    direction = language_for(tag).locale.text_direction
    expect(ann(f"html[lang={tag}]")).to_have_attribute("dir", direction)
    round_the_lobby(tour, tag)
    round_the_card_table(tour)
    assert ann.page.evaluate(LAST_CARD_ALIGNMENT) == direction
    round_the_bank(tour)
    round_a_tournament(tour, tag, lambda name: plain_entrant(cleanup, server.port, name, tag))
    round_a_shared_phone(tour, tag)
    ann.page.goto(new_link(server))
    tour.look("console", "button.row")
    ann.page.set_viewport_size(TV)
    ann.page.goto(address(server.port, host.table, screen=True))
    tour.look("big waiting room", ".places")
    host.do("start", fill=True)
    tour.look("big result", ".outcome")
    tour.look("overview", ".glance", ".to-overview")
    assert tour.misfits == {}
