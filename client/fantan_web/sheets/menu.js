// All that can be done at a table besides moving. What the server does not offer is not shown.

/** @import { IconName } from "../dom/icons.js" */
/** @import { Table } from "../net/table.js" */
import { addressOf, isBigScreen } from "../device/address.js";
import { recall, remember } from "../device/storage.js";
import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { toggle } from "../dom/widgets.js";
import { attempt, attemptIfSure, giveUpSeat, saveHands } from "../flows/requests.js";
import { passIfAsked } from "../flows/turn.js";
import { session } from "../net/session.js";
import { openInvitation } from "./invitation.js";
import { openLeaders } from "./leaders.js";
import { openPlayers } from "./players.js";
import { openReplay } from "./replay.js";
import { openRules } from "./rules.js";
import { openShuffle } from "./shuffle.js";
import { openLog } from "./talk.js";

export const openMenu = () =>
  openSheet({ title: "Menu", body: (close) => session.table && menu(session.table, close) });

/** @param {Table} table @param {() => void} close */
function menu(table, close) {
  /** @param {IconName} name @param {string} label @param {() => unknown} act */
  const item = (name, label, act) =>
    h("button.item", { type: "button", onclick: () => [close(), act()] }, icon(name), label);
  const [restart, rematch] = [table.offer("restart"), table.offer("rematch")];
  const { board, info } = table;
  return [
    h(
      "div.items",
      null,
      item("book", "Rules", () => openRules(info)),
      item("people", "Players", () => openPlayers(table)),
      item("code", "Invite", openInvitation),
      board &&
        !isBigScreen && [
          item("log", "Log", openLog),
          item("play", "Past hands", openReplay),
          item("save", "Save hands", saveHands),
        ],
      item("shield", "Shuffle", openShuffle),
      item("cup", "Leaderboard", openLeaders),
      isBigScreen
        ? document.fullscreenEnabled &&
            item("screen", "Full screen", () => document.documentElement.requestFullscreen())
        : h(
            "a.item",
            { href: addressOf(info.name, true), target: "_blank", rel: "noopener" },
            icon("screen"),
            "Big screen",
          ),
      restart &&
        item("again", "Restart", () =>
          attemptIfSure(restart, "Abandon this match for everyone, and begin anew?", "Restart"),
        ),
      rematch && item("again", "Rematch", () => attempt(rematch)),
      table.offer("stand") && item("eye", "Just watch", () => giveUpSeat("stand")),
      item("leave", "Leave", () => giveUpSeat("leave")),
    ),
    settings(table),
  ];
}

/** @param {Table} table */
function settings(table) {
  const demo = table.offer("stand_in");
  const hasCards = Boolean(session.game(table.info.game)?.about.deck?.length);
  return [
    hasCards &&
      table.seat !== null &&
      toggle(
        "Auto-pass",
        "Pass by itself when nothing fits.",
        recall("autoPass") ?? false,
        (on) => [remember("autoPass", on), passIfAsked()],
      ),
    demo && toggle("Demo mode", "A computer plays your seat.", !demo.on, () => attempt(demo)),
    hasCards &&
      toggle(
        "Four colours",
        "Blue diamonds and green clubs.",
        recall("fourColours") ?? false,
        (on) => remember("fourColours", on),
      ),
  ];
}
