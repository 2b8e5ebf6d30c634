// Your cards. They wrap into as many rows as it takes to give each a finger's width.

import { classes, h, redraw } from "../dom/view.js";
import { unseen } from "../dom/widgets.js";
import { cardName } from "../dom/words.js";
import { face } from "./cards.js";

const FINGER = 44;
/** How far the last card of a row sticks out past its share, at most. */
const OVERHANG = 20;

let width = Math.min(innerWidth, innerHeight) - 16;
const observer = new ResizeObserver(([entry]) => {
  width = entry.contentRect.width || width;
  redraw();
});

/**
 * @param {CardBoard} cards
 * @param {{playable: Card[] | null, picked?: Card | null, sent?: Card | null}} turn `playable` is null off your turn.
 * @param {(card: Card, event: MouseEvent) => void} tap
 */
export function hand(cards, { playable, picked, sent }, tap) {
  const most = Math.max(Math.floor((width - OVERHANG) / FINGER), 1);
  const rows = Math.max(Math.ceil(cards.hand.length / most), 1);
  /** @param {Card} card @param {number} index */
  const held = (card, index) => {
    const isPlayable = playable?.includes(card) ?? false;
    const isReceived = card === cards.received;
    return h(
      "button.held",
      {
        key: card,
        type: "button",
        class: classes({
          playable: isPlayable,
          idle: playable && !isPlayable,
          picked: card === picked,
          sent: card === sent,
          received: isReceived,
        }),
        vars: { index },
        "data-held": card,

        "aria-disabled": !isPlayable,
        "aria-pressed": isPlayable ? card === picked : null,
        tabindex: isPlayable || (!playable?.length && !index) ? 0 : -1,
        onclick: (/** @type {MouseEvent} */ event) => tap(card, event),
      },
      h("span.card", null, face(card, "full")),
      unseen(cardName(card) + (isReceived ? ", just received" : "")),
    );
  };
  const vars = { rows, across: Math.max(Math.ceil(cards.hand.length / rows), 1) };
  return h(
    "div.hand",
    { role: "group", "aria-label": "Your hand", vars, mount: watchWidth, onkeydown: moveFocus },
    h("div.fan", null, cards.hand.map(held)),
  );
}

/** @param {Element} element */
function watchWidth(element) {
  observer.disconnect();
  observer.observe(element);
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const cards = [...event.currentTarget.querySelectorAll("button")];
  const index = cards.findIndex((card) => card === event.target);
  cards.at((index + step) % cards.length)?.focus();
}
