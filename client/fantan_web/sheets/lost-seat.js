// Telling somebody who comes back that their seat was given away. A toast could pass unseen.

/** @import { Session } from "../net/session.js" */
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { button, primary } from "../dom/widgets.js";
import { openPlayer, openReplay } from "./later.js";

/** Those who have heard only the server's notices since a snapshot with no seat. @type {WeakSet<Session>} */
const justBack = new WeakSet();

/** Nothing marks that notice but its place, and their name in it. @param {TableNews} message @param {unknown} _ @param {Session} who */
export function followLostSeat({ type, line }, _, who) {
  if (type === "snapshot" && who.table?.seat === null) justBack.add(who);
  else if (line?.player !== 0) justBack.delete(who);
  else if (justBack.has(who) && line.text.includes(who.name)) openLostSeat(line.text, who);
}

/** @param {string} notice @param {Session} who */
function openLostSeat(notice, { table, player }) {
  /** @param {() => void} close */
  const body = (close) => [
    h("p.question", null, notice),
    h("p", null, "You are watching now. You can still replay and review your hands."),
    h(
      "div.buttons",
      null,
      table?.board && button("Past hands", openReplay),
      player && button("Your matches", () => openPlayer(player)),
    ),
    primary("OK", close, { class: "primary settling" }),
  ];
  openSheet({ title: "While you were away", body });
}
