// The end of a hand or a match: the result over the table, and the way on.

/** @import { Table } from "../net/table.js" */
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { button, iconButton, primary, prose, wordyButton } from "../dom/widgets.js";
import { listed } from "../dom/words.js";
import { begin, hostName } from "../flows/hosting.js";
import { leave } from "../flows/leaving.js";
import { attempt, saveHands } from "../flows/requests.js";
import { seatOnOffer } from "../flows/vacancies.js";
import { isShared, party, session } from "../net/party.js";
import { openChangeGame, openReplay, openSameDeck, reviewLatest } from "../sheets/later.js";
import { shuffleBadge } from "../sheets/shuffle.js";
import { clock } from "../table/clock.js";
import { evening, gain, rating } from "../table/evening.js";
import { accountTable, standingsList } from "../table/results.js";
import { afterPractice, otherLessons, tip } from "./coaching.js";

const UNHURRIED_MS = 600_000;

/** The hand whose result the player has opened or put away. */
let flipped = "";

/** @param {Table} table @param {Board} board */
const handOf = (table, board) => `${table.info.match} ${board.progress} ${!board.standings}`;

/** A round's result is plain from the square, so it is shown only when asked for. @param {Table} table @param {Board} board */
const isShown = (table, board) =>
  Boolean(board.cards || (board.standings && !table.info.practice) || isShared()) !==
  (flipped === handOf(table, board));

/** @param {Table} table @param {Board} board */
export function outcome(table, board) {
  if (!(board.account || board.standings) || !isShown(table, board)) return null;
  const parts = table.info.practice
    ? [
        tip(board),
        board.account && accountTable(board.account, table.seat),
        h(
          "div.buttons.tools",
          null,
          board.cards && table.record && reviewButton(board),
          otherLessons(table),
        ),
      ]
    : [result(table, board), shuffleBadge(), tools(table, board)];
  return h("div.outcome", null, h("section.panel", { "aria-label": "Result", tabindex: 0 }, parts));
}

/** @param {Board} board */
const reviewButton = (board) => button([icon("chart"), "Review"], () => reviewLatest(board));

/** @param {Table} table @param {Board} board */
const tools = (table, board) =>
  h(
    "div.buttons.tools",
    null,
    board.standings?.hands !== 0 && [
      board.cards && reviewButton(board),
      button([icon("play"), "Step through"], openReplay),
      board.standings && button([icon("save"), "Save hands"], saveHands),
    ],
    table.offer("replay") && button([icon("again"), "Same deck"], openSameDeck),
  );

/** A match that was ended early may have no account. @param {Table} table @param {Board} board */
export function result({ info, seat }, board) {
  const { account, standings } = board;
  const figures = account && accountTable(account, seat);
  if (!standings) return account && [h("h2", null, prose(account.headline)), figures];
  // The evening is told a moment after the match's end.
  const isEntered = info.state === "finished";
  return [
    h("div.laurel", null, icon(standings.rows.some(({ won }) => won) ? "cup" : "flag")),
    h("h2", null, standings.headline),
    isEntered && standings.hands > 0 && Boolean(info.options.rated) && ownRatings(info),
    h(
      "div.final",
      null,
      standings.hands > 0 &&
        h("div.this-match", null, h("h3", null, "This match"), standingsList(board, standings)),
      isEntered && evening(info, session.player),
    ),
    account &&
      h(
        "details",
        { open: true },
        h("summary", null, `${board.progress}: `, prose(account.headline)),
        figures,
      ),
  ];
}

/** @param {TableInfo} info */
const ownRatings = (info) =>
  info.evening.map(
    (row) =>
      row.rating &&
      party.some(({ player }) => player === row.player) &&
      h(
        "p.own-rating",
        null,
        isShared() ? `${row.name}'s rating: ` : "Your rating: ",
        h("b", null, rating(row.rating)),
        " ",
        gain(row.rating_change),
      ),
  );

/** For all who share the device. */
function sayReady() {
  for (const who of party) if (who.table?.offer("ready")) attempt({ type: "ready" }, who);
}

/** @param {Table} table @param {Board} board */
export function betweenHands(table, board) {
  const ready = party.some((who) => who.table?.offer("ready"));
  const flip = () => (flipped = flipped === handOf(table, board) ? "" : handOf(table, board));
  const word = session.game(table.info.game)?.about.hand_word ?? "hand";

  return [
    isShown(table, board)
      ? iconButton("eye", "See the table", flip)
      : iconButton("log", "See the result", flip),
    table.info.practice
      ? afterPractice(table)
      : board.standings
        ? afterMatch(table)
        : ready
          ? primary([`Next ${word}`, table.msLeft < UNHURRIED_MS && clock(table)], sayReady)
          : h("p.aside", null, lingering(table), table.waitingFor.length > 0 && clock(table)),
  ];
}

/** A host with no seat finds Change game in the menu, since the row has no room for it. @param {Table} table */
function afterMatch(table) {
  const [rematch, seat] = [table.offer("rematch"), seatOnOffer(session)];
  return [
    button("Leave", leave),
    seat
      ? wordyButton(seat.label, () => attempt(seat.request), {
          class: rematch ? "" : "primary",
        })
      : table.offer("configure") && button("Change game", openChangeGame),
    rematch
      ? primary("Rematch", () => begin(rematch, table.info))
      : !seat &&
        h("p.aside", null, `Waiting for ${hostName(table.info)} to choose what comes next.`),
  ];
}

/** @param {Table} table */
export function lingering({ info, waitingFor }) {
  const people = [...info.seats, ...info.watchers].flatMap((person) =>
    person && waitingFor.includes(person.player ?? -1) ? person.name : [],
  );
  return people.length ? `Waiting for ${listed(people)}. ` : "";
}
