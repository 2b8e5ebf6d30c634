// The log and the chat: sheets on a phone, and beside the table on a wide screen.

/** @import { Tree } from "../dom/view.js" */
/** @import { Table } from "../net/table.js" */
import { openSheet } from "../dom/sheets.js";
import { classes, h } from "../dom/view.js";
import { form, prose, submit } from "../dom/widgets.js";
import { unread } from "../flows/alerts.js";
import { shownLog } from "../flows/counting.js";
import { attempt } from "../flows/requests.js";
import { session } from "../net/session.js";
import { smallCards } from "../table/cards.js";

/** It is laid out from the bottom, so it stays at the newest line by itself. @param {string} label @param {Tree[]} lines @param {string} ifEmpty */
const feed = (label, lines, ifEmpty) =>
  h(
    "div.feed",
    { tabindex: 0, role: "group", "aria-label": label },
    lines.length ? h("ol", null, lines) : h("p.empty", null, ifEmpty),
  );

/** @param {Table} table */
export const logPanel = (table) =>
  feed(
    "Moves",
    shownLog(table).map(({ key, text, style, card }) =>
      h("li", { key, class: style }, prose(text), card && smallCards([card])),
    ),
    "Nothing has happened yet.",
  );

/** @param {Table} table */
export function chatPanel({ chat }) {
  const lines = chat.map(({ key, player, name, text }) =>
    h(
      "li.message",
      { key, class: classes({ notice: !player, mine: player === session.welcome?.player }) },
      player > 0 && h("b", null, h("bdi", null, name)),
      h("bdi", null, text),
    ),
  );
  /** @param {Record<string, string>} values @param {HTMLFormElement} box */
  const say = async ({ text }, box) => {
    const [input] = box.getElementsByTagName("input");
    input.value = "";
    if (text.trim() && !(await attempt({ type: "chat", text }))) input.value ||= text;
  };
  const input = h("input", {
    type: "text",
    name: "text",
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: session.welcome?.limits.chat_length,
  });
  return [
    feed("Messages", lines, "Nobody has said anything yet."),
    h("div.composer", null, form(say, input, submit("Send"))),
  ];
}

export function openChat() {
  unread.chat = 0;
  openSheet({ title: "Chat", look: "tall", body: () => session.table && chatPanel(session.table) });
}

export const openLog = () =>
  openSheet({ title: "Log", look: "tall", body: () => session.table && logPanel(session.table) });
