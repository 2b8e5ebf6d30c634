// All that can be done at a table besides moving. What the server does not offer is not shown.

/** @import { IconName } from "../dom/icons.js" */
/** @import { Table } from "../net/table.js" */
import { addressOf, isBigScreen } from "../device/address.js";
import { recall, remember } from "../device/storage.js";
import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { toggle } from "../dom/widgets.js";
import { begin, endEarly, restart } from "../flows/hosting.js";
import { leave, stand } from "../flows/leaving.js";
import { attempt, saveHands } from "../flows/requests.js";
import { stopPractising } from "../flows/practice.js";
import { passIfAsked } from "../flows/turn.js";
import { session, steward } from "../net/party.js";
import { evening } from "../table/evening.js";
import { openInvitation } from "./invitation.js";
import { openPlayers } from "./players.js";
import { openRules } from "./rules.js";
import {
  openChangeGame,
  openLeague,
  openProtect,
  openReplay,
  openSharing,
  reviewLatest,
} from "./later.js";
import { openShuffle } from "./shuffle.js";
import { openLog } from "./talk.js";

export const openMenu = () =>
  openSheet({ title: "Menu", body: (close) => session.table && menu(session.table, close) });

/** @param {Table} table @param {() => void} close */
function menu(table, close) {
  /** @param {IconName} name @param {string} label @param {() => unknown} act */
  const item = (name, label, act) =>
    h("button.item", { type: "button", onclick: () => [close(), act()] }, icon(name), label);
  const { board, info } = table;
  if (info.practice) {
    const again = table.offer("restart") ?? table.offer("rematch");
    return h(
      "div.items",
      null,
      item("book", "Rules", () => openRules(info)),
      item("log", "Log", openLog),
      again && item("again", "Start again", () => attempt(again)),
      item("leave", "Leave", () => stopPractising()),
    );
  }
  const hosting = hostItems(item);
  return [
    hosting.some(Boolean) &&
      h("div.items.hosting", { role: "group", "aria-label": "For the host" }, hosting),
    h(
      "div.items",
      null,
      item("book", "Rules", () => openRules(info)),
      item("people", "Players", openPlayers),
      item("code", "Invite", openInvitation),
      board &&
        !isBigScreen && [
          item("log", "Log", openLog),
          item("play", "Past hands", openReplay),
          board.cards && item("cap", "Review", () => reviewLatest(board)),
          item("save", "Save hands", saveHands),
        ],
      item("shield", "Shuffle", openShuffle),
      info.evening.length > 0 && item("cup", "Tonight", openEvening),
      item("chart", "League", openLeague),
      !isBigScreen && [
        item("phone", "Pass and play", openSharing),
        !session.welcome?.protected && item("lock", "Protect name", () => openProtect(session)),
      ],
      isBigScreen
        ? document.fullscreenEnabled &&
            item("screen", "Full screen", () => document.documentElement.requestFullscreen())
        : h(
            "a.item",
            { href: addressOf(info.name, true), target: "_blank", rel: "noopener" },
            icon("screen"),
            "Big screen",
          ),
      table.offer("stand") && item("eye", "Just watch", stand),
      item("leave", "Leave", leave),
    ),
    settings(table),
  ];
}

/** @param {(name: IconName, label: string, act: () => unknown) => import("../dom/view.js").Tree} item */
function hostItems(item) {
  const host = steward();
  if (!host.table) return [];
  const { info } = host.table;
  const [pause, end, again, rematch, configure] = [
    "pause",
    "end",
    "restart",
    "rematch",
    "configure",
  ].map((type) => host.table?.offer(type));
  return [
    pause &&
      item(pause.on ? "pause" : "play", pause.on ? "Pause" : "Play on", () => attempt(pause, host)),
    end && item("flag", "End early", () => endEarly(end, info)),
    again && item("again", "Restart", () => restart(again, info)),
    rematch && item("again", "Rematch", () => begin(rematch, info)),
    configure && item("pen", "Change game", openChangeGame),
  ];
}

const openEvening = () =>
  openSheet({
    title: "Standings",
    body: () => session.table && evening(session.table.info, session.player),
  });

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
