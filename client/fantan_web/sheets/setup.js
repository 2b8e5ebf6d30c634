// The forms for a table's game, seats and options, and for a computer player, built from `welcome`.

/** @import { Child } from "../dom/view.js" */
/** @import { HeldOffer } from "../flows/offers.js" */
/** @import { Draft, NamedRules } from "../flows/rules-link.js" */
import { sentences, tr, trc } from "../device/language.js";
import { recall, remember } from "../device/storage.js";
import { icon } from "../dom/icons.js";
import { toast } from "../dom/notices.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import {
  button,
  caption,
  field,
  iconButton,
  problem,
  secretField,
  select,
  submit,
  toggle,
  withInput,
} from "../dom/widgets.js";
import { openForm } from "../flows/forms.js";
import {
  choiceInWords,
  inForce,
  likeness,
  optionsOf,
  seatsFor,
  suggestion,
  valueInWords,
  valuesFor,
} from "../flows/options.js";
import { rulesIn } from "../flows/rules-link.js";
import { openTable } from "../flows/seating.js";
import { session } from "../net/party.js";
import { chooseGame, draftCaption } from "./games.js";
import { lengthNote } from "./rules.js";
import { openSaving } from "./saved-rules.js";

/** @typedef {{game: string, seats: number, options: Options}} Setup */

/** @param {string} [link] The query of a link to the rules that the form should start with. */
export function openNewTable(link) {
  const linked = link === undefined ? link : rulesIn(link, session.welcome?.games ?? []);
  if (typeof linked === "string")
    return openSheet({ title: tr("New table"), body: () => problem(linked) });
  openSetup({
    title: tr("New table"),
    verb: tr("Open the table"),
    from: linked ? { ...linked, game: linked.game.name } : recall("setup"),
    linked,
    fields: [
      field(tr("Table name"), {
        name: "table",
        maxlength: session.welcome?.limits.name_length,
        placeholder: tr("Optional"),
      }),
      secretField(tr("Table password"), {
        name: "password",
        required: false,
        autocomplete: "new-password",
        placeholder: tr("Optional"),
      }),
    ],
    apply(setup, { table, password }) {
      remember("setup", setup);
      return openTable({ ...setup, table: table.trim() || null, password: password || null });
    },
  });
}

/** @param {HeldOffer} offer */
export function openChangeGame({ request, who }) {
  const info = who.table?.info;
  const game = session.game(info?.game);
  if (!info || !game) return;
  openSetup({
    title: tr("The next match"),
    verb: tr("Change the table"),
    from: { game: game.name, seats: info.seats.length, options: inForce(game, info.options) },
    apply: (setup) => who.ask({ ...request, ...setup }),
    lasts: () => who.table?.offer(request.type),
  });
}

/** @param {HeldOffer} offer */
export function openAddComputer({ request, label, who }) {
  const { strategies = [], limits } = who.welcome ?? {};
  const level = session.game(who.table?.info.game)?.options.find(({ name }) => name === "level");
  const skipped = Object.keys(level?.form?.alike ?? {}).map((number) => `level-${number}`);
  /** @type {[string, string][]} */
  const choices = strategies.filter((name) => !skipped.includes(name)).map((name) => [name, name]);
  /** @param {Record<string, string>} values */
  const add = ({ name, strategy }) =>
    who.ask({ ...request, name: name.trim() || null, strategy: strategy || null });
  openForm({ title: label }, add, (complaint) => [
    field(tr("Name"), {
      name: "name",
      maxlength: limits?.name_length,
      placeholder: tr("Optional"),
    }),
    h(
      "label.field.one-column",
      h("span", tr("How it plays")),
      select([["", tr("At the table's level")], ...choices], "", () => {}, { name: "strategy" }),
    ),
    complaint,
    submit(tr("Add")),
  ]);
}

/**
 * @param {object} purpose
 * @param {string} purpose.title
 * @param {string} purpose.verb
 * @param {Partial<Setup> | undefined} purpose.from
 * @param {NamedRules} [purpose.linked]
 * @param {Child} [purpose.fields]
 * @param {(setup: Setup, fields: Record<string, string>) => Promise<unknown>} purpose.apply Rejects with a `Refusal`.
 * @param {() => unknown} [purpose.lasts]
 * @param {string} [purpose.seatsHelp]
 * @param {(option: string) => boolean} [purpose.fixes] Such an option keeps its default, and is not shown.
 * @param {(setup: Setup) => Child} [purpose.controls] They come before the seats.
 * @param {(setup: Setup, complaint: Child) => Child} [purpose.summary] In place of the match's length.
 */
