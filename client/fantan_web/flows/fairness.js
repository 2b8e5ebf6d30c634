// Contribute to each shuffle, note what is seen of it, and have each finished hand judged.

/** @import { Contribution, Verdict } from "../fair/auditor.js" */
/** @import { Table } from "../net/table.js" */
import { signal } from "../device/signals.js";
import { recall, remember } from "../device/storage.js";
import { toast } from "../dom/notices.js";
import { redraw } from "../dom/view.js";
import { judge } from "../fair/auditor.js";
import { toHex } from "../fair/sha256.js";
import { session } from "../net/session.js";
import { quietly } from "./requests.js";

// This deal's, the next one's, and one to spare.
const KEPT_CONTRIBUTIONS = 3;

/** @param {Table | null} table */
const freshAudit = (table) => ({
  table,
  /** A failure is never replaced. @type {(Verdict & {hand: string}) | null} */
  verdict: null,
  /** @type {Map<number, string>} */
  promises: new Map(),
  /** @type {{hand: string, dealt: Card[][]} | null} */
  sight: null,
  /** @type {HandRecord | null} */
  previous: null,
  judged: "",
  isDealDue: false,
});
let audit = freshAudit(null);

export const verdict = () => audit.verdict;

/** @param {TableNews} message @param {Board | null} before */
export function followShuffle(message, before) {
  const table = session.table;
  if (audit.table !== table) audit = freshAudit(table);
  if (!table) return;
  const isSnapshot = message.type === "snapshot";
  if (message.next_deal) {
    if (audit.isDealDue && !isSnapshot) fail("the server threw a deal away unplayed");
    audit.isDealDue = !isSnapshot;
    notePromises(table);
    contribute(table);
  }
  const board = message.board;
  if (!board) return;
  audit.isDealDue = false;
  const hand = `${table.info.match} ${board.progress}`;
  if (board.account && audit.judged !== hand) check(table, board, hand, message.record);
  else if (!board.account && !isSnapshot && (!before || before.account)) {
    audit.sight = { hand, dealt: board.seats.map((seat) => seat.cards ?? []) };
  }
}

/** @param {Table} table */
function notePromises({ thisDeal, nextDeal }) {
  const promises = new Map();
  for (const promise of [thisDeal, nextDeal]) {
    if (!promise) continue;
    const { deal, commitment } = promise;
    if ((audit.promises.get(deal) ?? commitment) !== commitment)
      fail("the server changed its commitment");
    promises.set(deal, commitment);
  }
  audit.promises = promises;
}

/** @param {Commitment | null} promise */
const contributionTo = (promise) =>
  recall("contributions")?.find(({ commitment }) => commitment === promise?.commitment);

/** They are stored, so that a hand is still proved after a reload. @param {Contribution} contribution */
function keep(contribution) {
  const others = (recall("contributions") ?? []).filter(
    ({ commitment }) => commitment !== contribution.commitment,
  );
  remember("contributions", [...others, contribution].slice(-KEPT_CONTRIBUTIONS));
}

/** @param {Table} table */
async function contribute({ nextDeal, seat }) {
  if (!nextDeal) return;
  const { deal, commitment } = nextDeal;
  const earlier = contributionTo(nextDeal);
  const value = earlier?.value ?? toHex(crypto.getRandomValues(new Uint8Array(32)));
  // Leaving a seat withdraws its contribution, and may have happened while we were away.
  if (earlier || seat !== null) keep({ commitment, value, seat: null });
  if (seat === null) return;
  const receipt = await quietly({ type: "contribute", deal, value });
  if (receipt) keep({ commitment, value, seat: receipt.seat });
}

/** @param {Table} table @param {Board} board @param {string} hand @param {HandRecord | null | undefined} given */
async function check(table, board, hand, given) {
  const mine = audit;
  mine.judged = hand;
  const { info, thisDeal } = table;
  const witness = {
    promise: thisDeal,
    contribution: contributionTo(thisDeal),
    deck: session.game(info.game)?.about.deck ?? [],
    // After a match, a computer may have taken the seat of somebody who contributed.
    computers:
      info.state === "playing"
        ? info.seats.flatMap((sitter, seat) => (sitter?.player === null ? [seat] : []))
        : [],
    dealt: mine.sight?.hand === hand ? mine.sight.dealt : [],
    dealer: board.seats.findIndex((seat) => seat.role),
    heap: board.bank?.heap ?? null,
    previous: mine.previous,
  };
  const record = given ?? (await lastRecord(info.match));
  // The table may have played on while the record was fetched.
  if (audit !== mine || mine.judged !== hand) return;
  mine.previous = record ?? mine.previous;
  conclude(judge(record, witness), board.progress);
}

/** A snapshot has no record. @param {string | null} match @returns {Promise<HandRecord | undefined>} */
async function lastRecord(match) {
  const first = await quietly({ type: "list_records", match });
  const last =
    first?.pages > 1
      ? await quietly({ type: "list_records", match, page: first.pages - 1 })
      : first;
  return last?.records.at(-1);
}

/** @param {string} why */
const fail = (why) => conclude({ finding: "failed", why }, session.table?.board?.progress ?? "");

/** @param {Verdict} found @param {string} hand */
function conclude(found, hand) {
  if (audit.verdict?.finding === "failed") return;
  audit.verdict = { ...found, hand };
  if (found.finding === "failed") {
    signal("alarm");
    toast(`The shuffle failed its check: ${found.why}.`);
  }
  redraw();
}
