// A game's options, as `welcome` describes them.

import { labels, tr, trc, trn } from "../device/language.js";

const KINDS = ["boolean", "integer", "choice"];
const USUAL_SEATS = 4;

/** @param {Options | undefined} when @param {Options} values */
const holds = (when, values) =>
  Object.entries(when ?? {}).every(([name, value]) => values[name] === value);

/** The options that apply, among those of a kind that the page can show. @param {Game} game @param {Options} values */
export const optionsOf = (game, values) =>
  game.options.filter((option) => KINDS.includes(option.kind) && holds(option.form?.when, values));

/** The values of the options that apply. The server may refuse the others. @param {Game} game @param {Options} values */
export const inForce = (game, values) =>
  Object.fromEntries(optionsOf(game, values).map(({ name }) => [name, values[name]]));

/** An option's default, which may follow another's value. @param {GameOption} option @param {Options} values */
export const defaultOf = (option, values) =>
  Object.entries(option.default_by ?? {})
    .map(([name, defaults]) => defaults[String(values[name])])
    .find((value) => value !== undefined) ?? option.default;

/** @param {GameOption} option */
const suggested = (option) => option.form?.suggested ?? option.default;

/** Where a form starts an option. What is suggested holds until another option moves the default. @param {Game} game @param {GameOption} option @param {Options} values */
export function suggestion(game, option, values) {
  const atFirst = Object.fromEntries(game.options.map((each) => [each.name, suggested(each)]));
  const now = defaultOf(option, { ...atFirst, ...values });
  return now === defaultOf(option, atFirst) ? (option.form?.suggested ?? now) : now;
}

/** These values, and those without which they would not apply. @param {Game} game @param {Options} chosen @returns {Options} */
export const withConditions = (game, chosen) =>
  Object.assign({}, ...game.options.map(({ name, form }) => name in chosen && form?.when), chosen);

/** The passages of the rules that apply at a table. @param {Game} game @param {Options} values @param {number} seats */
export const passagesFor = (game, values, seats) =>
  (game.about.help ?? []).filter(
    (passage) => holds(passage.when, values) && (passage.seats?.includes(seats) ?? true),
  );

/** How a table differs from the standard game, in sentences. @param {Game} game @param {TableInfo} info */
export const differencesAt = (game, { options, seats }) =>
  passagesFor(game, options, seats.length).flatMap(({ differs, text }) => (differs ? text : []));

/** The options that make it another game than the one that a menu starts with. @param {Game} game @param {Options} values */
const variations = (game, values) =>
  optionsOf(game, values).filter(
    (option) =>
      option.form?.varies &&
      ![defaultOf(option, values), option.form.suggested].includes(values[option.name]),
  );

/** The named set whose rules are exactly these. @param {Game} game @param {Options} values */
export const setInForce = (game, values) =>
  game.about.sets?.find(
    ({ options }) =>
      holds(options, inForce(game, values)) &&
      variations(game, values).every(({ name }) => name in options),
  );

/** Whether the game's own summary and introduction are sure to be true of such a table. @param {Game} game @param {Options} values @param {number} seats */
const isStandard = (game, values, seats) =>
  !variations(game, values).length &&
  !passagesFor(game, values, seats).some((each) => each.differs && each.seats && !each.when);

/** Empty for a variation that has no name. @param {Game} game @param {Options} values @param {number} seats */
export const summaryOf = (game, values, seats) =>
  setInForce(game, values)?.summary ?? (isStandard(game, values, seats) ? game.summary : "");

/** What to tell somebody who is new to the game. It may be empty. @param {Game} game @param {Options} values @param {number} seats */
export const introductionTo = (game, values, seats) =>
  (isStandard(game, values, seats) ? game.about.difference : setInForce(game, values)?.summary) ??
  "";

/** Every option's value: the chosen one if this game allows it. @param {Game} game @param {Options} chosen @returns {Options} */
export function valuesFor(game, chosen = {}) {
  const known = game.options.filter((option) => KINDS.includes(option.kind));
  return Object.fromEntries(
    known.map((option) => [
      option.name,
      allows(option, chosen[option.name]) ? chosen[option.name] : suggestion(game, option, chosen),
    ]),
  );
}

/** @param {Game} game */
export const seatsFor = (game, wanted = USUAL_SEATS) =>
  Math.min(Math.max(wanted, game.min_seats), game.max_seats);

/** @param {GameOption} option @param {unknown} value */
export function allows({ kind, min, max, choices }, value) {
  if (kind === "boolean") return typeof value === "boolean";
  if (kind === "choice") return choices.includes(String(value));
  return (
    Number.isInteger(value) &&
    Number(value) >= (min ?? -Infinity) &&
    Number(value) <= (max ?? Infinity)
  );
}

/** @param {Pick<GameOption, "form">} option @param {unknown} value */
export function valueInWords({ form }, value) {
  if (typeof value === "boolean") return value ? trc("a switch", "On") : trc("a switch", "Off");
  if (typeof value !== "number") return form?.labels?.[String(value)] ?? String(value);
  if (value === 0 && form?.zero) return form.zero;
  const seconds = form?.unit === "ms" ? value / 1000 : value;
  return form?.unit ? tr("{seconds} s", { seconds }) : String(value);
}

/** @param {GameOption} option @param {unknown} value */
export const settingInWords = (option, value) =>
  tr("{option}: {value}", { option: option.title, value: valueInWords(option, value) });

/** A choice's label, with its note if it has one. @param {GameOption} option @param {string} value */
export function choiceInWords(option, value) {
  const [choice, note] = [valueInWords(option, value), option.form?.notes?.[value]];
  return note ? tr("{choice}: {note}", { choice, note }) : choice;
}

/** Empty unless menus skip this value. @param {Pick<GameOption, "form">} option @param {number} value */
export function likeness({ form }, value) {
  const number = form?.alike?.[value];
  if (number === undefined) return "";
  const note = tr("much the same as {number}", { number });
  return tr("{choice}: {note}", { choice: value, note });
}

/** The options that set a table apart. @param {Game} game @param {Options} values */
export const highlights = (game, values) =>
  optionsOf(game, values)
    .filter(
      (option) =>
        (option.form?.basic && values[option.name] !== false) ||
        values[option.name] !== suggestion(game, option, values),
    )
    .map((option) =>
      values[option.name] === true ? option.title : settingInWords(option, values[option.name]),
    );

/** About how long a match takes. @param {Game} game @param {Options} values */
export function duration(game, values) {
  const seconds = Number(inForce(game, values).hands) * (game.about.hand_seconds ?? 0);
  // Rounded as the terminal rounds it.
  const minutes = Math.max(Math.round(seconds / 60), 1);
  if (minutes > 90)
    return trn("About {count} hour", "About {count} hours", Math.round(minutes / 60));
  const rounded = minutes < 15 ? minutes : 5 * Math.round(minutes / 5);
  if (seconds) return trn("About {count} minute", "About {count} minutes", rounded);
  const noted = optionsOf(game, values).filter(
    ({ name, form }) => form?.notes?.[String(values[name])],
  );
  return labels(...noted.map((option) => choiceInWords(option, String(values[option.name]))));
}
