// A match, as a player or a watcher sees it.

/** @import { Table } from "../net/table.js" */
import { tr, trc } from "../device/language.js";
import { measure } from "../dom/measure.js";
import { prose } from "../dom/notation.js";
import { subtitle } from "../dom/notices.js";
import { classes, h } from "../dom/view.js";
import { hasSidePanel } from "../flows/alerts.js";
import { isCounting, shownBoard, shownLog } from "../flows/counting.js";
import { isCovered } from "../flows/sharing.js";
import { session } from "../net/party.js";
import { claimOf, wayToASeat } from "../sheets/claims.js";
import { awaitedBanner, mainButtons } from "../sheets/offers.js";
import { standIns } from "../sheets/stand-ins.js";
import { chatPanel, logPanel } from "../sheets/talk.js";
import { clock } from "../table/clock.js";
import { publicPart } from "../table/privacy.js";
import { otherSeats, seat } from "../table/seats.js";
import { bankPlay } from "./bank-play.js";
import { cardPlay } from "./card-play.js";
import { callBack, difference, tip } from "./coaching.js";
import { handover, standstill } from "./interlude.js";
import { betweenHands, outcome } from "./outcome.js";
import { matchBar } from "./table-bar.js";

/** @param {Table} table @param {Board} latest */
export function match(table, latest) {
  const board = isCovered() ? publicPart(shownBoard(latest)) : shownBoard(latest);
  const { info, seat: mine } = table;
  const hasSide = hasSidePanel.matches && !info.practice;
  /** @param {number} number */
  const drawSeat = (number) =>
    seat(board, number, {
      sitter: info.seats[number],
      isMine: number === mine,
      clock: (number === mine || board.cards) && clock(table),
    });
  const { middle, said, tools, actions } = parts(table, board);
  const result = !table.standsStill && outcome(table, board);
  const screen = h(
    "div.match.felt",
    {
      class: classes({
        "your-turn": session.prompt,
        "on-hold": table.standsStill,
        "with-side": hasSide,
        coached: board.tip,
        bank: board.bank,
        watching: mine === null,
      }),
    },
    matchBar(info, board),
    h(
      "main.play",
      h(
        "div.table-area.flex-column",
        { class: classes({ "under-result": result }) },
        otherSeats(board, mine, drawSeat),
        middle,
        difference(table),
        board.cards &&
          h(
            "p.last-line",
            { "aria-hidden": true },
            !board.account && prose(shownLog().pop()?.text ?? ""),
          ),
        tip(board),
        standstill(table),
        subtitle(),
      ),
      h(
        "div.dock.flex-column",
        h(
          "div.dock-head.flex-row",
          mine !== null && h("ul.own-seat", { "aria-label": tr("You") }, drawSeat(mine)),
          h("p.said.flex-row", prose(said)),
        ),
        standIns(),
        tools,
        h("div.actions", { key: moment(table, board), mount: measureActions }, actions),
      ),
      result,
      callBack() || awaitedBanner(),
    ),
    hasSide &&
      h(
        "aside.side-panel.flex-column",
        { "aria-label": tr("Log and chat") },
        h("h2", trc("the list of moves", "Log")),
        logPanel(),
        h("h2", trc("noun", "Chat")),
        chatPanel(),
      ),
  );
  return h("div.match-scroller", screen);
}

/** @param {HTMLElement} row */
const measureActions = (row) => measure(row, "actions", row.closest("main"));

/** dom/taps.js knows a new button by its label and place. This key makes the next turn's "Pass" new too. @param {Table} table @param {Board} board */
const moment = (table, board) =>
  [
    session.player,
    table.prompt?.number,
    board.progress,
    !board.account,
    !board.standings,
    table.info.on_hold,
    isCovered(),
    isCounting(),
    !claimOf(session),
  ].join();

/** What differs by the kind of game, and by the moment. @param {Table} table @param {Board} board */
function parts(table, board) {
  const { cards, bank, account, standings } = board;
  const play = cards ? cardPlay(table, cards, board.tip) : bank && bankPlay(table, board, bank);
  const isWatching = table.seat === null;
  const told = isCovered() ? "" : play?.said || bank?.outcome[0];
  const shown = {
    middle: play?.middle,
    said: told || board.status || (standings ?? account)?.headline || "",
    tools: !isWatching && play?.tools,
    actions: isWatching ? wayToASeat(session) : play?.actions,
    ...(isCovered() && !isCounting() && handover(board)),
  };
  // The count keeps the result back, and with it the offers that follow the result.
  const offered = isCounting() ? [] : mainButtons(!table.prompt);
  const isOver = standings || (account && (!isWatching || offered.length));
  if (isOver && !table.standsStill) return { ...shown, actions: betweenHands(table, board) };
  const actions = [shown.actions, offered];
  if (!table.standsStill) return { ...shown, actions };
  const isNext = board.seats[table.seat ?? -1]?.to_move && !isCovered();
  const paused = isNext ? tr("Your turn, when play goes on.") : tr("Paused.");
  return { ...shown, actions, said: table.info.awaits_players ? "" : paused };
}
