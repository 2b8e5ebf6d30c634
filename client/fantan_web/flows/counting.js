// The server tells the bank game's result at once. It is kept back while the beans are counted.
// If the table waits for nobody, as in demo mode, the next round would begin before the count was
// over. Then there is no count, and the result has all the time that there is.

import { tr } from "../device/language.js";
import { prefersStillness } from "../device/signals.js";
import { redraw } from "../dom/view.js";
import { leader } from "../net/party.js";

const COUNT_MS = 3200;
/** Whom the table waits for is told just after the result. The bowl stays shut until then. */
const SHUT_MS = 150;

/** The board to show during the count, and the tasks that wait for its end. @type {{board: Board, lastLine: number, then: (() => void)[], timer: number} | null} */
let count = null;

export const isCounting = () => count !== null;

/** @param {Board} board */
export const shownBoard = (board) => count?.board ?? board;

export const shownLog = () =>
  leader().table?.log.lines.filter(({ key }) => key <= (count?.lastLine ?? Infinity)) ?? [];

/** @param {() => void} task */
export const afterCount = (task) => (count ? void count.then.push(task) : task());

/** @param {TableNews} message @param {Board | null} before */
export function followCount({ type, board }, before) {
  const { table } = leader();
  if (["snapshot", "left", "practised"].includes(type) || board?.bank?.heap === null) endCount();
  else if (board?.bank && before?.bank?.heap === null && !prefersStillness() && !document.hidden) {
    const seats = before.seats.map((seat) => ({ ...seat, to_move: false }));
    count = {
      board: { ...before, seats },
      lastLine: table?.log.lines.slice(0, -board.news.length || undefined).pop()?.key ?? 0,
      then: [],
      timer: setTimeout(endCount, SHUT_MS),
    };
  }
  const result = table?.board;
  if (
    count?.board.bank?.heap === null &&
    result?.bank &&
    (result.standings || table?.waitingFor.length)
  ) {
    const bank = { ...result.bank, recent: count.board.bank.recent, outcome: [] };
    const shown = { ...count.board, bank, status: tr("Counting off the beans…") };
    clearTimeout(count.timer);
    count = { ...count, board: shown, timer: setTimeout(endCount, COUNT_MS) };
  }
}

export function endCount() {
  const ended = count;
  count = null;
  clearTimeout(ended?.timer);
  ended?.then.forEach((task) => task());
  redraw();
}
