// Requests that a person makes: a refusal is shown to them.

import { toast } from "../dom/notices.js";
import { redraw } from "../dom/view.js";
import { sentence } from "../dom/words.js";
import { session } from "../net/party.js";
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

/** A match's finished hands. Undefined, with the reason shown, if there are none. @param {string | null | undefined} match */
export async function recordsOf(match) {
  /** @type {HandRecord[]} */
  const records = [];
  for (let page = 0, pages = 1; page < pages; page++) {
    const reply = await attempt({ type: "list_records", match, page });
    if (!reply) return undefined;
    pages = reply.pages;
    records.push(...reply.records);
  }
  return records.length ? records : void toast("No hand has finished yet.");
}

/** Save this match's finished hands as a file that `fantan replay` and `fantan check` read. */
export async function saveHands() {
  const match = session.table?.info.match;
  const lines = (await recordsOf(match))?.map((record) => `${JSON.stringify(record)}\n`);
  if (!lines) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  link.download = `fantan-${match}.jsonl`;
  link.click();
  // Safari reads it only once the person has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
