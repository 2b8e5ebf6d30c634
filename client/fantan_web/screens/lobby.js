// The server's tables.

import { commaSeparated, labels, tr, trc, trn } from "../device/language.js";
import { icon } from "../dom/icons.js";
import { languagePicker } from "../dom/language-picker.js";
import { h } from "../dom/view.js";
import {
  avatar,
  button,
  caption,
  listPager,
  nameTag,
  primary,
  section,
  spinner,
  unseen,
  wordyButton,
} from "../dom/widgets.js";
import { hasLobbyPanel } from "../flows/alerts.js";
import { duration, valuesFor } from "../flows/options.js";
import { learn } from "../flows/practice.js";
import {
  join,
  listTables,
  playComputers,
  takeAwaitedRules,
  visitTournament,
} from "../flows/seating.js";
import { session } from "../net/party.js";
import { bigScreenLink, openInvitation } from "../sheets/invitation.js";
import { openAccount, openLeague, openNewTable, openNewTournament } from "../sheets/later.js";
import { openRules } from "../sheets/rules.js";
import { chatButton, chatPanel } from "../sheets/talk.js";
import { emblem } from "./door.js";

/** @param {Welcome} welcome */
export const lobby = (welcome) =>
  h(
    "div.page.flex-column",
    h(
      "header.bar.felt.flex-row",
      h("h1", tr("Fan Tan")),
      languagePicker("icon-button"),
      button(
        [nameTag(welcome.name), icon(welcome.protected ? "lock" : "pen")],
        () => openAccount(session),
        {
          class: "quiet",
          "aria-label": tr("{name}: your account", { name: welcome.name }),
        },
      ),
      !hasLobbyPanel.matches && chatButton(),
    ),
    h(
      "main.lobby.one-column",
      { mount: openAwaitedRules },
      tournamentList(),
      h(
        "section.ways-in",
        { "aria-label": tr("Start a game") },
        h(
          "button.tile.felt.flex-row",
          { onclick: () => playComputers() },
          caption(
            tr("Play the computers"),
            labels(welcome.games[0].title, duration(welcome.games[0], valuesFor(welcome.games[0]))),
          ),
          emblem("6H", "7H", "8H"),
        ),
        h(
          "button.tile.flex-row",
          { onclick: () => openNewTable() },
          caption(
            tr("New table"),
            trn("Choose from {count} game", "Choose from {count} games", welcome.games.length),
          ),
          icon("plus"),
        ),
      ),
      tableList(),
      h(
        "nav.links",
        { "aria-label": tr("More") },
        button([icon("cap"), tr("Learn in three minutes")], () => learn(), { class: "learn" }),
        button([icon("cup"), tr("New tournament")], openNewTournament, { class: "learn" }),
        button([icon("book"), tr("Rules")], () => openRules(null)),
        button([icon("chart"), tr("League")], openLeague),
        button([icon("code"), trc("verb", "Invite")], openInvitation),
        bigScreenLink("a.button", null),
      ),
      hasLobbyPanel.matches &&
        section("section.panel.lobby-chat.flex-column", trc("noun", "Chat"), chatPanel()),
    ),
  );

function openAwaitedRules() {
  const rules = takeAwaitedRules();
  if (rules) openNewTable(rules);
}

/** @param {TableInfo} info */
function actions(info) {
  const { name: table, barred } = info;
  if (barred.includes(session.player ?? -1)) return h("small.aside", tr("You were removed"));
  return [
    button(trc("verb", "Watch"), () => join({ type: "watch", table }), {
      "aria-label": tr("Watch {table}", { table }),
    }),
    sitButton(info),
  ];
}

/** The lobby has no offers. It proposes one's own seat first, and an absent person's last. @param {TableInfo} info */
function sitButton({ name: table, seats }) {
  const seat = [
    seats.findIndex((sitter) => sitter?.player === session.player),
    seats.indexOf(null),
    seats.findIndex((sitter) => sitter?.available && sitter.player === null),
    seats.findIndex((sitter) => sitter?.available),
  ].find((seat) => seat >= 0);
  if (seat === undefined) return null;
  const sitter = seats[seat];
  // Where a seat is free any will do, since somebody else may be quicker.
  if (!sitter)
    return primary(trc("take a seat", "Sit"), () => join({ type: "sit", table }), {
      "aria-label": tr("Sit at {table}", { table }),
    });
  const { name, player } = sitter;
  const [label, spokenLabel] =
    player === session.player
      ? [tr("Take your seat"), tr("Take your seat at {table}", { table })]
      : [tr("Take {name}'s seat", { name }), tr("Take {name}'s seat at {table}", { name, table })];
  return wordyButton(label, () => join({ type: "sit", table, seat }), {
    class: "primary",
    "aria-label": spokenLabel,
  });
}

function tournamentList() {
  const listed = session.lobby?.tournaments ?? [];
  /** @param {ListedTournament} row */
  const entry = ({ tournament, game, entrants, locked, headline }) =>
    h(
      "li.panel",
      { key: tournament },
      h(
        "span.caption.one-column",
        h("b.flex-row", nameTag(tournament), locked && [icon("lock"), unseen(tr("Locked"))]),
        h(
          "small",
          labels(
            session.titleOf(game),
            headline,
            trn("{count} player", "{count} players", entrants),
          ),
        ),
      ),
      h(
        "span.buttons",
        primary(trc("verb", "Show"), () => visitTournament(tournament), {
          "aria-label": tr("Show {table}", { table: tournament }),
        }),
      ),
    );
  return (
    listed.length > 0 && section("section.tables", tr("Tournaments"), h("ul", listed.map(entry)))
  );
}

function tableList() {
  const list = session.lobby ?? { page: 0, pages: 1, tables: [] };
  /** @param {TableInfo} table */
  const entry = (table) =>
    h(
      "li.panel",
      { key: table.name },
      h(
        "span.caption.one-column",
        h("b.flex-row", nameTag(table.name), table.locked && [icon("lock"), unseen(tr("Locked"))]),
        h(
          "small",
          labels(session.titleOf(table.game), table.options.rated && tr("Rated"), stateOf(table)),
        ),
      ),
      h(
        "span.faces",
        {
          role: "img",
          "aria-label": commaSeparated(
            table.seats.map((sitter) => sitter?.name ?? tr("Free seat")),
          ),
        },
        table.seats.map(avatar),
      ),
      h("span.buttons", actions(table)),
    );
  return section(
    "section.tables",
    tr("Tables"),
    list.tables.length
      ? h("ul", list.tables.map(entry))
      : session.lobby
        ? h("p.empty", tr("No table is open yet. New ones appear here."))
        : spinner(tr("One moment…")),
    listPager(list, listTables),
  );
}

/** @param {TableInfo} table */
export function stateOf({ seats, state, paused, on_hold, awaits_players }) {
  if (paused) return tr("Asleep");
  if (awaits_players) return tr("Waiting for its players");
  if (state === "playing") return on_hold ? tr("Paused") : tr("Playing");
  const room = seats.filter((sitter) => !sitter || sitter.available).length;
  if (room) return trn("Room for {count}", "Room for {count}", room);
  return state === "finished" ? tr("Finished") : tr("Waiting");
}
