// A match, as a player or a watcher sees it.

/** @import { Table } from "../net/table.js" */
import { classes, h } from "../dom/view.js";
import { button, prose } from "../dom/widgets.js";
import { hasSidePanel } from "../flows/alerts.js";
import { shownBoard } from "../flows/counting.js";
import { attempt } from "../flows/requests.js";
import { session } from "../net/session.js";
import { chatPanel, logPanel } from "../sheets/talk.js";
import { clock } from "../table/clock.js";
import { otherSeats, seat } from "../table/seats.js";
import { bankPlay } from "./bank-play.js";
import { cardPlay } from "./card-play.js";
import { betweenHands, outcome } from "./outcome.js";
import { matchBar } from "./table-bar.js";

/** @param {Table} table @param {Board} latest */
export function match(table, latest) {
  const board = shownBoard(latest);
  const { info, seat: mine } = table;
  /** @param {number} number */
  const drawSeat = (number) =>
    seat(board, number, {
      sitter: info.seats[number],
      isMine: number === mine,
      clock: (number === mine || board.cards) && clock(table.clockEnds),
    });
  const play = board.cards
    ? cardPlay(table, board.cards)
    : board.bank && bankPlay(table, board, board.bank);
  const said =
    play?.said || board.bank?.outcome[0] || board.status || board.account?.headline || "";
  const actions = board.account
    ? betweenHands(table, board)
    : mine === null
      ? watching(table)
      : play?.actions;
  return h(
    "div.match.felt",
    {
      class: classes({
        "your-turn": session.prompt,
        "with-side": hasSidePanel.matches,
        bank: board.bank,
        watching: mine === null,
      }),
    },
    matchBar(info, board),
    h(
      "main.play",
      null,
      h(
        "div.cloth",
        null,
        otherSeats(board, mine, drawSeat),
        play?.middle,
        board.cards &&
          h(
            "p.last-line",
            { "aria-hidden": true },
            !board.account && prose(table.log.at(-1)?.text ?? ""),
          ),
      ),
      h(
        "div.dock",
        null,
        h(
          "div.dock-head",
          null,
          mine !== null && h("ul.own-seat", { "aria-label": "You" }, drawSeat(mine)),
          h("p.said", null, prose(said)),
        ),
        standIn(table),
        mine !== null && play?.tools,
        h("div.actions", null, actions),
      ),
      outcome(table, board),
    ),
    hasSidePanel.matches &&
      h(
        "aside.side-panel",
        { "aria-label": "Log and chat" },
        h("h2", null, "Log"),
        logPanel(table),
        h("h2", null, "Chat"),
        chatPanel(table),
      ),
  );
}

/** @param {Table} table */
function watching(table) {
  const sit = table.offer("sit");
  return sit
    ? button("Take your seat", () => attempt(sit))
    : h("p.aside", null, "You are watching.");
}

/** @param {Table} table */
function standIn({ info, seat }) {
  const why = info.seats[seat ?? -1]?.stand_in;
  if (!why || info.state !== "playing") return null;
  return h(
    "p.stand-in",
    { role: "status" },
    why === "demo" ? "Demo mode is playing for you." : "A stand-in is playing for you.",
    button("Take over", () => attempt({ type: "stand_in", on: false })),
  );
}
