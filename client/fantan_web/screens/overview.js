// The big screen away from any one table: the way in, and every table at a glance.

import { labels, tr, trc } from "../device/language.js";
import { icon } from "../dom/icons.js";
import { languagePicker } from "../dom/language-picker.js";
import { prose } from "../dom/notation.js";
import { classes, h } from "../dom/view.js";
import { avatar, button, listPager, nameTag, spinner, unseen } from "../dom/widgets.js";
import { watchedTable } from "../flows/lookouts.js";
import { follow, overviewPage, turnOverviewTo } from "../flows/roaming.js";
import { visitTournament } from "../flows/seating.js";
import { session } from "../net/party.js";
import { invitationCard } from "../sheets/invitation.js";
import { amount } from "../table/seats.js";
import { brand } from "./door.js";
import { stateOf } from "./lobby.js";

/** With more seats than this, a table's list of them has two columns. */
const SEATS_IN_A_COLUMN = 4;

export function overview() {
  const page = overviewPage();
  const count = page.tables.length;
  return h(
    "div.page.felt.flex-column",
    h(
      "main.with-invitation.flex-row",
      { class: classes({ overview: count > 1, dense: count > 4 }) },
      invitationCard(),
      h(
        "div.beside-invitation.one-column",
        count <= 1 && brand(),
        !session.lobby
          ? spinner(tr("One moment…"))
          : count
            ? h("ul.glances", { "aria-label": tr("Tables") }, page.tables.map(glance))
            : h("p.empty", tr("No table is open yet. New ones appear here.")),
        h("div.ways-on.flex-row", listPager(page, turnOverviewTo), latestTournament()),
      ),
    ),
    languagePicker(),
  );
}

const latestTournament = () =>
  session.lobby?.tournaments
    ?.slice(0, 1)
    .map(({ tournament }) =>
      button([icon("cup"), nameTag(tournament)], () => visitTournament(tournament)),
    );

/** @param {TableInfo} info */
function glance(info) {
  const { name } = info;
  const board = watchedTable(name)?.board;
  const isStill = info.paused || info.on_hold || info.awaits_players;
  const news = !isStill && board && ((board.standings ?? board.account)?.headline ?? board.status);
  return h(
    "li.glance.flex-column",
    { key: name, class: classes({ asleep: info.paused }) },
    h("h2.flex-row", nameTag(name), info.locked && [icon("lock"), unseen(tr("Locked"))]),
    h("p.aside.few-lines", labels(session.titleOf(info.game), board?.progress)),
    h(
      "ol.scores",
      { class: classes({ paired: info.seats.length > SEATS_IN_A_COLUMN }) },
      info.seats.map((sitter, number) => score(sitter, number, board)),
    ),
    h(
      "div.latest-news.flex-row",
      h("p.few-lines", prose(news || stateOf(info))),
      button(trc("verb", "Show"), () => follow(name), {
        "aria-label": tr("Show {table}", { table: name }),
      }),
    ),
  );
}

/** @param {Sitter | null} sitter @param {number} number @param {Board | null | undefined} board */
function score(sitter, number, board) {
  const seat = board?.seats[number];
  return h(
    "li.flex-row",
    { class: classes({ "to-move": seat?.to_move, aside: !sitter }) },
    avatar(sitter, number),
    nameTag(seat?.name ?? sitter?.name ?? tr("Free seat")),
    seat && amount(seat.total, board.unit),
  );
}
