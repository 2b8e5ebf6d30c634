// A match, as a player or a watcher sees it.

/** @import { Table } from "../net/table.js" */
import { overheard } from "../dom/notices.js";
import { classes, h } from "../dom/view.js";
import { button, prose } from "../dom/widgets.js";
import { hasSidePanel } from "../flows/alerts.js";
import { claimOf } from "../flows/claims.js";
import { isCounting, shownBoard, shownLog } from "../flows/counting.js";
import { attempt } from "../flows/requests.js";
import { isCovered } from "../flows/sharing.js";
import { session } from "../net/party.js";
import { claimNotice, wayToASeat } from "../sheets/claims.js";
import { chatPanel, logPanel } from "../sheets/talk.js";
import { clock } from "../table/clock.js";
import { publicPart } from "../table/privacy.js";
import { otherSeats, seat } from "../table/seats.js";
import { bankPlay } from "./bank-play.js";
import { cardPlay } from "./card-play.js";
import { callBack, difference, tip } from "./coaching.js";
import { handover, playOn, standstill } from "./interlude.js";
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
  return h(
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
      null,
      h(
        "div.cloth",
        null,
        otherSeats(board, mine, drawSeat),
        middle,
        board.cards &&
          h(
            "p.last-line",
            { "aria-hidden": true },
            !board.account && prose(shownLog().at(-1)?.text ?? ""),
          ),
        tip(board),
        standstill(table),
        overheard(),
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
        tools,
        h("div.actions.settling", { key: moment(table, board) }, actions),
      ),
      !table.standsStill && outcome(table, board),
      info.practice ? callBack() : claimNotice(info) || difference(table),
    ),
    hasSide &&
      h(
        "aside.side-panel",
        { "aria-label": "Log and chat" },
        h("h2", null, "Log"),
        logPanel(),
        h("h2", null, "Chat"),
        chatPanel(),
      ),
  );
}

/** When this changes so do the buttons, and the second half of a double tap must miss the new ones. @param {Table} table @param {Board} board */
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
  if (table.info.awaits_players) return { ...shown, said: "" };
  if (table.info.on_hold) {
    const isNext = board.seats[table.seat ?? -1]?.to_move && !isCovered();
    const said = isNext ? "Your turn, when play goes on." : "Paused.";
    return { ...shown, said, actions: playOn(table) || shown.actions };
  }
  const isAwaited = standings || (account && (!isWatching || table.offer("ready")));
  return isAwaited ? { ...shown, actions: betweenHands(table, board) } : shown;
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
