// Who paid what for a hand, and how a match came out.

import { icon } from "../dom/icons.js";
import { classes, h } from "../dom/view.js";
import { figures, hueOf, unseen } from "../dom/widgets.js";
import { signed } from "../dom/words.js";
import { smallCards } from "./cards.js";
import { amount } from "./seats.js";

/** @param {Account} account @param {number | null} mine */
export function accountTable({ columns, cards_title, rows }, mine) {
  /** @param {number} figure @param {number} index */
  const cell = (figure, index) =>
    index === columns.length - 1
      ? h("b", null, figure)
      : h("span", { class: classes({ aside: !figure }) }, signed(figure));
  return figures(
    [cards_title || "Player", ...columns],
    rows.map(({ name, won, cards, figures }, seat) => ({
      won,
      mine: seat === mine,
      head: h(
        "span.entrant",
        null,
        h("bdi.name", null, name),
        won && crown(),
        smallCards(cards, `${cards_title}: `),
      ),
      cells: figures.map(cell),
    })),
    { class: "account", "aria-label": "This hand" },
  );
}

export const crown = () => h("span.crown", null, icon("crown"), unseen("won"));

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
  /** A seat that a latecomer took has their name, but its result may not. @param {string} name @param {number} total */
  const seatOf = (name, total) => {
    const named = board.seats.findIndex((seat) => seat.name === name);
    return named < 0 ? board.seats.findIndex((seat) => seat.total === total) : named;
  };
  return h(
    "ol.standings",
    { "aria-label": "This match" },
    rows.map(({ place, name, won, total, course, note }) =>
      h(
        "li",
        {
          class: classes({ won }),
          vars: { hue: hueOf(seatOf(name, total)) },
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
