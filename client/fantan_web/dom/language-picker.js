// The way to another language. The server reads the choice from a cookie, so the page is reloaded.

import { tr } from "../device/language.js";
import { LANGUAGE, LANGUAGES } from "../device/translations.js";
import { icon } from "./icons.js";
import { h } from "./view.js";
import { withInput } from "./widgets.js";

const COOKIE = "fantan-language";
const YEAR_SECONDS = 365 * 24 * 60 * 60;
const RENEWAL_MS = 3000;

/** @param {string} tag */
function keep(tag) {
  document.cookie = `${COOKIE}=${tag}; max-age=${YEAR_SECONDS}; samesite=lax`;
}

/** On some systems an arrow changes a closed list, which would reload the page at every step. @param {KeyboardEvent} event */
const ignoreArrows = (event) =>
  event.key.startsWith("Arrow") && !event.altKey && event.preventDefault();

/**
 * A globe and the language's name, under the browser's own list.
 * @param {"button" | "icon-button" | "item"} look
 * @param {() => void} [beforeReload]
 */
export const languagePicker = (look = "button", beforeReload) =>
  h(
    "div.language",
    { class: look, translate: "no" },
    icon("globe"),
    h("span", { "aria-hidden": true }, LANGUAGES[LANGUAGE]),
    h(
      "select",
      {
        "aria-label": tr("Language"),
        value: LANGUAGE,
        onkeydown: ignoreArrows,
        onchange: withInput(({ value }) => [keep(value), beforeReload?.(), location.reload()]),
      },
      Object.entries(LANGUAGES).map(([tag, name]) => h("option", { value: tag, lang: tag }, name)),
    ),
  );

/** Safari keeps a cookie that a script has set for only a week, so each visit renews it. */
function renewChoice() {
  if (document.cookie.split("; ").includes(`${COOKIE}=${LANGUAGE}`)) keep(LANGUAGE);
}

// Reading a cookie waits for another of the browser's processes, so the door is drawn first.
setTimeout(renewChoice, RENEWAL_MS);
