"""What every screen must do: fit a phone at any size of text, suit a thumb, and pass axe."""

from tests.web.guests import PHONE, PHONE_SIDEWAYS

SERIOUS = """async (only) => {
  // All under a dialog is inert, and a card's drawing is hidden: neither is worth the time.
  const include = [[...document.querySelectorAll("dialog")].at(-1) ?? document];
  const context = { include, exclude: ["svg.face[aria-hidden]", "svg.icon[aria-hidden]"] };
  // Nor is a rule whose findings never count.
  const slight = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(slight.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run(context, { resultTypes: ["violations"], rules, ...only });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""
THREE_FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
SMALL_PHONE, COMMON_PHONE = {"width": 320, "height": 568}, {"width": 375, "height": 667}
USUAL_TEXT, DOUBLE_TEXT = 16, 32
MISFITS = """(isUsualText) => {
  for (const each of document.getAnimations())
    if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
  const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
  const shown = (css) => [...top.querySelectorAll(css)].filter((each) => each.checkVisibility());
  const boxOf = (element) => element.getBoundingClientRect();
  const controls = shown("button, a, input, select, summary");
  const texts = shown(":not(svg *, option, .unseen, .unseen *, .seat .long *)")
    .flatMap((element) => [...element.childNodes])
    .filter((node) => node instanceof Text && node.data.trim());

  const isTooWide = (element) => element.scrollWidth > element.clientWidth + 1;
  const isTooSmall = (control) => {
    const { width, height } = boxOf(control.closest("label") ?? control);
    return Math.min(width, height) < 43.5;
  };
  const isOffScreen = (element) => boxOf(element).top < 0 || boxOf(element).bottom > innerHeight;
  const isFinePrint = ({ parentElement }) => {
    const size = parseFloat(getComputedStyle(parentElement).fontSize);
    return size > 0 && size < 14;
  };
  // English is also tried with huge text, where a long word must break. Chinese has no spaces.
  const words = document.documentElement.lang === "en"
    ? /\\b[A-Z]?[a-z]{2,9}\\b/g
    : /(?<![\\p{L}\\d])[\\p{sc=Latin}\\p{sc=Devanagari}\\p{sc=Arabic}]{3,}(?![\\p{L}\\d])/gu;
  // One for all, since the browser updates every live range at each change to the page.
  const range = new Range();
  const breaksAWord = (text) =>
    [...text.data.matchAll(words)].some(({ 0: word, index }) => {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
    });
  // A result or a pause lies over the table on purpose.
  const isPutAside = (control) =>
    control.matches(".play:has(.outcome, .standstill) :is(.table-area, .hand, .slip) *");
  const isOutOfReach = (control) => {
    const aim = control.querySelector(".numeral") ?? control.closest(".plot") ?? control;
    aim.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = aim.getClientRects()[0];
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return !control.contains(hit) && !aim.contains(hit) && !hit?.closest(".banner");
  };

  const scrolled = [document.documentElement, ...document.querySelectorAll("div, section, ul")]
    .map((element) => [element, element.scrollLeft, element.scrollTop]);
  const wholes = shown(".sheet-body, .panel, .match, .button, .item, .tabs button");
  const found = {
    "too wide": [document.documentElement, ...wholes].filter(isTooWide),
    "too small for a thumb": controls.filter(isTooSmall),
    "off the screen": isUsualText ? shown(".dock button").filter(isOffScreen) : [],
    "too small a card": shown(".place").filter((at) => at.offsetWidth < 19 || at.offsetHeight < 30),
    "no room for a name": shown(".figures tbody th").filter((head) => head.offsetWidth < 40),
    "under 14 px": texts.filter(isFinePrint),
    "a word is broken": texts.filter(breaksAWord),
    "out of reach": controls.filter((control) => !isPutAside(control) && isOutOfReach(control)),
  };
  for (const [element, left, top] of scrolled) element.scrollTo(left, top);
  return Object.entries(found).flatMap(([fault, nodes]) =>
    nodes.map((node) => `${fault}: ${(node.outerHTML ?? node.data).slice(0, 120)}`),
  );
}"""


def misfits(guest, size, text=USUAL_TEXT):
    """`text` is the browser's own setting, which queries in em answer to as well."""
    page = guest.page
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    page.set_viewport_size(size)
    page.evaluate(THREE_FRAMES)
    found = page.evaluate(MISFITS, text == USUAL_TEXT)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_TEXT}})
    browser.detach()
    return found


def look_over(axe, guest, sizes=(PHONE_SIDEWAYS, PHONE)):
    page = guest.page
    ways = [(size, USUAL_TEXT) for size in sizes]
    if PHONE in sizes:
        ways = [(COMMON_PHONE, DOUBLE_TEXT), (SMALL_PHONE, USUAL_TEXT), *ways]
    for size, text in ways:
        assert not (found := misfits(guest, size, text)), (size, text, found)
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    assert not (faults := page.evaluate(SERIOUS, {})), faults
    page.emulate_media(color_scheme="dark")
    assert not (faults := page.evaluate(SERIOUS, {"runOnly": ["color-contrast"]})), faults
    page.emulate_media(color_scheme="light")
