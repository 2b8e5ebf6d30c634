// The standings of all the table's matches.

import { h } from "../dom/view.js";
import { entrant, figures } from "../dom/widgets.js";
import { counted, signed } from "../dom/words.js";

/** @param {Rated} rated */
export const rating = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number | null} change */
export const gain = (change) =>
  change !== null && h("span.gain", { class: change < 0 ? "loss" : "" }, signed(change));

/** @param {TableInfo} info @param {number} [me] */
export function evening({ evening: rows }, me) {
  if (!rows.length) return null;
  const isRated = rows.some((row) => row.rating);
  const matches = Math.max(...rows.map((row) => row.matches));
  return h(
    "div.evening",
    null,
    h("h3", null, "Tonight ", h("small", null, `after ${counted(matches, "match", "matches")}`)),
    figures(
      ["Player", ...(isRated ? ["Rating"] : []), "Wins", "Points"],
      rows.map((row) => ({
        won: row.place === 1,
        mine: row.player === me,
        head: entrant(row.place, h("bdi.name", null, row.name)),
        cells: [
          ...(isRated ? [row.rating && [rating(row.rating), " ", gain(row.rating_change)]] : []),
          row.wins,
          h("b", null, row.points),
        ],
      })),
    ),
    h("small.aside", null, "A point for each player you finish ahead of."),
  );
}
