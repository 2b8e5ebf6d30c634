/** @import { Child, Tree } from "./view.js" */
/** @import { IconName } from "./icons.js" */
import { icon } from "./icons.js";
import { classes, h } from "./view.js";
import { WRITTEN_CARD, cardName } from "./words.js";

// Without it, iOS draws the suits as emoji.
const AS_TEXT = "\uFE0E";

/** @type {(label: Child, onclick: (event: MouseEvent) => unknown, props?: Tree["props"]) => Tree} */
export const button = (label, onclick, props) =>
  h("button.button", { type: "button", onclick, ...props }, label);

/** @type {typeof button} */
export const primary = (label, onclick, props) =>
  button(label, onclick, { class: "primary", ...props });

/** For a label with a name in it, which may be of any length. @type {typeof button} */
export const wordyButton = (label, onclick, props) =>
  h("button.button.wordy", { type: "button", onclick, ...props }, h("span", null, label));

/** @type {(name: IconName, label: string, onclick: (event: MouseEvent) => unknown, props?: Tree["props"], extra?: Child) => Tree} */
export const iconButton = (name, label, onclick, props, extra) =>
  h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick, ...props },
    icon(name),
    extra,
  );

/** @param {Child} label */
export const submit = (label) => h("button.button.primary", { type: "submit" }, label);

/** @param {Child} text */
export const unseen = (text) => h("span.unseen", null, text);

/** The server's words, with their cards readable aloud. @param {string} text */
export function prose(text) {
  const parts = text
    .split(WRITTEN_CARD)
    .map((part, index) =>
      index % 2
        ? h(
            "b.written",
            { role: "img", "aria-label": cardName(part), "data-suit": part.at(-1) },
            part + AS_TEXT,
          )
        : part,
    );
  return h("span", null, parts);
}

/** @type {(onsubmit: (values: Record<string, string>, form: HTMLFormElement) => unknown, ...children: Child[]) => Tree} */
export const form = (onsubmit, ...children) =>
  h(
    "form.form",
    {
      // Were a browser ever to send it by itself, nothing typed must end up in a URL.
      method: "post",
      onsubmit(/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) {
        event.preventDefault();
        const entries = [...new FormData(event.target)].map(([name, value]) => [
          name,
          String(value),
        ]);
        onsubmit(Object.fromEntries(entries), event.target);
      },
    },
    children,
  );

/** @type {(label: string, props: Tree["props"]) => Tree} */
export const field = (label, props) =>
  h(
    "label.field",
    null,
    h("span", null, label),
    h("input", { type: "text", autocomplete: "off", ...props }),
  );

/** A passphrase is typed only once, so it can be shown. @type {(label: string, props: Tree["props"]) => Tree} */
export const secretField = (label, props) =>
  h(
    "div.secret",
    null,
    field(label, {
      name: "passphrase",
      type: "password",
      required: true,
      autocapitalize: "none",
      spellcheck: "false",
      ...props,
    }),
    iconButton("eye", "Show what is typed", reveal, { "aria-pressed": false }),
  );

/** @param {MouseEvent} event */
function reveal(event) {
  const eye = /** @type {HTMLElement} */ (event.currentTarget);
  const [input] = eye.parentElement?.getElementsByTagName("input") ?? [];
  eye.setAttribute("aria-pressed", String(input.type === "password"));
  input.type = input.type === "password" ? "text" : "password";
}

/** A handler that is given its input. @type {(use: (input: HTMLInputElement) => unknown) => (event: Event) => unknown} */
export const withInput = (use) => (event) => use(/** @type {HTMLInputElement} */ (event.target));

/** @type {(title: string, help: string) => Tree} */
export const caption = (title, help) =>
  h("span.caption", null, h("b", null, h("bdi", null, title)), help && h("small", null, help));

/** @type {(title: string, help: string, checked: boolean, set: (on: boolean) => unknown) => Tree} */
export const toggle = (title, help, checked, set) =>
  h(
    "label.setting",
    { key: title },
    caption(title, help),
    h("input.switch", {
      type: "checkbox",
      role: "switch",
      checked,
      onchange: withInput((input) => set(input.checked)),
    }),
  );

/** @type {(choices: [value: string, label: string][], value: string, set: (value: string) => unknown, props?: Tree["props"]) => Tree} */
export const select = (choices, value, set, props) =>
  h(
    "select",
    { value, onchange: withInput((input) => set(input.value)), ...props },
    choices.map(([each, label]) => h("option", { key: each, value: each }, label)),
  );

/** @type {(name: IconName, title: string, help: string, onclick: () => unknown) => Tree} */
export const tile = (name, title, help, onclick) =>
  h("button.tile", { type: "button", onclick }, icon(name), caption(title, help));

/** @type {(titles: string[], chosen: number, choose: (index: number) => unknown) => Tree} */
export const tabs = (titles, chosen, choose) =>
  h(
    "div.tabs",
    null,
    titles.map((title, index) =>
      h(
        "button",
        { type: "button", "aria-pressed": index === chosen, onclick: () => choose(index) },
        title,
      ),
    ),
  );

/** @type {(list: {page: number, pages: number}, turnTo: (page: number) => unknown) => Child} */
export const pager = ({ page, pages }, turnTo) =>
  pages > 1 &&
  h(
    "p.pager",
    null,
    iconButton("back", "Previous page", () => turnTo(page - 1), { disabled: page === 0 }),
    `Page ${page + 1} of ${pages}`,
    iconButton("next", "Next page", () => turnTo(page + 1), { disabled: page + 1 >= pages }),
  );

/** @type {(titles: string[], rows: {head: Child, cells: Child[], won?: boolean, mine?: boolean}[], props?: Tree["props"]) => Tree} */
export const figures = (titles, rows, props) =>
  h(
    "table.figures",
    props,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        titles.map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map(({ head, cells, won, mine }) =>
        h(
          "tr",
          { class: classes({ won, mine }) },
          h("th", { scope: "row" }, head),
          cells.map((cell) => h("td", null, cell)),
        ),
      ),
    ),
  );

/** @type {(place: number | string, name: Child) => Tree} */
export const entrant = (place, name) => h("span.entrant", null, h("span.rank", null, place), name);

/** @type {(text: string) => Child} */
export const problem = (text) => text && h("p.problem", { role: "alert" }, text);

/** @param {Invitation} invitation */
export function qrCode({ qr, url }) {
  const margin = 4;
  const size = qr.length + 2 * margin;
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`,
    ),
  );
  return h(
    "svg.qr",
    {
      viewBox: `${-margin} ${-margin} ${size} ${size}`,
      role: "img",
      "aria-label": `QR code for ${url}`,
    },
    h("path", { d: runs.join("") }),
  );
}

/** A seat's colour, with its initial or a robot. @type {(name: string, seat: number, isComputer: boolean) => Tree} */
export const avatar = (name, seat, isComputer) =>
  h(
    "span.avatar",
    { "aria-hidden": true, vars: { hue: hueOf(seat) } },
    isComputer
      ? icon("robot")
      : (name.match(/[\p{L}\p{N}\p{Emoji_Presentation}]/u)?.[0] ?? "?").toUpperCase(),
  );

/** @param {number} seat */
export const hueOf = (seat) => [8, 212, 36, 282, 176, 328, 88, 244][seat % 8];
