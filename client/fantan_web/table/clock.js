import { classes, h, redraw } from "../dom/view.js";

const URGENT_SECONDS = 10;
let timer = 0;

/** While it is on show, it has the page redrawn each second. @param {import("../net/table.js").Table} table */
export function clock({ msLeft: ms, info }) {
  if (ms <= 0 || info.awaits_players) return null;
  clearTimeout(timer);
  if (!info.on_hold) timer = setTimeout(redraw, (ms % 1000) + 5);
  const seconds = Math.ceil(ms / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h(
    "span.clock",
    { role: "timer", class: classes({ urgent: seconds <= URGENT_SECONDS }) },
    text,
  );
}
