// Every sentence that the page itself says goes through here, so that it can be translated. Babel
// finds them by the names of these functions. As in fantan_protocol/language.py, a message is a
// whole sentence or label, and its placeholders never take a piece of English.

import { DIRECTION, FORMATS, LANGUAGE, TRANSLATIONS } from "./translations.js";

/** @typedef {Record<string, string | number>} Values */
/** @typedef {string & {isMarked: true}} Marked */

/** Each part of `Intl` is slow to start, and the door needs none. @template T @param {() => T} make @returns {() => T} */
function whenWanted(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make());
}

const plurals = whenWanted(() => new Intl.PluralRules(LANGUAGE));

/** A language with its script, such as `zh-Hant` for `zh-TW`. @param {string} tag */
function writtenAs(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch {
    // Some browsers pass on the system's own name for it, such as `en-US@posix`.
    return null;
  }
}

/** Numbers and dates follow the browser's region, if it has one for the page's language. */
const locale = whenWanted(
  () => navigator.languages.find((tag) => writtenAs(tag) === writtenAs(FORMATS)) ?? FORMATS,
);
/** Digits are those on the cards. */
const DIGITS = { numberingSystem: "latn", useGrouping: false };
const numbers = whenWanted(() => new Intl.NumberFormat(locale(), DIGITS));

/** Tell the browser how to choose glyphs, break lines and lay the page out. */
export const declareLanguage = () =>
  Object.assign(document.documentElement, { lang: LANGUAGE, dir: DIRECTION });

/** @param {string} key @param {string} english */
function translation(key, english, count = 1) {
  const found = TRANSLATIONS[key];
  return (
    (typeof found === "string" ? found : found?.[plurals().select(Math.abs(count))]) ?? english
  );
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Text that may run the other way must not reorder the words around it. @template T @param {T} value */
function isolated(value) {
  if (typeof value !== "string") return value;
  if (DIRECTION === "ltr") return RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
  // A list has no letter outside its own isolates, so the browser would guess that it runs from the left.
  return `${value.startsWith("\u2068") ? "\u2067" : "\u2068"}${value}\u2069`;
}

/** @template T @param {T} value */
const inserted = (value) => (typeof value === "number" ? decimal(value) : isolated(value));

/** @template T @param {string} text @param {Record<string, T>} values */
const filledIn = (text, values) =>
  text.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? inserted(values[part]) : part));

/** Translate a message and fill in its placeholders. @param {string} message @param {Values} values */
export const tr = (message, values = {}) =>
  filledIn(translation(message, message), values).join("");

/** As `tr`, in the form that suits `count`. @param {string} singular @param {string} plural @param {number} count @param {Values} values */
export function trn(singular, plural, count, values = {}) {
  const text = translation(singular, Math.abs(count) === 1 ? singular : plural, count);
  return filledIn(text, { count, ...values }).join("");
}

/** As `tr`, with a context that tells a translator what it means. @param {string} context @param {string} message @param {Values} values */
export const trc = (context, message, values = {}) =>
  filledIn(translation(`${context}\u0004${message}`, message), values).join("");

/** Put a message in the catalogue, for `rich` to translate. @param {string} message */
export const marked = (message) => /** @type {Marked} */ (message);

/** As `tr`, where a placeholder may hold an element. The words around it stay text. @template T @param {Marked} message @param {Record<string, T>} values */
export const rich = (message, values) => filledIn(translation(message, message), values);

/** @param {(string | number)[]} items */
export const commaSeparated = (items) =>
  items.map(isolated).join(trc("between the items of a list", ", "));

/** @type {(type: Intl.ListFormatType) => (items: (string | number)[]) => string} */
const joining = (type) => {
  const lists = whenWanted(() => new Intl.ListFormat(FORMATS, { type }));
  return (items) => lists().format(items.map(String).map(isolated));
};

/** "Ann, Bo and Cy". */
export const listed = joining("conjunction");

/** "1, 2 or 3". */
export const oneOf = joining("disjunction");

/** "2.75", or "2,75" in Finnish. @param {number} number @param {Intl.NumberFormatOptions} [options] */
export function decimal(number, options) {
  if (options) return number.toLocaleString(locale(), { ...DIGITS, ...options });
  // With those digits, a count is written alike in every language.
  return Number.isSafeInteger(number) && number >= 0 ? String(number) : numbers().format(number);
}

/** @param {number | Date} when @param {"short" | "medium"} dateStyle */
export const dateAndTime = (when, dateStyle) =>
  new Date(when).toLocaleString(locale(), { ...DIGITS, dateStyle, timeStyle: "short" });

/** Whole sentences, one after another. Empty ones are left out. @param {unknown[]} whole */
export const sentences = (...whole) =>
  whole.filter(Boolean).join(trc("between two sentences", " "));

/** Whole labels, side by side. Empty ones are left out. @param {unknown[]} whole */
export const labels = (...whole) => whole.filter(Boolean).map(isolated).join(" · ");
