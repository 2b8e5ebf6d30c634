// The view for a TV, which everyone in the room can see.

/** @import { Child } from "../dom/view.js" */
/** @import { Table } from "../net/table.js" */
import { classes, h } from "../dom/view.js";
import { avatar, primary, prose, qrCode } from "../dom/widgets.js";
import { isCounting, shownBoard, shownLog } from "../flows/counting.js";
import { attempt } from "../flows/requests.js";
import { invitation, join } from "../flows/seating.js";
import { session } from "../net/session.js";
import { invitationCard, shortAddress } from "../sheets/invitation.js";
import { clock } from "../table/clock.js";
import { layout } from "../table/layout.js";
import { otherSeats, seat } from "../table/seats.js";
import { recentNumbers, square } from "../table/square.js";
import { brand } from "./door.js";
import { tableList } from "./lobby.js";
import { lingering, result } from "./outcome.js";
import { matchBar, tableBar } from "./table-bar.js";
import { awaited } from "./waiting-room.js";

const LINES_SHOWN = 7;

/** A watcher may be sent the computers' open hands. @param {Board} board @returns {Board} */
const publicPart = (board) => ({
  ...board,
  seats: board.seats.map((seat) => ({ ...seat, cards: null, face_down_cards: [] })),
  cards: board.cards && { ...board.cards, hand: [], received: null },
});

/** @param {Child[]} children */
const foyer = (...children) =>
  h("main.foyer", null, invitationCard(), h("div.foyer-side", null, children));

export const bigLobby = () =>
  h(
    "div.page.felt",
    null,
    foyer(
      brand(),
      tableList(({ name }) =>
        primary("Show", () => join(name, false), { "aria-label": `Show ${name}` }),
      ),
    ),
  );

/** @param {Table} table */
export function bigWaitingRoom(table) {
  const { info } = table;
  const game = session.game(info.game);
  const start = table.offer("start");
  const places = info.seats.map((sitter, number) =>
    sitter
      ? h(
          "li.taken",
          { key: sitter.name },
          avatar(sitter.name, number, sitter.player === null),
          h("bdi.name", null, sitter.name),
        )
      : h("li", null, h("span.avatar.free"), "Free seat"),
  );
  return h(
    "div.page.felt",
    null,
    tableBar(info.name, ""),
    foyer(
      h("h2", null, game?.title ?? info.game),
      h("p", null, game?.summary),
      h("ol.places", { "aria-label": "Seats" }, places),
      start
        ? primary("Start", () => attempt(start))
        : h("p.waiting", null, h("i.spinner"), awaited(info)),
    ),
  );
}

/** @param {Table} table @param {Board} latest */
export function bigMatch(table, latest) {
  const board = publicPart(shownBoard(latest));
  const { info } = table;
  const { cards, bank, account } = board;
  const said = account ? lingering(table) : board.status;
  const headline =
    bank && account && `${bank.heap} beans leave ${bank.number}. ${account.headline}.`;
  return h(
    "div.match.felt",
    { class: classes({ bank }) },
    matchBar(info, board),
    h(
      "main.play",
      null,
      h(
        "div.cloth",
        null,
        otherSeats(board, null, (number) => seat(board, number, { sitter: info.seats[number] })),
        cards && layout(cards, "bold"),
        bank && [square(board, bank, isCounting()), recentNumbers(bank)],
      ),
      h("p.said", null, prose(headline || said), said && !isCounting() && clock(table.clockEnds)),
      account &&
        (cards || board.standings) &&
        h(
          "div.outcome",
          null,
          h(
            "section.panel",
            { "aria-label": "Result", tabindex: 0, vars: { rows: account.rows.length } },
            result(table, board, account),
          ),
        ),
    ),
    h(
      "aside.big-side",
      { "aria-label": "Latest moves, and the way in" },
      h(
        "ol.latest",
        null,
        shownLog(table)
          .filter((line) => line.style !== "aim")
          .slice(-LINES_SHOWN)
          .map(({ key, text }) => h("li", { key }, prose(text))),
      ),
      invitation && [qrCode(invitation), h("p.address", null, shortAddress(invitation))],
    ),
  );
}
