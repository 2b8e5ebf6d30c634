// The server's tables.

/** @import { Child } from "../dom/view.js" */
import { addressOf } from "../device/address.js";
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { avatar, button, caption, iconButton, primary, unseen } from "../dom/widgets.js";
import { counted } from "../dom/words.js";
import { join, listTables, playComputers } from "../flows/seating.js";
import { session } from "../net/session.js";
import { openInvitation } from "../sheets/invitation.js";
import { openLeaders } from "../sheets/leaders.js";
import { openNewTable } from "../sheets/new-table.js";
import { openRename } from "../sheets/rename.js";
import { openRules } from "../sheets/rules.js";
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
      button([h("bdi.name", null, welcome.name), icon("pen")], () => openRename(welcome), {
        class: "quiet",
        "aria-label": `${welcome.name}: change your name`,
      }),
    ),
    h(
      "main.lobby",
      null,
      h(
        "section.ways-in",
        { "aria-label": "Start a game" },
        h(
          "button.tile.felt",
          { type: "button", onclick: playComputers },
          caption("Play the computers", `${welcome.games[0]?.title}, dealt at once`),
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
          { type: "button", onclick: () => openNewTable(welcome) },
          caption("New table", `Choose from ${counted(welcome.games.length, "game")}`),
          icon("plus"),
        ),
      ),
      tableList(actions),
      h(
        "nav.links",
        { "aria-label": "More" },
        button([icon("book"), "Rules"], () => openRules(null)),
        button([icon("cup"), "Leaderboard"], openLeaders),
        button([icon("code"), "Invite"], openInvitation),
        h(
          "a.button",
          { href: addressOf(null, true), target: "_blank", rel: "noopener" },
          icon("screen"),
          "Big screen",
        ),
      ),
    ),
  );

/** @param {TableInfo} table */
function actions({ name, seats, barred }) {
  if (barred?.includes(session.welcome?.player ?? -1))
    return h("small.aside", null, "You were removed");
  const isOurs = seats.some((sitter) => sitter?.player === session.welcome?.player);
  return [
    button("Watch", () => join(name, false), { "aria-label": `Watch ${name}` }),
    (isOurs || seats.includes(null)) &&
      primary(isOurs ? "Sit again" : "Sit", () => join(name, true), {
        "aria-label": `Sit${isOurs ? " again" : ""} at ${name}`,
      }),
  ];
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
        h("small", null, `${session.game(table.game)?.title ?? table.game} · ${stateOf(table)}`),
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
    pages > 1 &&
      h(
        "p.pager",
        null,
        iconButton("back", "Previous page", () => listTables(page - 1), { disabled: page === 0 }),
        `Page ${page + 1} of ${pages}`,
        iconButton("next", "Next page", () => listTables(page + 1), {
          disabled: page + 1 >= pages,
        }),
      ),
  );
}

/** @param {TableInfo} table */
function stateOf({ seats, state, paused }) {
  if (state === "playing") return paused ? "paused" : "playing";
  const free = seats.filter((sitter) => !sitter).length;
  return free ? `${counted(free, "seat")} free` : state;
}
