// What the browser remembers. A big screen remembers by tab, so that it is never the same player
// as another tab of that browser. Where storage is refused, memory lasts until a reload.

import { isBigScreen } from "./address.js";

/**
 * @typedef {object} Stored
 * @property {string} name
 * @property {string} table The one that we were last at.
 * @property {string} token
 * @property {string} password The server's.
 * @property {{table: string, password: string}} tableKey
 * @property {string} tab The tab that last had the seat.
 * @property {boolean} muted
 * @property {boolean} autoPass
 * @property {boolean} fourColours
 * @property {{game: string, seats: number, options: Options}} setup
 * @property {import("../fair/auditor.js").Contribution[]} contributions
 */

/** @type {Partial<Stored>} */
const unsaved = {};
const area = () => (isBigScreen ? sessionStorage : localStorage);

/** @template {keyof Stored} K @param {K} key @returns {Stored[K] | undefined} */
export function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(area().getItem(`fantan.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @template {keyof Stored} K @param {K} key @param {Stored[K]} value */
export function remember(key, value) {
  try {
    area().setItem(`fantan.${key}`, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}
