// Stepping through a match's finished hands, with every card face up.

import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { button, iconButton, prose, withInput } from "../dom/widgets.js";
import { attempt, recordsOf } from "../flows/requests.js";
import { session } from "../net/party.js";
import { layout } from "../table/layout.js";
import { accountTable } from "../table/results.js";
import { seat } from "../table/seats.js";
import { square } from "../table/square.js";
import { openReview } from "./review.js";

/** @typedef {{match: string, number: number, hands: number, boards: Board[], step: number}} Reel */

/** @param {string} match @param {number} number @returns {Promise<Reel | undefined>} */
async function fetchHand(match, number) {
  const reel = { match, number, hands: number, boards: /** @type {Board[]} */ ([]), step: 0 };
  for (let page = 0, pages = 1; page < pages; page++) {
    const steps = await attempt({ type: "show_hand", match, hand_number: number, page });
    if (!steps) return undefined;
    reel.boards.push(...steps.boards);
    [reel.hands, pages] = [steps.hands, steps.pages];
  }
  return reel;
}

export async function openReplay() {
  const match = session.table?.info.match;
  const records = match && (await recordsOf(match));
  if (match && records) await openMatch(match, records.length);
}

/** Your last hand; or all of yours, once the match is over. @param {Board} board */
export async function reviewLatest(board) {
  const { info, record } = session.table ?? {};
  const seated = board.seats.map(({ name }) => name);
  // The server keeps no practice hand.
  if (info?.practice && record)
    openReview({ source: { record }, names: [seated], name: session.name, number: 1 });
  else if (info?.match && !info.practice) await review(info.match, board.standings ? 0 : Infinity);
}

/** Your own play if you had a seat, and else the first seat's. @param {string} match @param {number} number As in a `Study`. */
async function review(match, number) {
  const names = (await recordsOf(match))?.map((record) => record.names ?? []);
  if (!names) return;
  const players = names[number - 1] ?? names.flat();
  const name = players.includes(session.name) ? session.name : players[0];
  openReview({ source: { match }, names, name, number });
}

/** @param {string} match @param {number} number The hand to open at. */
export async function openMatch(match, number) {
  const reel = await fetchHand(match, number);
  if (reel) openSheet({ title: "Finished hands", look: "whole", body: () => player(reel) });
}

/** @param {Reel} reel */
function player(reel) {
  const { boards, step, number, hands } = reel;
  const board = boards[step];
  const end = boards.length - 1;
  /** @param {number} to */
  const go = (to) => (reel.step = Math.min(Math.max(to, 0), end));
  /** @param {number} by */
  const turnTo = (by) =>
    fetchHand(reel.match, number + by).then((other) => Object.assign(reel, other));
  return h(
    "div.replay",
    null,
    h(
      "p.pager",
      null,
      iconButton("back", "Earlier hand", () => turnTo(-1), { disabled: number <= 1 }),
      h("b", null, board.progress),
      iconButton("next", "Later hand", () => turnTo(1), { disabled: number >= hands }),
      board.cards &&
        button([icon("cap"), "Review"], () => review(reel.match, number), {
          class: "quiet",
        }),
    ),
    h(
      "div.reel.felt",
      { tabindex: 0, role: "group", "aria-label": "The table at this step" },
      board.cards && layout(board.cards, "bold"),
      board.bank && square(board, board.bank, false),
      h(
        "ol.seats",
        null,
        board.seats.map((_, number) => seat(board, number, {})),
      ),
      board.account && h("div.panel", null, accountTable(board.account, null)),
    ),
    h("p.said", { role: "status" }, prose(board.news.map((line) => line.text).join(". "))),
    h(
      "div.transport",
      null,
      iconButton("first", "To the deal", () => go(0)),
      iconButton("back", "Step back", () => go(reel.step - 1)),
      h("input", {
        type: "range",
        min: 0,
        max: end,
        value: step,
        autofocus: true,
        "aria-label": "Step",
        oninput: withInput((input) => go(input.valueAsNumber)),
      }),
      iconButton("next", "Step on", () => go(reel.step + 1)),
      iconButton("last", "To the result", () => go(end)),
    ),
  );
}
