// Giving up a seat. In mid-match people are first told what will come of it.

/** @import { Session } from "../net/session.js" */
import { confirmed } from "../dom/sheets.js";
import { listed } from "../dom/words.js";
import { owner, party, session } from "../net/party.js";
import { attempt } from "./requests.js";

/** Whether any other of the match's people is at the table, if only to watch. @param {TableInfo} info @param {Session[]} people */
const othersStay = ({ seats, watchers }, people) =>
  seats.some(
    (sitter) =>
      sitter?.player &&
      !people.some(({ player }) => player === sitter.player) &&
      (sitter.presence !== "left" || watchers.some(({ player }) => player === sitter.player)),
  );

/** Empty if none of them has a seat in a match. @param {Session[]} people @param {"leave" | "stand"} way */
export function costOfGoing(people, way) {
  const info = people[0].table?.info;
  const players = people.filter(({ player }) =>
    info?.seats.some((sitter) => sitter?.player === player),
  );
  if (info?.state !== "playing" || !players.length) return "";
  const who = party.length > 1 ? listed(players.map(({ name }) => name)) : "you";
  if (info.options.rated && way === "leave" && !othersStay(info, people))
    return `This match is rated. It will end at once, and ${who} will be placed last.`;
  if (info.options.rated)
    return `This match is rated. A stand-in will play, and ${who} will be placed last unless back before it has made a tenth of the moves.`;
  return way === "leave"
    ? `The match is kept, and ${who} can come back to it. If play goes on meanwhile, a stand-in plays for ${who}.`
    : `The match goes on with a stand-in, and ${who} can take the seat back.`;
}

/** @param {Session[]} people @param {"leave" | "stand"} way @param {string} yes */
export function isSureToGo(people, way, yes) {
  const cost = costOfGoing(people, way);
  return !cost || confirmed(cost, yes, () => people[0].table);
}

/** All who share the device leave with its owner. */
export async function leave() {
  if (await isSureToGo(party, "leave", "Leave")) attempt({ type: "leave" }, owner);
}

export async function stand(who = session) {
  if (await isSureToGo([who], "stand", "Just watch")) attempt({ type: "stand" }, who);
}
