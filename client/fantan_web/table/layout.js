// The rows in the middle of the table.

import { classes, h, memoised } from "../dom/view.js";
import { cardName, listed } from "../dom/words.js";
import { face } from "./cards.js";

const filled = memoised(
  (/** @type {Card} */ card, /** @type {"full" | "bold"} */ drawing, /** @type {string} */ marks) =>
    h(
      "div.place",
      { key: card },
      h("div.card", { "data-laid": card, class: marks }, face(card, drawing)),
    ),
);

const empty = memoised((/** @type {Card} */ card, /** @type {string} */ look) =>
  h("div.place", { key: card, class: look }, look && face(card, "bold")),
);

/** @param {CardBoard} cards @param {"full" | "bold"} drawing @param {Card | null} [aimed] The card that is picked. */
export function layout(cards, drawing, aimed) {
  /** @param {Card} card */
  const place = (card) =>
    cards.laid.includes(card)
      ? filled(
          card,
          drawing,
          classes({ last: card === cards.last_card, stranded: cards.stranded.includes(card) }),
        )
      : empty(
          card,
          classes({
            fits: cards.fits.includes(card),
            mine: cards.hand.includes(card),
            aimed: card === aimed,
          }),
        );
  const vars = {
    rows: cards.rows.length,
    columns: Math.max(...cards.rows.map((row) => row.length)),
  };
  return h(
    "div.layout",
    { role: "group", "aria-label": "The table", vars },
    cards.rows.map((row) =>
      h("div.row", { role: "img", "aria-label": rowInWords(row, cards) }, row.map(place)),
    ),
  );
}

/** @param {Card[]} row @param {CardBoard} cards */
function rowInWords(row, { laid, fits, stranded }) {
  /** @param {Card[]} cards */
  const ranks = (cards) =>
    row.filter((card) => cards.includes(card)).map((card) => cardName(card).split(" ")[0]);
  const parts = [`${cardName(row[0]).split(" ").at(-1)}: ${listed(ranks(laid)) || "none laid"}`];
  if (ranks(stranded).length) parts.push(`stranded: ${listed(ranks(stranded))}`);
  if (ranks(fits).length) parts.push(`next: ${listed(ranks(fits), "or")}`);
  return parts.join("; ");
}
