// For a keyboard: when the next thing to do appears, the focus goes to it.

const NEXT_STEP = ".held.playable, .side:enabled, .actions .primary:enabled, .foot .primary";
let usesKeys = false;
/** @type {Element | null} */
let offered = null;

addEventListener("keydown", () => (usesKeys = true), true);
addEventListener("pointerdown", () => (usesKeys = false), true);

/** Call after each redraw. It never takes the focus from the chat, the bar or a sheet. */
export function offerFocus() {
  const next = document.querySelector(NEXT_STEP);
  const { activeElement, body } = document;
  const isAdrift = activeElement === body || (next !== offered && activeElement?.closest(".hand"));
  if (usesKeys && isAdrift && next !== offered && next instanceof HTMLElement) next.focus();
  offered = next;
}
