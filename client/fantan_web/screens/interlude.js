// What holds play up: the host's pause, absent players, and the passing of a shared device.

/** @import { IconName } from "../dom/icons.js" */
/** @import { Child } from "../dom/view.js" */
/** @import { Table } from "../net/table.js" */
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { primary } from "../dom/widgets.js";
import { hostName } from "../flows/hosting.js";
import { attempt } from "../flows/requests.js";
import { uncover } from "../flows/sharing.js";
import { session } from "../net/party.js";

/** @param {IconName} name @param {Child[]} words */
const notice = (name, ...words) =>
  h("div.paused", { role: "status" }, h("div.laurel", null, icon(name)), words);

/** Why the match stands still, if it does. @param {Table} table */
export function standstill(table) {
  const { info } = table;
  if (info.awaits_players)
    return notice("time", h("p", null, "The match is waiting for its players to come back."));
  const who = table.offer("pause", { on: false }) ? "you say" : `${hostName(info)} says`;
  return (
    info.on_hold &&
    notice(
      "pause",
      h("h2", null, "Paused"),
      h("p", null, `The clocks are stopped. Play goes on when ${who} so.`),
      info.pauses_left !== null && h("p", null, "In a rated match that is 15 minutes at most."),
    )
  );
}

/** @param {Table} table */
export function playOn(table) {
  const request = table.offer("pause", { on: false });
  return request && primary([icon("play"), "Play on"], () => attempt(request));
}

/** In place of the hand. @param {Board} board */
export function handover(board) {
  const { prompt, name } = session;
  const wait = board.cards ? "The cards are covered between turns." : "";
  return {
    tools: h(
      "div.hand.covered",
      null,
      board.cards &&
        h(
          "span.backs",
          null,
          [0, 1, 2, 3, 4].map((index) => h("i.back", { vars: { index } })),
        ),
      prompt ? h("h2", null, "Pass to ", h("bdi", null, name)) : h("p.aside", null, wait),
    ),
    actions: prompt && primary(h("bdi.name", null, `I am ${name}`), uncover),
  };
}
