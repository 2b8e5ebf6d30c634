// The end of a hand or a match: the result over the table, and the way on.

/** @import { Table } from "../net/table.js" */
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { button, iconButton, primary, prose } from "../dom/widgets.js";
import { listed } from "../dom/words.js";
import { attempt, giveUpSeat, saveHands } from "../flows/requests.js";
import { session } from "../net/session.js";
import { openReplay } from "../sheets/replay.js";
import { openSameDeck } from "../sheets/same-deck.js";
import { shuffleBadge } from "../sheets/shuffle.js";
import { clock } from "../table/clock.js";
import { accountTable, standingsList } from "../table/results.js";

/** The hand whose result the player has opened or put away. */
let flipped = "";

/** @param {Table} table @param {Board} board */
const handOf = (table, board) => `${table.info.match} ${board.progress}`;

/** A round's result is plain from the square, so it is shown only when asked for. @param {Table} table @param {Board} board */
const isShown = (table, board) =>
  Boolean(board.cards || board.standings) !== (flipped === handOf(table, board));

/** @param {Table} table @param {Board} board */
export function outcome(table, board) {
  if (!board.account || !isShown(table, board)) return null;
  const tools = h(
    "div.buttons",
    null,
    button([icon("play"), "Step through"], openReplay),
    board.standings && button([icon("save"), "Save hands"], saveHands),
    table.offer("replay") && button([icon("again"), "Same deck"], openSameDeck),
  );
  return h(
    "div.outcome",
    null,
    h(
      "section.panel",
      { "aria-label": "Result", tabindex: 0 },
      result(table, board, board.account),
      shuffleBadge(),
      tools,
    ),
  );
}

/** @param {Table} table @param {Board} board @param {Account} account */
export function result(table, board, account) {
  const { standings } = board;
  const figures = accountTable(account, table.seat);
  if (!standings) return [h("h2", null, prose(account.headline)), figures];
  return [
    h("div.laurel", null, icon("cup")),
    h("h2", null, standings.headline),
    standings.score !== null &&
      h("p.high-score", null, "High score: ", h("b", null, standings.score)),
    standingsList(board, standings),
    h("details", null, h("summary", null, `${board.progress}: `, prose(account.headline)), figures),
  ];
}

/** @param {Table} table @param {Board} board */
export function betweenHands(table, board) {
  const [ready, rematch, sit] = ["ready", "rematch", "sit"].map((type) => table.offer(type));
  const flip = () => (flipped = flipped === handOf(table, board) ? "" : handOf(table, board));
  const word = session.game(table.info.game)?.about.hand_word ?? "hand";

  return [
    isShown(table, board)
      ? iconButton("eye", "See the table", flip)
      : iconButton("log", "See the result", flip),
    board.standings
      ? [
          button("Leave", () => giveUpSeat("leave"), { key: "leave", class: "settling" }),
          table.seat === null && sit && button("Sit", () => attempt(sit)),
          rematch
            ? primary("Rematch", () => attempt(rematch), {
                key: "rematch",
                class: "primary settling",
              })
            : h("p.aside", null, "The host may call a rematch."),
        ]
      : ready
        ? primary([`Next ${word}`, clock(table.clockEnds)], () => attempt(ready), {
            key: "ready",
            class: "primary settling",
          })
        : h(
            "p.aside",
            null,
            lingering(table),
            clock(table.waitingFor.length ? table.clockEnds : null),
          ),
  ];
}

/** @param {Table} table */
export function lingering({ info, waitingFor }) {
  const people = [...info.seats, ...info.watchers].flatMap((person) =>
    person && waitingFor.includes(person.player ?? -1) ? person.name : [],
  );
  return people.length ? `Waiting for ${listed(people)}. ` : "";
}
