// Who paid what for a hand, and how a match came out.

import { icon } from "../dom/icons.js";
import { classes, h } from "../dom/view.js";
import { hueOf, unseen } from "../dom/widgets.js";
import { signed } from "../dom/words.js";
import { smallCards } from "./cards.js";
import { amount } from "./seats.js";

/** @param {Account} account @param {number | null} mine */
export function accountTable({ columns, cards_title, rows }, mine) {
  /** @param {number} figure @param {number} index */
  const cell = (figure, index) =>
    index === columns.length - 1
      ? h("td.total", null, figure)
      : h("td", { class: classes({ nil: !figure }) }, figure ? signed(figure) : "0");
  return h(
    "table.figures.account",
    { "aria-label": "This hand" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("th", { scope: "col" }, cards_title || "Player"),
        columns.map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map(({ name, won, cards, figures }, seat) =>
        h(
          "tr",
          { class: classes({ won, mine: seat === mine }) },
          h(
            "th",
            { scope: "row" },
            h(
              "span.entrant",
              null,
              h("bdi.name", null, name),
              won && crown(),
              smallCards(cards, `${cards_title}: `),
            ),
          ),
          figures.map(cell),
        ),
      ),
    ),
  );
}

const crown = () => h("span.crown", null, icon("crown"), unseen("won"));

/** @param {Board} board @param {Standings} standings */
export function standingsList(board, { rows }) {
  const totals = rows.flatMap((row) => row.course);
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  /** @param {number[]} course */
  const points = (course) =>
    course
      .map(
        (total, index) =>
          `${(100 * index) / Math.max(course.length - 1, 1)},${28 - (26 * (total - least)) / (most - least || 1)}`,
      )
      .join(" ");
  return h(
    "ol.standings",
    { "aria-label": "Standings" },
    rows.map(({ place, name, won, total, course, note }) =>
      h(
        "li",
        {
          class: classes({ won }),
          vars: {
            hue: hueOf(
              Math.max(
                board.seats.findIndex((seat) => seat.name === name),
                0,
              ),
            ),
          },
        },
        h("span.rank", null, place),
        h(
          "span.caption",
          null,
          h("span.entrant", null, h("bdi.name", null, name), won && crown()),
          note && h("small", null, note),
        ),
        h(
          "svg.course",
          { viewBox: "0 0 100 30", preserveAspectRatio: "none", "aria-hidden": true },
          h("polyline", { points: points(course) }),
        ),
        amount(total, board.unit),
      ),
    ),
  );
}
