// Which seat to offer somebody who has none, and in what words.

/** @import { Session } from "../net/session.js" */
import { seatName } from "./claims.js";

/** Their own seat, or else a free one: it is taken from nobody. @param {TableInfo} info @param {Session} who */
export const hasVacancy = ({ seats }, { player }) =>
  seats.some((sitter) => !sitter || sitter.player === player);

/** A person who is away is the last to lose theirs. @param {TableInfo} info @param {Session} who */
export const bestSeat = ({ seats }, { player }) =>
  [
    seats.findIndex((sitter) => sitter?.player === player),
    seats.indexOf(null),
    seats.findIndex((sitter) => sitter?.available && sitter.player === null),
    seats.findIndex((sitter) => sitter?.available),
  ].find((seat) => seat >= 0);

/** @param {TableInfo} info @param {number} seat @param {Session} who */
export function sitLabel(info, seat, { player }) {
  const sitter = info.seats[seat];
  if (!sitter) return "Sit";
  return sitter.player === player ? "Take your seat" : `Take ${seatName(info, seat)}`;
}

/** What the server offers a watcher at their table. @param {Session} who */
export function seatOnOffer(who) {
  const { table } = who;
  const seat = table?.seat === null ? bestSeat(table.info, who) : undefined;
  if (!table || seat === undefined) return undefined;
  const request = table.offer("sit", { seat });
  return request && { request, label: sitLabel(table.info, seat, who) };
}
