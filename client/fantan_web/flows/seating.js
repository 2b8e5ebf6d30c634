// Getting to a table: by its code, from the lobby, by opening one, and again after a long drop.

/** @import { Session } from "../net/session.js" */
import { invitedTable, isBigScreen, showInAddress } from "../device/address.js";
import { recall, remember } from "../device/storage.js";
import { toast } from "../dom/notices.js";
import { closeSheets, confirmed, openSheet } from "../dom/sheets.js";
import { redraw } from "../dom/view.js";
import { field, form, problem, submit } from "../dom/widgets.js";
import { sentence } from "../dom/words.js";
import { everyone, owner } from "../net/party.js";
import { inForce, seatsFor, valuesFor } from "./options.js";
import { attempt, quietly, ratedWarning, refusalIn } from "./requests.js";
import { settleName } from "./signing-in.js";

/** Where to go once connected. @type {{table: string, sits: boolean} | "computers" | null} */
let destination = invitedTable ? { table: invitedTable, sits: !isBigScreen } : null;
/** The table that we were last at, until we leave it. @type {{table: string, sits: boolean} | null} */
let place = null;
let journeys = 0;
let isSettlingName = false;

/** The table of an invitation, until it has been tried. */
export const awaitedTable = () => (typeof destination === "object" && destination?.table) || null;
/** The lobby and the waiting room are not shown to somebody who is only passing through. */
export const isOnTheWay = () => journeys > 0;
/** The way to the table that we are at or are going to, with its QR code. @type {Invitation | null} */
export let invitation = null;

/** @param {boolean} playsComputers */
export function enter(playsComputers) {
  if (playsComputers) destination = "computers";
  for (const who of everyone()) who.connect();
}

/** @param {TableNews & {reason?: string, message?: string}} message */
export function followSeating(message) {
  const table = owner.table;
  if (message.type === "snapshot" && table) {
    if (place?.table !== table.info.name) settle(table.info.name);
    place = { table: table.info.name, sits: table.seat !== null };
  } else if (message.type === "left") {
    place = null;
    closeSheets();
    if (message.reason !== "asked") toast(sentence(message.message ?? ""));
    showLobby();
  } else if (message.type === "online" && !isSettlingName) {
    travelling(arrive());
  }
}

async function arrive() {
  isSettlingName = true;
  await settleName(owner);
  isSettlingName = false;
  // Outside a match, the server gives away the seat of somebody who has been gone for long.
  const goal = destination ?? (owner.table ? null : place);
  destination = null;
  if (!owner.table) place = null;
  // Somebody who signs in may find that they have a seat already.
  if (goal === "computers") await (owner.table || playComputers());
  else if (goal && !owner.table) await join(goal.table, goal.sits);
  else if (goal && (await leaveFor(goal.table))) {
    // Hello again, since a new name counts only away from a table.
    destination = goal;
    return void owner.connect();
  }
  if (!owner.table) showLobby();
  else if (!invitation) settle(owner.table.info.name);
}

/** @param {string} name */
async function leaveFor(name) {
  const table = owner.table;
  if (!table || table.info.name.toLowerCase() === name.toLowerCase()) return false;
  const question = `You have a seat at ${table.info.name}. Leave it for ${name}?${ratedWarning(owner)}`;
  if (
    table.seat !== null &&
    table.info.state !== "finished" &&
    !(await confirmed(question, "Leave"))
  )
    return false;
  return attempt({ type: "leave" }, owner);
}

/** @param {string | null} table */
async function settle(table) {
  showInAddress(table);
  remember("table", table ?? "");
  invitation = null;
  invitation = (await quietly({ type: "invite" }, owner)) ?? null;
  redraw();
}

function showLobby() {
  settle(null);
  listTables(0);
}

/** @param {number} page */
export const listTables = (page) => quietly({ type: "list_tables", page, live: true }, owner);

/** @param {Promise<unknown>} journey */
async function travelling(journey) {
  journeys++;
  await journey.finally(() => journeys--);
  redraw();
}

/** With no seat free, you watch. @param {string} table @param {boolean} sits @param {string} [typed] @param {Session} who @returns {Promise<void>} */
export async function join(table, sits, typed, who = owner) {
  const key = recall("tableKey");
  const password = typed ?? (key?.table === table ? key.password : null);
  try {
    await who.ask({ type: sits ? "sit" : "watch", table, password });
    if (password) remember("tableKey", { table, password });
  } catch (error) {
    const { code, message } = refusalIn(error);
    if (code === "bad_password" && who === owner)
      return askPassword(table, sits, typed ? sentence(message) : "");
    if (!sits || code !== "table_full") return toast(sentence(message));
    await join(table, false, typed, who);
    const way = who.table?.offer("claim") ? " You may ask for one." : "";
    if (who.table)
      toast(`No seat is free, so ${who === owner ? "you are" : `${who.name} is`} watching.${way}`);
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
        problem(complaint),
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
  await owner.ask({ type: "create", ...wanted });
  const { password } = wanted;
  if (password && owner.table) remember("tableKey", { table: owner.table.info.name, password });
  await owner.ask({ type: "sit" });
}

/** A game as the server suggests it, but with nobody to hurry for. */
export function playComputers(game = owner.welcome?.games[0]) {
  if (!game) return undefined;
  const review = game.options.find(({ name }) => name === "review_seconds");
  const unhurried = { turn_seconds: 0, review_seconds: review?.max };
  const opened = openTable({
    game: game.name,
    seats: seatsFor(game),
    options: inForce(game, valuesFor(game, unhurried)),
  });
  const started = opened.then(() => owner.ask({ type: "start", fill: true }));
  return travelling(started.catch((error) => toast(sentence(refusalIn(error).message))));
}
