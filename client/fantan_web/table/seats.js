// The players round the table.

/** @import { Child } from "../dom/view.js" */
import { classes, h } from "../dom/view.js";
import { avatar, hueOf, prose, unseen } from "../dom/widgets.js";
import { capitalised, counted, withMinus } from "../dom/words.js";
import { smallCards } from "./cards.js";

/** @param {Sitter | null | undefined} sitter */
export function absence(sitter) {
  if (sitter?.stand_in) return sitter.stand_in === "demo" ? "demo" : "stand-in";
  return sitter && sitter.presence !== "here" ? "away" : "";
}

/** A total, with a chip or `pts` for its unit. @param {number} total @param {string} unit */
export const amount = (total, unit) =>
  h(
    "span.amount",
    null,
    unit === "chips"
      ? [h("i.coin"), total]
      : [total, h("small", { "aria-hidden": true }, total === 1 ? "pt" : "pts")],
    unseen(` ${unit}`),
  );

/**
 * @param {Board} board
 * @param {number} number
 * @param {{sitter?: Sitter | null, clock?: Child, isMine?: boolean}} extras
 */
export function seat(board, number, { sitter, clock, isMine }) {
  const { name, total, role, to_move, is_out, doing, count, cards, face_down, face_down_cards } =
    board.seats[number];
  const away = absence(sitter);
  return h(
    "li.seat",
    {
      key: number,
      "data-seat": number,
      vars: { hue: hueOf(number) },
      class: classes({ moving: to_move, out: is_out, mine: isMine }),
    },
    avatar(name, number, sitter?.player === null),
    h(
      "span.who",
      null,
      h("bdi.name", null, name),
      role &&
        h(
          "span.role",
          { role: "img", "aria-label": role, title: capitalised(role) },
          role[0].toUpperCase(),
        ),
      to_move && unseen("to move"),
    ),
    h(
      "span.holdings",
      null,
      count !== null &&
        h("span.count", null, h("i.back"), count, unseen(count === 1 ? " card" : " cards")),
      amount(total, board.unit),
      face_down > 0 &&
        h("span.count", { title: "Face down" }, h("i.back.down"), face_down, unseen(" face down")),
      passes(board.seats[number].passes_left, board.cards?.free_passes ?? 0),
    ),
    h(
      "span.doing",
      null,
      away && h("em", null, `${away} `),
      h("span.long", null, prose(withMinus(doing[0]))),
      h("span.short", { "aria-hidden": true }, prose(withMinus(doing.at(-1)))),
    ),
    !isMine && cards && smallCards(cards, "Holds "),
    face_down_cards.length > 0 &&
      h("span.laid-down", null, smallCards(face_down_cards, "Face down: ")),
    to_move && clock,
  );
}

/** @param {number | null} left @param {number} all */
function passes(left, all) {
  if (left === null) return null;
  const dots = Array.from({ length: all }, (_, index) =>
    h("i", { class: index < left ? "left" : "" }),
  );
  const label = left === 1 ? "1 pass left" : `${left} passes left`;
  return h("span.passes", { role: "img", "aria-label": label, title: label }, dots);
}

/** In the order of play, from the seat after `mine`. @param {Board} board @param {number | null} mine @param {(number: number) => Child} draw */
export function otherSeats(board, mine, draw) {
  const all = board.seats.map((_, number) => number);
  const others = mine === null ? all : [...all.slice(mine + 1), ...all.slice(0, mine)];
  const vars = {
    count: others.length,
    across: Math.ceil(others.length / Math.ceil(others.length / 4)),
  };
  return (
    others.length > 0 &&
    h(
      "ol.seats",
      {
        "aria-label": counted(others.length, mine === null ? "player" : "other player"),
        vars,
        class: classes({ crowded: others.length > 3 }),
      },
      others.map(draw),
    )
  );
}

/** @param {Board} board */
export const pool = (board) =>
  board.pool !== null && h("p.pool", null, h("span", null, "Pool"), amount(board.pool, board.unit));
