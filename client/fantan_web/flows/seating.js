// Getting to a table: by its code, from the lobby, or by opening one.

/** @import { Session } from "../net/session.js" */
import { invitedTable, isBigScreen, showInAddress } from "../device/address.js";
import { recall, remember } from "../device/storage.js";
import { toast } from "../dom/notices.js";
import { closeSheets, confirmed, openSheet } from "../dom/sheets.js";
import { redraw } from "../dom/view.js";
import { field, form, problem, submit } from "../dom/widgets.js";
import { sentence } from "../dom/words.js";
import { everyone, owner, party } from "../net/party.js";
import { costOfGoing } from "./leaving.js";
import { inForce, seatsFor, valuesFor } from "./options.js";
import { attempt, quietly, refusalIn, reported } from "./requests.js";
import { settleName } from "./signing-in.js";
import { hasVacancy, seatOnOffer } from "./vacancies.js";

/** @typedef {{type: "sit" | "watch", table: string, seat?: number}} Entry */

/** Where to go once connected. @type {{table: string} | "computers" | null} */
let destination = invitedTable ? { table: invitedTable } : null;
/** The table that the address and the invitation are for. @type {string | null} */
let settledAt = null;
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
    if (settledAt !== table.info.name) settle(table.info.name);
  } else if (message.type === "left") {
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
  const goal = destination;
  destination = null;
  if (settledAt && !owner.table) toast(`You are no longer at ${settledAt}.`);
  // Somebody who signs in may find that they have a seat already.
  if (goal === "computers") await (owner.table || playComputers());
  else if (goal && !owner.table)
    await (isBigScreen ? join({ type: "watch", table: goal.table }) : sitOrWatch(goal.table));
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
  const question = `You have a seat at ${table.info.name}. Leave it for ${name}? ${costOfGoing(party, "leave")}`;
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
  settledAt = table;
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

/** A plain `sit` would take an available seat unasked, so the table is looked at first. @param {string} table */
export async function sitOrWatch(table, who = owner) {
  const info = owner.table?.info ?? (await findTable(table));
  if (info && !hasVacancy(info, who)) await watchInstead(table, who);
  else await join({ type: "sit", table }, who);
}

/** Tables with a seat to take are listed first, so one page will do. @param {string} wanted */
async function findTable(wanted) {
  /** @type {Tables | undefined} */
  const list = await listTables(0);
  return list?.tables.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
}

/** @param {Entry} request @param {Session} who @param {string} [typed] @returns {Promise<void>} */
export async function join(request, who = owner, typed) {
  const { type, table } = request;
  const key = recall("tableKey");
  const password = typed ?? (key?.table === table ? key.password : null);
  try {
    await who.ask({ ...request, password });
    if (password) remember("tableKey", { table, password });
  } catch (error) {
    const { code, message } = refusalIn(error);
    if (code === "bad_password" && who === owner)
      askPassword(request, typed ? sentence(message) : "");
    else if (code === "table_full" && type === "sit") await watchInstead(table, who, typed);
    else toast(sentence(message));
  }
}

/** @param {string} table @param {Session} who @param {string} [typed] */
async function watchInstead(table, who, typed) {
  await join({ type: "watch", table }, who, typed);
  if (!who.table) return;
  const ask = who.table.offer("claim") ? " You may ask for one." : "";
  const way = seatOnOffer(who) ? " You may take one over." : ask;
  toast(`No seat is free, so ${who === owner ? "you are" : `${who.name} is`} watching.${way}`);
}

/** @param {Entry} request @param {string} complaint */
function askPassword(request, complaint) {
  openSheet({
    title: "This table is locked",
    body: (close) =>
      form(
        ({ password }) => {
          close();
          join(request, owner, password);
        },
        problem(complaint),
        field(`Password for ${request.table}`, {
          name: "password",
          type: "password",
          required: true,
          autofocus: true,
        }),
        submit(request.type === "sit" ? "Sit down" : "Watch"),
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

/** A match that is left is kept, so each would stay in the lobby beside the next. */
const earlierTable = () =>
  owner.lobby?.tables.find(({ seats, options, locked, host }) => {
    const people = seats.flatMap((sitter) => sitter?.player ?? []);
    const isOursAlone = !host && people.length === 1 && people[0] === owner.player;
    return isOursAlone && !locked && !options.turn_seconds;
  });

/** A game as the server suggests it, but with nobody to hurry for. */
export async function playComputers(game = owner.welcome?.games[0]) {
  const earlier = earlierTable()?.name;
  const question = `Your match at ${earlier} is kept for you. End it, and begin a new one?`;
  if (!game || (earlier && !(await confirmed(question, "New match")))) return;
  await travelling(reported(openUnhurried(game, earlier)));
}

/** Rejects with a `Refusal`. @param {Game} game @param {string | undefined} earlier */
async function openUnhurried(game, earlier) {
  if (earlier) {
    // All at once, so that the old match is on show as briefly as can be.
    const requests = [{ type: "sit", table: earlier }, { type: "end" }, { type: "leave" }];
    await Promise.all(requests.map((request) => quietly(request, owner)));
  }
  const review = game.options.find(({ name }) => name === "review_seconds");
  const unhurried = { turn_seconds: 0, review_seconds: review?.max };
  await openTable({
    game: game.name,
    seats: seatsFor(game),
    options: inForce(game, valuesFor(game, unhurried)),
  });
  await owner.ask({ type: "start", fill: true });
}
