// Connects the session to the flows that follow it, and both to the page.

import { isBigScreen } from "./device/address.js";
import { redraw, show } from "./dom/view.js";
import { followAlerts } from "./flows/alerts.js";
import { followBets } from "./flows/bet-slip.js";
import { followCount, shownBoard } from "./flows/counting.js";
import { followShuffle } from "./flows/fairness.js";
import { offerFocus } from "./flows/focus.js";
import { followTables } from "./flows/roaming.js";
import { enter, followSeating } from "./flows/seating.js";
import { passIfAsked } from "./flows/turn.js";
import { session } from "./net/session.js";
import { app } from "./screens/app.js";
import { withMotion } from "./table/motion.js";

/** @param {boolean} playsComputers */
export function run(playsComputers) {
  for (const follow of [followSeating, followShuffle, followCount, followBets, followAlerts])
    session.listen(follow);
  if (isBigScreen) session.listen(followTables);
  session.listen((message) => {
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
  const wake = () => document.hidden || session.wake();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", () => session.sleep());
  for (const type of ["online", "offline"])
    addEventListener(type, () => session.status === "elsewhere" || wake());
  addEventListener("resize", () => redraw());
}
