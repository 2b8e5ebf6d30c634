// What whoever runs the table does to it. They are asked first if it costs somebody something.

import { confirmed } from "../dom/sheets.js";
import { listed } from "../dom/words.js";
import { steward } from "../net/party.js";
import { attempt } from "./requests.js";

/** Whom the others wait for. A host with a co-host is a bot, and may never act. @param {TableInfo} info */
export const hostName = ({ host, co_host }) => (co_host ?? host)?.name ?? "the host";

/** The match that it was asked about must still be there. @param {Ask} request @param {string} question @param {string} yes */
export async function attemptIfSure(request, question, yes) {
  const host = steward();
  const { table } = host;
  const match = table?.info.match;
  if (await confirmed(question, yes, () => host.table === table && table?.info.match === match))
    await attempt(request, host);
}

/** Empty if a match begun now would cost nobody their seat. @param {TableInfo} info */
function questionOfTheAbsent({ seats, watchers, barred }) {
  // Somebody who stood up is not away, and somebody who was removed is not missed.
  const excused = [...watchers.map(({ player }) => player), ...barred];
  const names = seats.flatMap((sitter) =>
    sitter?.player && sitter.presence !== "here" && !excused.includes(sitter.player)
      ? sitter.name
      : [],
  );
  if (names.length > 1)
    return `${listed(names)} are away. Start without them? Computers take their seats.`;
  return names.length
    ? `${names[0]} is away. Start without them? A computer takes their seat.`
    : "";
}

/** @param {Ask} request A `start` or a `rematch`. @param {TableInfo} info */
export function begin(request, info) {
  const question = questionOfTheAbsent(info);
  return question ? attemptIfSure(request, question, "Start") : attempt(request, steward());
}

/** @param {TableInfo} info */
const costOfStopping = ({ options }) =>
  options.rated ? " This match is rated, so that counts as a loss: you will be placed last." : "";

/** @param {Ask} request @param {TableInfo} info */
export function restart(request, info) {
  const question = questionOfTheAbsent(info) || "Begin anew?";
  const warning = `This abandons the match for everyone.${costOfStopping(info)}`;
  return attemptIfSure(request, `${warning} ${question}`, "Restart");
}

/** @param {Ask} request @param {TableInfo} info */
export function endEarly(request, info) {
  const question =
    "End the match for everyone, on the totals so far? Anything still in play is void.";
  return attemptIfSure(request, question + costOfStopping(info), "End the match");
}
