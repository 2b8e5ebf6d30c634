"""What every screen must do: fit a small phone, suit a thumb, and pass axe in light and dark."""

from tests.web.guests import PHONE, PHONE_SIDEWAYS

SERIOUS = """async (only) => {
  // All under a dialog is inert, and a card's drawing is hidden: neither is worth the time.
  const include = [[...document.querySelectorAll("dialog")].at(-1) ?? document];
  const context = { include, exclude: ["svg.face[aria-hidden]", "svg.icon[aria-hidden]"] };
  const { violations } = await axe.run(context, { resultTypes: ["violations"], ...only });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""
THREE_FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
MISFITS = """() => {
  const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
  const wide = [document.documentElement, ...top.querySelectorAll(".sheet-body, .panel, .match")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1);
  const all = [...top.querySelectorAll("button, a, input, select, summary")];
  const controls = all.filter((control) => {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    const isCutOff = control.closest(".dock") && (box.top < 0 || box.bottom > innerHeight);
    return box.width && (Math.min(box.width, box.height) < 43.5 || isCutOff);
  });
  const places = [...top.querySelectorAll(".place")].filter((place) => place.offsetWidth < 20);
  return [...wide, ...controls, ...places].map((element) => element.outerHTML.slice(0, 120));
}"""


def look_over(axe, guest, sizes=(PHONE_SIDEWAYS, PHONE)):
    page = guest.page
    for size in sizes:
        page.set_viewport_size(size)
        page.evaluate(THREE_FRAMES)
        assert not (misfits := page.evaluate(MISFITS)), (size, misfits)
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    assert not (faults := page.evaluate(SERIOUS, {})), faults
    page.emulate_media(color_scheme="dark")
    assert not (faults := page.evaluate(SERIOUS, {"runOnly": ["color-contrast"]})), faults
    page.emulate_media(color_scheme="light")
