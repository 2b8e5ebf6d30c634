// The log and the chat: sheets on a phone, and beside the table on a wide screen.

/** @import { Tree } from "../dom/view.js" */
import { openSheet } from "../dom/sheets.js";
import { classes, h } from "../dom/view.js";
import { form, iconButton, prose, submit } from "../dom/widgets.js";
import { unread } from "../flows/alerts.js";
import { shownLog } from "../flows/counting.js";
import { attempt } from "../flows/requests.js";
import { isShared, party, session } from "../net/party.js";
import { smallCards } from "../table/cards.js";

/** It is laid out from the bottom, so it stays at the newest line by itself. @param {string} label @param {Tree[]} lines @param {string} ifEmpty */
const feed = (label, lines, ifEmpty) =>
  h(
    "div.feed",
    { tabindex: 0, role: "group", "aria-label": label },
    lines.length ? h("ol", null, lines) : h("p.empty", null, ifEmpty),
  );

export const logPanel = () =>
  feed(
    "Moves",
    shownLog().map(({ key, text, style, card }) =>
      h("li", { key, class: style }, prose(text), card && !isShared() && smallCards([card])),
    ),
    "Nothing has happened yet.",
  );

/** The table's, or else the lobby's. */
export function chatPanel() {
  const { table, lobbyChat } = session;
  const lines = (table?.chat ?? lobbyChat).lines.map(({ key, player, name, text }) =>
    h(
      "li.message",
      {
        key,
        class: classes({ notice: !player, mine: party.some((who) => who.player === player) }),
      },
      player > 0 && h("b", null, h("bdi", null, name)),
      h("bdi", null, text),
    ),
  );
  /** @param {Record<string, string>} values @param {HTMLFormElement} box */
  const say = async ({ text }, box) => {
    const [input] = box.getElementsByTagName("input");
    input.value = "";
    if (text.trim() && !(await attempt({ type: table ? "chat" : "lobby_chat", text })))
      input.value ||= text;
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

export const chatButton = () =>
  iconButton(
    "chat",
    unread.chat ? `Chat, ${unread.chat} unread` : "Chat",
    openChat,
    { class: "opens-chat" },
    unread.chat > 0 && h("span.badge", null, unread.chat),
  );

function openChat() {
  unread.chat = 0;
  openSheet({ title: "Chat", look: "tall", body: chatPanel });
}

export const openLog = () => openSheet({ title: "Log", look: "tall", body: logPanel });
