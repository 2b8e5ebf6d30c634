// The view for a TV, which everyone in the room can see.

/** @import { Child } from "../dom/view.js" */
/** @import { Table } from "../net/table.js" */
import { overheard } from "../dom/notices.js";
import { classes, h, redraw } from "../dom/view.js";
import { avatar, primary, prose, qrCode } from "../dom/widgets.js";
import { isCounting, shownBoard, shownLog } from "../flows/counting.js";
import { begin } from "../flows/hosting.js";
import { invitation, join } from "../flows/seating.js";
import { session } from "../net/party.js";
import { claimNotice } from "../sheets/claims.js";
import { invitationCard, isForThisMachine, shortAddress } from "../sheets/invitation.js";
import { lengthNote } from "../sheets/rules.js";
import { clock } from "../table/clock.js";
import { evening } from "../table/evening.js";
import { layout } from "../table/layout.js";
import { publicPart } from "../table/privacy.js";
import { otherSeats, seat } from "../table/seats.js";
import { recentNumbers, square } from "../table/square.js";
import { brand } from "./door.js";
import { playOn, standstill } from "./interlude.js";
import { tableList } from "./lobby.js";
import { lingering, result } from "./outcome.js";
import { matchBar, tableBar } from "./table-bar.js";
import { awaited } from "./waiting-room.js";

const LINES_SHOWN = 7;
const LAST_HAND_MS = 7000;

/** @type {{match: string | null, shows: "play" | "last hand" | "standings"}} */
let finale = { match: null, shows: "standings" };

/** Nobody can unfold the last hand's result on a TV, so it has a turn before the standings. @param {TableInfo} info @param {Board} board @returns {Board} */
function inTurn({ match }, board) {
  if (!board.account) finale = { match, shows: "play" };
  const due = finale;
  if (!board.standings || !board.account || !board.cards || due.match !== match) return board;
  if (due.shows === "play") {
    due.shows = "last hand";
    setTimeout(() => [(due.shows = "standings"), redraw()], LAST_HAND_MS);
  }
  return due.shows === "standings" ? board : { ...board, standings: null };
}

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
        primary("Show", () => join({ type: "watch", table: name }), {
          "aria-label": `Show ${name}`,
        }),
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
      info.evening.length
        ? h(
            "section.panel",
            { "aria-label": "Tonight", vars: { rows: info.evening.length } },
            evening(info),
          )
        : h("p", null, game?.summary),
      game && lengthNote(game, info.options),
      h("ol.places", { "aria-label": "Seats" }, places),
      start
        ? primary("Start", () => begin(start, info))
        : h("p.waiting", null, h("i.spinner"), awaited(info)),
    ),
  );
}

/** @param {Table} table @param {Board} latest */
export function bigMatch(table, latest) {
  const board = publicPart(inTurn(table.info, shownBoard(latest)));
  const { info } = table;
  const { cards, bank, account, standings } = board;
  const said = info.awaits_players ? "" : account ? lingering(table) : board.status;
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
        standstill(table),
      ),
      h(
        "p.said",
        null,
        prose(headline || said),
        said && !isCounting() && clock(table),
        playOn(table),
      ),
      claimNotice(info),
      (standings || (account && cards && !table.standsStill)) &&
        h(
          "div.outcome",
          null,
          h(
            "section.panel",
            {
              "aria-label": "Result",
              tabindex: 0,
              vars: {
                rows: standings
                  ? Math.max(board.seats.length, Math.min(info.evening.length, 8)) + 1
                  : board.seats.length,
              },
            },
            result(table, board),
          ),
        ),
    ),
    h(
      "aside.big-side",
      { "aria-label": "Latest moves, and the way in" },
      h(
        "ol.latest",
        null,
        shownLog()
          .filter((line) => line.style !== "aim")
          .slice(-LINES_SHOWN)
          .map(({ key, text }) => h("li", { key }, prose(text))),
      ),
      overheard(),
      invitation &&
        !isForThisMachine(invitation) && [
          qrCode(invitation),
          h("p.address", null, shortAddress(invitation)),
        ],
    ),
  );
}
