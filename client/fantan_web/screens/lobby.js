// The server's tables.

/** @import { Child } from "../dom/view.js" */
import { addressOf } from "../device/address.js";
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { avatar, button, caption, pager, unseen, wordyButton } from "../dom/widgets.js";
import { counted } from "../dom/words.js";
import { hasLobbyPanel } from "../flows/alerts.js";
import { duration, valuesFor } from "../flows/options.js";
import { learn } from "../flows/practice.js";
import { join, listTables, playComputers } from "../flows/seating.js";
import { bestSeat, sitLabel } from "../flows/vacancies.js";
import { session } from "../net/party.js";
import { openInvitation } from "../sheets/invitation.js";
import { openRules } from "../sheets/rules.js";
import { openAccount, openLeague, openNewTable } from "../sheets/later.js";
import { chatButton, chatPanel } from "../sheets/talk.js";
import { face } from "../table/cards.js";

/** @param {Welcome} welcome */
export const lobby = (welcome) =>
  h(
    "div.page",
    null,
    h(
      "header.bar.felt",
      null,
      h("h1", null, "Fan Tan"),
      button(
        [h("bdi.name", null, welcome.name), icon(welcome.protected ? "lock" : "pen")],
        () => openAccount(session),
        {
          class: "quiet",
          "aria-label": `${welcome.name}: ${welcome.protected ? "your protected name" : "change your name, protect it or sign in"}`,
        },
      ),
      !hasLobbyPanel.matches && chatButton(),
    ),
    h(
      "main.lobby",
      null,
      h(
        "section.ways-in",
        { "aria-label": "Start a game" },
        h(
          "button.tile.felt",
          { type: "button", onclick: () => playComputers() },
          caption(
            "Play the computers",
            [welcome.games[0].title, duration(welcome.games[0], valuesFor(welcome.games[0]))]
              .filter(Boolean)
              .join(" · "),
          ),
          h(
            "span.emblem",
            null,
            ["6H", "7H", "8H"].map((card, index) =>
              h("span.card", { vars: { index: index + 0.5 } }, face(card, "full")),
            ),
          ),
        ),
        h(
          "button.tile",
          { type: "button", onclick: openNewTable },
          caption("New table", `Choose from ${counted(welcome.games.length, "game")}`),
          icon("plus"),
        ),
      ),
      tableList(actions),
      h(
        "nav.links",
        { "aria-label": "More" },
        button([icon("cap"), "Learn in three minutes"], () => learn(), { class: "learn" }),
        button([icon("book"), "Rules"], () => openRules(null)),
        button([icon("chart"), "League"], openLeague),
        button([icon("code"), "Invite"], openInvitation),
        h(
          "a.button",
          { href: addressOf(null, true), target: "_blank", rel: "noopener" },
          icon("screen"),
          "Big screen",
        ),
      ),
      hasLobbyPanel.matches &&
        h("section.panel.lobby-chat", { "aria-label": "Chat" }, h("h2", null, "Chat"), chatPanel()),
    ),
  );

/** @param {TableInfo} info */
function actions(info) {
  const { name: table, barred } = info;
  if (barred.includes(session.player ?? -1)) return h("small.aside", null, "You were removed");
  return [
    button("Watch", () => join({ type: "watch", table }), { "aria-label": `Watch ${table}` }),
    sitButton(info),
  ];
}

/** @param {TableInfo} info */
function sitButton(info) {
  const seat = bestSeat(info, session);
  if (seat === undefined) return null;
  const [table, label] = [info.name, sitLabel(info, seat, session)];
  const props = { class: "primary", "aria-label": `${label} at ${table}` };
  // Where a seat is free any will do, since somebody else may be quicker.
  return info.seats[seat]
    ? wordyButton(label, () => join({ type: "sit", table, seat }), props)
    : button(label, () => join({ type: "sit", table }), props);
}

/** @param {(table: TableInfo) => Child} actions */
export function tableList(actions) {
  const { page, pages, tables } = session.lobby ?? { page: 0, pages: 1, tables: [] };
  /** @param {TableInfo} table */
  const entry = (table) =>
    h(
      "li.panel",
      { key: table.name },
      h(
        "span.caption",
        null,
        h(
          "b",
          null,
          h("bdi.name", null, table.name),
          table.locked && [icon("lock"), unseen("locked")],
        ),
        h(
          "small",
          null,
          `${session.game(table.game)?.title ?? table.game}${table.options.rated ? " · rated" : ""} · ${stateOf(table)}`,
        ),
      ),
      h(
        "span.faces",
        {
          role: "img",
          "aria-label": table.seats.map((sitter) => sitter?.name ?? "free").join(", "),
        },
        table.seats.map((sitter, seat) =>
          sitter ? avatar(sitter.name, seat, sitter.player === null) : h("span.avatar.free"),
        ),
      ),
      h("span.buttons", null, actions(table)),
    );
  return h(
    "section.tables",
    { "aria-label": "Tables" },
    h("h2", null, "Tables"),
    tables.length
      ? h("ul", null, tables.map(entry))
      : h("p.empty", null, "No table is open yet. New ones appear here."),
    pager({ page, pages }, listTables),
  );
}

/** @param {TableInfo} table */
function stateOf({ seats, state, paused, on_hold, awaits_players }) {
  if (paused) return "asleep";
  if (awaits_players) return "waiting for its players";
  if (state === "playing") return on_hold ? "paused" : "playing";
  const room = seats.filter((sitter) => !sitter || sitter.available).length;
  return room ? `room for ${room}` : state;
}
