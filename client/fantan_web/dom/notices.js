// Passing words: toasts for everyone, and announcements for a screen reader.

import { h, redraw } from "./view.js";
import { prose } from "./widgets.js";
import { spoken } from "./words.js";

const TOAST_MS = 4000;
const MOST_TOASTS = 2;
const MOST_ANNOUNCEMENTS = 12;

/** @type {{key: number, text: string}[]} */
let toasts = [];
/** @type {{key: number, text: string}[]} */
let announcements = [];
/** @type {{key: number, text: string} | null} */
let aside = null;
let serial = 0;
/** @type {unknown} */
let lastHost;

/** @param {string} text */
export function toast(text) {
  const key = ++serial;
  toasts = [...toasts.filter((other) => other.text !== text), { key, text }].slice(-MOST_TOASTS);
  setTimeout(
    () => {
      toasts = toasts.filter((other) => other.key !== key);
      redraw();
    },
    TOAST_MS + 20 * text.length,
  );
  redraw();
}

/** Talk during play, which must not hide the play. The match draws it with `overheard`. @param {string} text */
export function murmur(text) {
  const said = (aside = { key: ++serial, text });
  setTimeout(() => [aside === said && (aside = null), redraw()], TOAST_MS + 20 * text.length);
  announce(text);
}

export const overheard = () =>
  aside && h("p.overheard", { key: aside.key, "aria-hidden": true }, aside.text);

/** @param {string} text */
export function announce(text) {
  announcements = [...announcements, { key: ++serial, text: spoken(text) }].slice(
    -MOST_ANNOUNCEMENTS,
  );
  redraw();
}

/** They were about a table that has been left. */
export function forgetAnnouncements() {
  announcements = [];
  aside = null;
}

/** @param {unknown} host What they are drawn inside. A live region that moves would be read anew. */
export function notices(host) {
  if (host !== lastHost) [lastHost, announcements] = [host, []];
  return [
    h(
      "div.toasts",
      { "aria-live": "polite" },
      toasts.map(({ key, text }) => h("p.toast", { key }, prose(text))),
    ),
    h(
      "div.unseen.announcer",
      { "aria-live": "polite" },
      announcements.map(({ key, text }) => h("p", { key }, text)),
    ),
  ];
}
