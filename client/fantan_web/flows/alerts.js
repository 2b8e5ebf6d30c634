// Telling the player what happened: by sound, by the tab's title, and to a screen reader.

import { isBigScreen } from "../device/address.js";
import { signal } from "../device/signals.js";
import { announce, toast } from "../dom/notices.js";
import { isSheetOpen } from "../dom/sheets.js";
import { cardName } from "../dom/words.js";
import { session } from "../net/session.js";
import { afterCount } from "./counting.js";

export const unread = { chat: 0 };
/** Wide enough for the log and the chat to stand beside the table. */
export const hasSidePanel = matchMedia("(min-width: 1180px) and (min-height: 600px)");
let signalled = "";

/** @param {TableNews} message @param {Board | null} before */
export function followAlerts(message, before) {
  const { table, prompt } = session;
  if (message.type === "left") unread.chat = 0;
  else if (message.type === "prompt" && prompt) callToMove(prompt);
  else if (message.line) tellOfChat(message.line);
  else if (message.board && message.type !== "snapshot") {
    const board = message.board;
    afterCount(() => tellOfBoard(board, before, table?.seat ?? -1));
  }
  const state =
    session.status === "dropped" ? "Reconnecting…" : prompt && !isDemo() && "● Your turn";
  const title = [state, table?.info.name, "Fan Tan"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}

const isDemo = () => session.table?.info.seats[session.table.seat ?? -1]?.stand_in === "demo";

/** @param {Prompt} prompt */
function callToMove(prompt) {
  const turn = `${session.table?.info.match} ${prompt.number}`;
  if (turn === signalled || isDemo()) return;
  signalled = turn;
  signal("turn");
  if (isSheetOpen()) toast("Your turn.");
  else announce(`Your turn. ${prompt.guide.instruction}`);
}

/** @param {ChatLine} line */
function tellOfChat({ player, name, text }) {
  if (player === session.welcome?.player) return;
  const said = player ? `${name}: ${text}` : text;
  signal("chat");
  const isInSight =
    isSheetOpen("Chat") || (hasSidePanel.matches && session.table?.board && !isBigScreen);
  if (isInSight) return announce(said);
  unread.chat++;
  toast(said);
}

/** @param {Board} board @param {Board | null} before @param {number} seat */
function tellOfBoard(board, before, seat) {
  for (const { text, card } of board.news)
    announce(card && !isBigScreen ? `${text}: the ${cardName(card)}` : text);
  const isResult = board.account && !before?.account;
  if (isResult && board.bank?.outcome.length) announce(board.bank.outcome[0]);
  if (isResult && board.account?.rows[seat]?.won) signal("win");
  else if ((board.cards?.laid.length ?? 0) > (before?.cards?.laid.length ?? Infinity))
    signal("card");
}
