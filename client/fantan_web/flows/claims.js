// Asking for a seat in mid-match, and hearing what came of it.

/** @import { Session } from "../net/session.js" */
import { signal } from "../device/signals.js";
import { announce, toast } from "../dom/notices.js";
import { steward } from "../net/party.js";

/** By `Table`: the claims last seen. @type {WeakMap<object, SeatClaim[]>} */
const seen = new WeakMap();

/** @param {Session} who */
export const claimOf = ({ table, player }) =>
  table?.info.claims.find((claim) => claim.player === player);

/** @param {TableInfo} info @param {number} seat */
export const seatName = (info, seat) => `${info.seats[seat]?.name}'s seat`;

/** Those that wait for an answer from this device. */
export function claimsToAnswer() {
  const { table } = steward();
  return (
    table?.info.claims.filter(({ player }) => table.offer("consent", { player, yes: true })) ?? []
  );
}

/** A claim that its maker withdraws is no news. @param {Session} who */
export const forgetClaim = ({ table }) => table && seen.delete(table);

/** @param {TableNews} message @param {unknown} _ @param {Session} who */
export function followClaims({ table: info }, _, who) {
  if (!info?.claims || !who.table) return;
  const before = seen.get(who.table) ?? [];
  seen.set(who.table, info.claims);
  /** @param {number | undefined} player */
  const hadAsked = (player) => before.some((claim) => claim.player === player);
  if (hadAsked(who.player) && !claimOf(who))
    toast(who.table.seat === null ? "You were not given the seat." : "The seat is yours.");
  for (const { player, name, seat } of who === steward() ? claimsToAnswer() : []) {
    if (hadAsked(player)) continue;
    signal("chat");
    announce(`${name} asks for ${seatName(info, seat)}.`);
  }
}
