// A table before its match.

/** @import { Table } from "../net/table.js" */
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { button, primary, prose } from "../dom/widgets.js";
import { counted } from "../dom/words.js";
import { begin, hostName } from "../flows/hosting.js";
import { highlights } from "../flows/options.js";
import { isKnown } from "../flows/practice.js";
import { session } from "../net/party.js";
import { invitationCard } from "../sheets/invitation.js";
import { playerList } from "../sheets/players.js";
import { lengthNote, lessonButton, openRules } from "../sheets/rules.js";
import { openChangeGame, openSharing } from "../sheets/later.js";
import { evening } from "../table/evening.js";
import { tableBar } from "./table-bar.js";

/** @param {Table} table */
export function waitingRoom(table) {
  const { info } = table;
  const game = session.game(info.game);
  const start = table.offer("start");
  const free = info.seats.filter((sitter) => !sitter).length;
  return h(
    "div.page",
    null,
    h("div.felt", null, tableBar(info.name, game?.title ?? info.game)),
    h(
      "main.waiting-room",
      { class: start && free ? "inviting" : "" },
      h(
        "section.panel.players",
        { "aria-label": "Players" },
        h("h2", null, "Players"),
        playerList(),
        button([icon("phone"), "Add a player on this device"], openSharing, { class: "quiet" }),
      ),
      info.evening.length > 0 &&
        h("section.panel", { "aria-label": "Tonight" }, evening(info, session.player)),
      invitationCard(),
      game &&
        h(
          "section.panel.about",
          { "aria-label": "The game" },
          h("h2", null, game.title),
          h(
            "p",
            null,
            prose(isKnown(game.name) ? game.summary : (game.about.difference ?? game.summary)),
          ),
          !isKnown(game.name) && lessonButton(game),
          h(
            "ul.tags",
            null,
            highlights(game, info.options).map((text) => h("li", null, text)),
          ),
          lengthNote(game, info.options),
          h(
            "div.buttons",
            null,
            button("How to play", () => openRules(info)),
            table.offer("configure") && button("Change game", openChangeGame),
          ),
        ),
    ),
    h(
      "footer.foot",
      null,
      start
        ? primary(free ? `Start with ${counted(free, "computer")}` : "Start", () =>
            begin(start, info),
          )
        : h("p.waiting", { role: "status" }, h("i.spinner"), awaited(info)),
    ),
  );
}

/** @param {TableInfo} info */
export const awaited = (info) =>
  info.host ? `Waiting for ${hostName(info)} to start` : "Waiting for players";
