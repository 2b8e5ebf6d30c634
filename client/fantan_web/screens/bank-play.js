// The parts of the match screen that are for the bank game.

/** @import { Table } from "../net/table.js" */
import { icon } from "../dom/icons.js";
import { classes, h } from "../dom/view.js";
import { button, iconButton, primary, select } from "../dom/widgets.js";
import { titled } from "../dom/words.js";
import {
  askBetHint,
  betting,
  chipsFor,
  chosenChip,
  chosenOdds,
  finishBetting,
  myBets,
  place,
  previousBets,
  slip,
  tapNumber,
} from "../flows/bet-slip.js";
import { endCount, isCounting } from "../flows/counting.js";
import { isCovered } from "../flows/sharing.js";
import { betInWords, oddsInWords, totalStake, winnings } from "../table/bets.js";
import { recentNumbers, square } from "../table/square.js";

/** @param {Table} table @param {Board} board @param {BankBoard} bank */
export function bankPlay(table, board, bank) {
  const open = isCovered() ? null : betting();
  const bets = isCovered() ? [] : myBets();
  const me =
    table.seat === null || isCovered()
      ? undefined
      : { seat: table.seat, bets, picked: open ? slip.numbers : [], tap: open && tapNumber };
  return {
    middle: [square(board, bank, isCounting(), me), recentNumbers(bank)],
    said: !open
      ? ""
      : board.tip && bets.length
        ? "Press Bet to say that you are ready."
        : instruction(chosenOdds(open.odds)),
    tools: h("div.slip", null, open && tray(open), betList(bank, bets, Boolean(open))),
    actions: isCounting()
      ? button("Skip the count", endCount)
      : open && actions(bets, table.hasHints),
  };
}

/** @param {Odds} odds */
function instruction(odds) {
  const toWin = odds.win_count - slip.numbers.length;
  if (toWin <= 0) return "Now tap the number that returns your stake.";
  if (slip.numbers.length) return `Tap ${toWin} more to win.`;
  const toTap = toWin > 1 ? `${toWin} numbers` : "a number";
  const then = odds.push_count ? `to win, then ${odds.push_count} to push` : "to bet";
  return `Tap ${toTap} ${then}. It pays ${oddsInWords(odds)}.`;
}

/** @param {{stack: number, odds: Odds[]}} open */
function tray({ stack, odds }) {
  /** @param {Odds} each @returns {[string, string]} */
  const kind = (each) => [
    each.kind,
    `${titled(each.kind)}: ${each.win_count} to win${each.push_count ? `, ${each.push_count} to push` : ""}`,
  ];
  /** @param {number} value @param {number} index */
  const chip = (value, index) =>
    h(
      "button.chip",
      {
        type: "button",
        vars: { hue: [212, 8, 150, 282, 36][index] },
        "aria-label": `Chip of ${value}`,
        "aria-pressed": value === chosenChip(stack),
        onclick: () => (slip.chip = value),
      },
      value,
    );
  return h(
    "div.tray",
    null,
    h("div.chips", { role: "group", "aria-label": "Stake" }, chipsFor(stack).map(chip)),
    odds.length > 1 &&
      select(
        odds.map(kind),
        chosenOdds(odds).kind,
        (value) => Object.assign(slip, { kind: value, numbers: [] }),
        { "aria-label": "Kind of bet" },
      ),
  );
}

/** @param {BankBoard} bank @param {Bet[]} bets @param {boolean} isOpen */
function betList({ odds, outcome }, bets, isOpen) {
  /** @param {Bet} bet */
  const entry = (bet) => {
    const pays = winnings(bet, odds);
    const words = [
      h("b", null, betInWords(bet)),
      h("small", null, pays ? `wins ${pays}` : "can only win 0"),
    ];
    const withdraw = () => place(bets.filter((other) => other !== bet));
    return h(
      "li",
      { class: classes({ futile: !pays }) },
      h("span.caption", null, words),
      isOpen &&
        h(
          "button.icon-button",
          { type: "button", "aria-label": `Withdraw ${betInWords(bet)}`, onclick: withdraw },
          icon("close"),
        ),
    );
  };
  const entries = outcome.length
    ? outcome.slice(1).map((text) => h("li", null, h("b", null, text)))
    : bets.map(entry);
  return h("ul.bets", { "aria-label": "Your bets", tabindex: entries.length ? 0 : null }, entries);
}

/** @param {Bet[]} bets @param {boolean} hasHints */
const actions = (bets, hasHints) => [
  hasHints && iconButton("hint", "Hint", askBetHint),
  bets.length
    ? button("Clear", () => place([]))
    : button("Repeat", () => place(previousBets()), { disabled: !previousBets().length }),
  primary(bets.length ? `Bet ${totalStake(bets)}` : "Sit out", finishBetting, {
    class: bets.length ? "primary" : "",
  }),
];
