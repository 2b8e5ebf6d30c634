// Connects the session to the flows that follow it, and both to the page.

import { isBigScreen } from "./device/address.js";
import { redraw, show } from "./dom/view.js";
import { followAlerts } from "./flows/alerts.js";
import { followBets } from "./flows/bet-slip.js";
import { followClaims } from "./flows/claims.js";
import { followCount, shownBoard } from "./flows/counting.js";
import { followShuffle } from "./flows/fairness.js";
import { offerFocus } from "./flows/focus.js";
import { followTables } from "./flows/roaming.js";
import { enter, followSeating } from "./flows/seating.js";
import { coverCards, followSharers } from "./flows/sharing.js";
import { passIfAsked } from "./flows/turn.js";
import { listen, owner, party, session } from "./net/party.js";
import { app } from "./screens/app.js";
import { withMotion } from "./table/motion.js";

/** @param {boolean} playsComputers */
export function run(playsComputers) {
  // What is the same for all who share the device is followed once.
  for (const follow of [followSeating, followCount, ...(isBigScreen ? [followTables] : [])])
    listen((message, before, who) => who === owner && follow(message, before));
  [followShuffle, followBets, followAlerts, followClaims, followSharers].forEach(listen);
  listen((message) => {
    if (message.type === "prompt") passIfAsked();
    redraw();
  });
  followDevice();
  enter(playsComputers);
  show(app, (change) => {
    const board = session.table?.board;
    withMotion(board ? shownBoard(board) : null, change);
    offerFocus();
  });
}

function followDevice() {
  const wake = () => document.hidden || party.forEach((who) => who.wake());
  document.addEventListener("visibilitychange", () => [coverCards(), wake()]);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", () => party.forEach((who) => who.sleep()));
  for (const type of ["online", "offline"])
    addEventListener(type, () => owner.status === "elsewhere" || wake());
  addEventListener("resize", () => redraw());
}
