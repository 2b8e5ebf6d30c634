// Requests that a person makes: a refusal is shown to them, and a drastic one asks first.

import { toast } from "../dom/notices.js";
import { confirmed } from "../dom/sheets.js";
import { redraw } from "../dom/view.js";
import { sentence } from "../dom/words.js";
import { Refusal, session } from "../net/session.js";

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
export const attempt = (request) => reported(session.ask(request));

/** For what nobody asked for, and whose refusal is no news. @param {Ask} request */
export const quietly = (request) => session.ask(request).catch((error) => void refusalIn(error));

/** @param {Ask} request @param {string} question @param {string} yes */
export async function attemptIfSure(request, question, yes) {
  const table = session.table;
  if (await confirmed(question, yes, () => session.table === table)) await attempt(request);
}

/** @param {"leave" | "stand"} type */
export function giveUpSeat(type) {
  const table = session.table;
  if (table?.info.state !== "playing" || table.seat === null) return attempt({ type });
  const question = "The match is not over. A stand-in will play your seat until you take it back.";
  return attemptIfSure({ type }, question, type === "leave" ? "Leave" : "Just watch");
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
