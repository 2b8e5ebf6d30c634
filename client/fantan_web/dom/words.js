// Wording that is not the server's.

/** @type {Record<string, string>} */
const NAMES = {
  A: "ace",
  T: "10",
  J: "jack",
  Q: "queen",
  K: "king",
  S: "spades",
  H: "hearts",
  D: "diamonds",
  C: "clubs",
  "♠": "spades",
  "♥": "hearts",
  "♦": "diamonds",
  "♣": "clubs",
};

/** A card in the server's prose: `10♥`. */
export const WRITTEN_CARD = /((?:10|[2-9AJQK])[♠♥♦♣])/g;

/** @param {Card} card */
export const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} card As `TH` or as `10♥`. */
export function cardName(card) {
  const rank = card.slice(0, -1);
  return `${NAMES[rank] ?? rank} of ${NAMES[card.slice(-1)]}`;
}

/** @param {string} text */
export const spoken = (text) => text.replace(WRITTEN_CARD, cardName);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's refusals are clauses. @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.!?…]$/.test(text) ? "" : ".");

/** @param {string} name An identifier, such as `last-chip`. */
export const titled = (name) => capitalised(name.replace(/[-_]/g, " "));

/** @param {number} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count} ${Math.abs(count) === 1 ? noun : plural}`;

/** @param {number} change */
export const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "0");

/** The server writes a hyphen, which every terminal has. */
export const withMinus = (text = "") => text.replace(/(^| )-(?=\d)/g, "$1−");

/** @param {(string | number)[]} items */
export function listed(items, last = "and") {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}
