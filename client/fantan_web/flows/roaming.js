// A TV is awkward to steer, so a big screen goes to the only table by itself, and leaves it last.

import { session } from "../net/party.js";
import { quietly } from "./requests.js";

/** Tables that it has shown or tried. Somebody who made it leave one does not want it back. */
const visited = new Set();
let hasCompany = false;

/** @param {TableNews & Partial<Tables>} message */
export function followTables({ type, tables, table }) {
  // In `welcome`, the table is only a name.
  if (table && type !== "welcome") {
    visited.add(table.name);
    const people = [...table.seats, ...table.watchers].filter((person) => person?.player);
    const hadCompany = hasCompany;
    hasCompany = people.length > 1;
    if (hasCompany || !hadCompany) return;
    visited.delete(table.name);
    quietly({ type: "leave" });
  } else if (tables && !session.table) {
    hasCompany = false;
    if (tables.length !== 1) return;
    const [{ name, locked, host }] = tables;
    if (locked || !host || host.player === session.welcome?.player || visited.has(name)) return;
    visited.add(name);
    quietly({ type: "watch", table: name });
  }
}
