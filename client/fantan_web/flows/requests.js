// Requests that a person makes: a refusal is shown to them, and a drastic one asks first.

/** @import { Session } from "../net/session.js" */
import { toast } from "../dom/notices.js";
import { confirmed } from "../dom/sheets.js";
import { redraw } from "../dom/view.js";
import { listed, sentence } from "../dom/words.js";
import { party, session, steward } from "../net/party.js";
import { Refusal } from "../net/session.js";

/** Any other error is thrown on. @param {unknown} error */
export function refusalIn(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** The result, or undefined after a refusal. @template T @param {Promise<T>} work */
export async function reported(work) {
  try {
    return await work;
  } catch (error) {
    toast(sentence(refusalIn(error).message));
    return undefined;
  } finally {
    redraw();
  }
}

/** @param {Ask} request */
export const attempt = (request, who = session) => reported(who.ask(request));

/** For what nobody asked for, and whose refusal is no news. @param {Ask} request */
export const quietly = (request, who = session) =>
  who.ask(request).catch((error) => void refusalIn(error));

/** The host's. The match that it was asked about must still be there. @param {Ask} request @param {string} question @param {string} yes */
export async function attemptIfSure(request, question, yes) {
  const host = steward();
  const { table } = host;
  const match = table?.info.match;
  if (await confirmed(question, yes, () => host.table === table && table?.info.match === match))
    await attempt(request, host);
}

/** A warning, if giving up now would cost this player a rated match. @param {Session} who */
export const ratedWarning = ({ table }) =>
  table?.info.state === "playing" && table.info.options.rated && table.seat !== null
    ? " This match is rated, so that counts as a loss: you will be placed last."
    : "";

/** Ask first, if any of them has a seat in a match. @param {Session[]} people @param {string} yes */
export function isSureToGo(people, yes) {
  const players = people.filter(
    ({ table }) => table?.info.state === "playing" && table.seat !== null,
  );
  if (!players.length) return true;
  const seats = party.length > 1 ? `for ${listed(players.map(({ name }) => name))}` : "your seat";
  const question = `The match is not over. A stand-in will play ${seats}.`;
  const warning = ratedWarning(players[0]) || " You can come back and take over.";
  return confirmed(question + warning, yes, () => players[0].table);
}

/** All who share the device leave with its owner. */
export const leave = async () =>
  (await isSureToGo(party, "Leave")) && attempt({ type: "leave" }, party[0]);

export async function stand(who = session) {
  if (await isSureToGo([who], "Just watch")) attempt({ type: "stand" }, who);
}

/** Save this match's finished hands as a file that `fantan replay` and `fantan check` read. */
export async function saveHands() {
  const lines = [];
  const match = session.table?.info.match;
  for (let page = 0, pages = 1; page < pages; page++) {
    const reply = await attempt({ type: "list_records", match, page });
    if (!reply) return;
    pages = reply.pages;
    for (const record of reply.records) lines.push(`${JSON.stringify(record)}\n`);
  }
  if (!lines.length) return toast("No hand has finished yet.");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  link.download = `fantan-${match}.jsonl`;
  link.click();
  // Safari reads it only once the person has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
