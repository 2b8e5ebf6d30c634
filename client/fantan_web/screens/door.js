// The way in: a name, and the server's password if it has one.

import { isBigScreen } from "../device/address.js";
import { recall, remember } from "../device/storage.js";
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { button, field, form, primary, problem, submit } from "../dom/widgets.js";
import { sentence } from "../dom/words.js";

import { face } from "../table/cards.js";

/** @typedef {"friends" | "computers" | "lesson"} Aim */

export const brand = () =>
  h(
    "div.brand",
    null,
    h(
      "div.emblem",
      null,
      ["7C", "7D", "7S", "7H"].map((card, index) =>
        h("span.card", { vars: { index } }, face(card, "full")),
      ),
    ),
    h("h1", null, "Fan Tan"),
  );

export const passage = () =>
  h(
    "main.door.felt",
    null,
    brand(),
    h("p.waiting", { role: "status" }, h("i.spinner"), "One moment…"),
  );

/**
 * @param {string | null} table The one that the guest is invited to.
 * @param {{code: string, message: string} | null} trouble Why the last try failed.
 * @param {(aim: Aim) => unknown} goIn
 */
export function door(table, trouble, goIn) {
  /** @param {string} name @param {string} password @param {Aim} aim */
  const enter = (name, password, aim) => {
    remember("name", name.trim());
    if (password) remember("password", password);
    goIn(aim);
  };
  const needsPassword = trouble?.code === "bad_password" || trouble?.code === "too_fast";
  /** It needs no name. @type {(aim: Aim) => (event: MouseEvent) => void} */
  const alone = (aim) => (event) => {
    const name = new FormData(
      /** @type {HTMLButtonElement} */ (event.currentTarget).form ?? undefined,
    ).get("name");
    enter(String(name), "", aim);
  };
  const isOpenHouse = !table && !needsPassword && !isBigScreen;
  return h(
    "main.door.felt",
    null,
    brand(),
    h(
      "div.panel",
      null,
      form(
        ({ name, password }) => enter(name, password, "friends"),
        table && h("p.invited", null, "You are invited to ", h("bdi", null, table)),
        problem(trouble ? sentence(trouble.message) : ""),
        field("Your name", {
          name: "name",
          value: recall("name") ?? "",
          required: true,
          pattern: ".*\\S.*",
          title: "A name, and not only spaces",
          autocomplete: "nickname",
          autocapitalize: "words",
          spellcheck: "false",
          enterkeyhint: "go",
          mount: focusIf(Boolean(table) && !needsPassword),
        }),
        needsPassword &&
          field("The server's password", {
            name: "password",
            type: "password",
            required: true,
            mount: focusIf(true),
          }),
        isOpenHouse
          ? [
              h("button.button", { type: "submit" }, "Play with friends"),
              primary("Play the computers now", alone("computers")),
              button([icon("cap"), "Learn in three minutes"], alone("lesson"), { class: "quiet" }),
            ]
          : submit(table && !isBigScreen ? "Sit down" : "Come in"),
        !isBigScreen && h("small.aside", null, "Protected your name? Type it, and sign in next."),
      ),
    ),
  );
}

/** @param {boolean} wanted */
const focusIf = (wanted) => (/** @type {HTMLElement} */ input) => wanted && input.focus();