export function openSetup({ title, verb, from, linked, fields, apply, lasts, ...purpose }) {
  const { seatsHelp = tr("Computers take any that stay free."), fixes, summary } = purpose;
  const games = session.welcome?.games ?? [];
  const game = session.game(from?.game) ?? games[0];
  /** @type {Draft} */
  const draft = {
    game,
    seats: seatsFor(game, from?.seats),
    options: valuesFor(game, from?.options),
  };
  giveClockIfRated(draft);
  const setup = () => ({
    ...draft,
    game: draft.game.name,
    options: inForce(draft.game, draft.options),
  });
  /** @param {Record<string, string>} values */
  const send = (values) => apply(setup(), values);
  openForm({ title, lasts }, send, (complaint) => {
    for (const option of draft.game.options)
      if (fixes?.(option.name)) draft.options[option.name] = option.default;
    const options = optionsOf(draft.game, draft.options).filter(({ name }) => !fixes?.(name));
    /** @param {boolean} areBasic */
    const controls = (areBasic) =>
      options
        .filter((option) => Boolean(option.form?.basic) === areBasic)
        .map((option) => control(option, draft));
    const { min_seats: min, max_seats: max } = draft.game;
    return [
      h(
        "button.tile.flex-row",
        { onclick: () => chooseGame(draft, fixes) },
        draftCaption(draft, linked),
        h("span.change.flex-row", trc("verb", "Change"), icon("next")),
      ),
      fields && h("div.field-pair", fields),
      purpose.controls?.(setup()),
      stepper(
        { title: tr("Seats"), help: seatsHelp, min, max },
        draft.seats,
        (seats) => (draft.seats = seats),
      ),
      controls(true),
      h("details", h("summary", tr("More options")), controls(false)),
      button([icon("save"), tr("Save these rules")], () => openSaving(draft, linked?.title ?? ""), {
        class: "quiet",
      }),
      h(
        "div.sticky",
        summary?.(setup(), complaint) ?? [complaint, lengthNote(draft.game, draft.options)],
        submit(verb),
      ),
    ];
  });
}

/** A rated table needs a turn clock, which a table for playing alone does not have. @param {Draft} draft */
function giveClockIfRated({ game, options }) {
  const clock = game.options.find(({ name }) => name === "turn_seconds");
  if (!clock || !options.rated || options.turn_seconds) return;
  options.turn_seconds = suggestion(game, clock, options);
  toast(
    tr("A rated table needs a turn clock, so it is now {time}.", {
      time: valueInWords(clock, options.turn_seconds),
    }),
  );
}

/** An option whose default follows this one moves with it, unless the person has set it. @param {Draft} draft @param {string} name @param {unknown} value */
function setOption({ game, options }, name, value) {
  const followers = game.options.filter(
    (option) =>
      option.default_by?.[name] && options[option.name] === suggestion(game, option, options),
  );
  options[name] = value;
  for (const option of followers) options[option.name] = suggestion(game, option, options);
}

/** @param {GameOption} option @param {Draft} draft */
function control(option, draft) {
  const values = draft.options;
  const { name, title, help, kind, choices } = option;
  /** @param {unknown} value */
  const set = (value) => {
    setOption(draft, name, value);
    if (name !== "rated") return;
    giveClockIfRated(draft);
    if (value && values.joker) toast(tr("A rated table has no joker, so it is now off."));
  };
  if (kind === "boolean") return toggle(title, help, Boolean(values[name]), set);
  if (kind === "integer") return stepper(option, Number(values[name]), set);
  return h(
    "label.setting.flex-row",
    { key: title },
    caption(title, help),
    select(
      choices.map((choice) => [choice, choiceInWords(option, choice)]),
      String(values[name]),
      set,
    ),
  );
}

/** @param {Pick<GameOption, "title" | "help" | "min" | "max" | "form">} option @param {number} value @param {(value: number) => unknown} set */
export function stepper(option, value, set) {
  const { title, help, form } = option;
  const [min, max, step] = [option.min ?? -Infinity, option.max ?? Infinity, form?.step ?? 1];
  /** @param {number} wanted */
  const clamped = (wanted) => Math.min(Math.max(Math.round(wanted), min), max);
  /** Where one press leads. A value that it skips can still be typed. @param {number} by */
  const next = (by) => {
    let wanted = clamped(value + by);
    while (form?.alike?.[wanted] !== undefined) wanted += Math.sign(by);
    return wanted === clamped(wanted) ? wanted : value;
  };
  /** @param {"minus" | "plus"} sign @param {string} label @param {number} to */
  const press = (sign, label, to) =>
    iconButton(sign, label, () => set(to), { disabled: to === value });
  /** Times are shown, and so typed, in seconds. @param {HTMLInputElement} input */
  const read = (input) => {
    const typed = parseFloat(input.value.replace(",", ".")) * (form?.unit === "ms" ? 1000 : 1);
    const taken = Number.isNaN(typed) ? value : clamped(typed);
    input.value = valueInWords(option, taken);
    set(taken);
  };
  return h(
    "div.setting.flex-row",
    { key: title },
    caption(title, sentences(help, likeness(option, value))),
    h(
      "span.stepper",
      press("minus", tr("{option}: less", { option: title }), next(-step)),
      h("input", {
        type: "text",
        inputmode: "decimal",
        "aria-label": title,
        value: valueInWords(option, value),
        onchange: withInput(read),
        onfocus: withInput((input) => input.select()),
      }),
      press("plus", tr("{option}: more", { option: title }), next(step)),
    ),
  );
}
