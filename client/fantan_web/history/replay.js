// Stepping through a match's finished hands, with every card face up.

import { labels, tr, trc } from "../device/language.js";
import { icon } from "../dom/icons.js";
import { prose } from "../dom/notation.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { button, iconButton, pager, withInput } from "../dom/widgets.js";
import { allPages, recordsOf } from "../flows/requests.js";
import { session } from "../net/party.js";
import { layout } from "../table/layout.js";
import { accountTable } from "../table/results.js";
import { seat } from "../table/seats.js";
import { square } from "../table/square.js";
import { openReview } from "./review.js";

/** @typedef {{match: string, number: number, hands: number, boards: Board[], step: number}} Replay */

/** @param {string} match @param {number} number @returns {Promise<Replay | undefined>} */
async function fetchHand(match, number) {
  const pages = await allPages({ type: "show_hand", match, hand_number: number });
  return (
    pages && {
      match,
      number,
      hands: pages[0].hands,
      boards: pages.flatMap((page) => page.boards),
      step: 0,
    }
  );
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

/** Your own play if you had a seat, and else the first seat's. @param {string} match @param {number} number As in a `Subject`. */
async function review(match, number) {
  const names = (await recordsOf(match))?.map((record) => record.names ?? []);
  if (!names) return;
  const players = names[number - 1] ?? names.flat();
  const name = players.includes(session.name) ? session.name : players[0];
  openReview({ source: { match }, names, name, number });
}

/** @param {string} match @param {number} number The hand to open at. */
export async function openMatch(match, number) {
  const replay = await fetchHand(match, number);
  if (replay) openSheet({ title: tr("Past hands"), look: "whole", body: () => viewer(replay) });
}

/** @param {Replay} replay */
function viewer(replay) {
  const { boards, step, number, hands } = replay;
  const board = boards[step];
  const end = boards.length - 1;
  /** @param {number} to */
  const go = (to) => (replay.step = Math.min(Math.max(to, 0), end));
  /** @param {number} to */
  const turnTo = async (to) => Object.assign(replay, await fetchHand(replay.match, to + 1));
  const words = [tr("Earlier hand"), board.progress, tr("Later hand")];
  return h(
    "div.replay.flex-column",
    h(
      "div.pager.replay-head.flex-row",
      pager(number - 1, hands, turnTo, words) || h("b", board.progress),
      board.cards &&
        button(
          [icon("cap"), trc("the coach's review", "Review")],
          () => review(replay.match, number),
          {
            class: "quiet",
          },
        ),
    ),
    h(
      "div.replay-table.felt.flex-column",
      { tabindex: 0, role: "group", "aria-label": tr("The table at this step") },
      board.cards && layout(board.cards, "bold"),
      board.bank && square(board, board.bank, false),
      h(
        "ol.seats",
        board.seats.map((_, number) => seat(board, number, {})),
      ),
      board.account && h("div.panel", accountTable(board.account, null, board.cards?.pattern)),
    ),
    h("p.said.flex-row", { role: "status" }, prose(labels(...board.news.map((line) => line.text)))),
    h(
      "div.transport.flex-row",
      iconButton("first", tr("To the deal"), () => go(0)),
      iconButton("back", tr("Step back"), () => go(replay.step - 1)),
      h("input", {
        type: "range",
        min: 0,
        max: end,
        value: step,
        autofocus: true,
        "aria-label": trc("of a replay", "Step"),
        oninput: withInput((input) => go(input.valueAsNumber)),
      }),
      iconButton("next", tr("Step on"), () => go(replay.step + 1)),
      iconButton("last", tr("To the result"), () => go(end)),
    ),
  );
}
