// Getting to a table: by its code, from the lobby, by opening one, and again after a long drop.

import { invitedTable, isBigScreen, showInAddress } from "../device/address.js";
import { recall, remember } from "../device/storage.js";
import { toast } from "../dom/notices.js";
import { closeSheets, confirmed, openSheet } from "../dom/sheets.js";
import { h, redraw } from "../dom/view.js";
import { field, form, submit } from "../dom/widgets.js";
import { sentence } from "../dom/words.js";
import { session } from "../net/session.js";
import { seatsFor, valuesFor } from "./options.js";
import { attempt, quietly, refusalIn } from "./requests.js";

/** Where to go once connected. @type {{table: string, sits: boolean} | "computers" | null} */
let destination = invitedTable ? { table: invitedTable, sits: !isBigScreen } : null;
/** The table that we were last at, until we leave it. @type {{table: string, sits: boolean} | null} */
let place = null;
let journeys = 0;

/** The table of an invitation, until it has been tried. */
export const awaitedTable = () => (typeof destination === "object" && destination?.table) || null;
/** The lobby and the waiting room are not shown to somebody who is only passing through. */
export const isOnTheWay = () => journeys > 0;
/** The way to the table that we are at or are going to, with its QR code. @type {Invitation | null} */
export let invitation = null;

/** @param {boolean} playsComputers */
export function enter(playsComputers) {
  if (playsComputers) destination = "computers";
  session.connect();
}

/** @param {TableNews & {reason?: string, message?: string}} message */
export function followSeating(message) {
  const table = session.table;
  if (message.type === "snapshot" && table) {
    if (place?.table !== table.info.name) settle(table.info.name);
    place = { table: table.info.name, sits: table.seat !== null };
  } else if (message.type === "left") {
    place = null;
    closeSheets();
    if (message.reason !== "asked") toast(sentence(message.message ?? ""));
    showLobby();
  } else if (message.type === "online") {
    travelling(arrive());
  }
}

async function arrive() {
  // Outside a match, the server gives away the seat of somebody who has been gone for long.
  const goal = destination ?? (session.table ? null : place);
  destination = null;
  if (!session.table) place = null;
  if (goal === "computers") await playComputers();
  else if (goal && !session.table) await join(goal.table, goal.sits);
  else if (goal && (await leaveFor(goal.table))) {
    // Hello again, since a new name counts only away from a table.
    destination = goal;
    return session.connect();
  }
  if (!session.table) showLobby();
  else if (!invitation) settle(session.table.info.name);
}

/** @param {string} name */
async function leaveFor(name) {
  const table = session.table;
  if (!table || table.info.name.toLowerCase() === name.toLowerCase()) return false;
  const question = `You have a seat at ${table.info.name}. Leave it for ${name}?`;
  if (
    table.seat !== null &&
    table.info.state !== "finished" &&
    !(await confirmed(question, "Leave"))
  )
    return false;
  return attempt({ type: "leave" });
}

/** @param {string | null} table */
async function settle(table) {
  showInAddress(table);
  remember("table", table ?? "");
  invitation = null;
  invitation = (await quietly({ type: "invite" })) ?? null;
  redraw();
}

function showLobby() {
  settle(null);
  listTables(0);
}

/** @param {number} page */
export const listTables = (page) => quietly({ type: "list_tables", page, live: true });

/** @param {Promise<unknown>} journey */
async function travelling(journey) {
  journeys++;
  await journey.finally(() => journeys--);
  redraw();
}

/** With no seat free, you watch. @param {string} table @param {boolean} sits @param {string} [typed] @returns {Promise<void>} */
export async function join(table, sits, typed) {
  const key = recall("tableKey");
  const password = typed ?? (key?.table === table ? key.password : null);
  try {
    await session.ask({ type: sits ? "sit" : "watch", table, password });
    if (password) remember("tableKey", { table, password });
  } catch (error) {
    const { code, message } = refusalIn(error);
    if (code === "bad_password") return askPassword(table, sits, typed ? sentence(message) : "");
    if (!sits || code !== "table_full") return toast(sentence(message));
    await join(table, false, typed);
    if (session.table) toast("No seat is free, so you are watching.");
  }
}

/** @param {string} table @param {boolean} sits @param {string} complaint */
function askPassword(table, sits, complaint) {
  openSheet({
    title: "This table is locked",
    body: (close) =>
      form(
        ({ password }) => {
          close();
          join(table, sits, password);
        },
        complaint && h("p.problem", { role: "alert" }, complaint),
        field(`Password for ${table}`, {
          name: "password",
          type: "password",
          required: true,
          autofocus: true,
        }),
        submit(sits ? "Sit down" : "Watch"),
      ),
  });
}

/** Rejects with a `Refusal`. @param {{game: string, seats: number, options: Options, table?: string | null, password?: string | null}} wanted */
export async function openTable(wanted) {
  await session.ask({ type: "create", ...wanted });
  const { password } = wanted;
  if (password && session.table) remember("tableKey", { table: session.table.info.name, password });
  await session.ask({ type: "sit" });
}

/** The server's first game, as it suggests it. */
export function playComputers() {
  const game = session.welcome?.games[0];
  if (!game) return undefined;
  const opened = openTable({ game: game.name, seats: seatsFor(game), options: valuesFor(game) });
  const started = opened.then(() => session.ask({ type: "start", fill: true }));
  return travelling(started.catch((error) => toast(sentence(refusalIn(error).message))));
}
