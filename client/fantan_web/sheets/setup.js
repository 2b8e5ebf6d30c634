// The form for a table's game, seats and options, built from `welcome`.

/** @import { Child } from "../dom/view.js" */
import { recall, remember } from "../device/storage.js";
import { icon } from "../dom/icons.js";
import { toast } from "../dom/notices.js";
import { openSheet } from "../dom/sheets.js";
import { h, redraw } from "../dom/view.js";
import {
  caption,
  field,
  form,
  iconButton,
  problem,
  select,
  submit,
  toggle,
  withInput,
} from "../dom/widgets.js";
import { sentence, titled } from "../dom/words.js";
import {
  inForce,
  optionsOf,
  seatsFor,
  suggestion,
  valueInWords,
  valuesFor,
} from "../flows/options.js";
import { refusalIn } from "../flows/requests.js";
import { openTable } from "../flows/seating.js";
import { session } from "../net/party.js";
import { lengthNote, otherNames } from "./rules.js";

/** @typedef {{game: Game, seats: number, options: Options}} Draft */
/** @typedef {{game: string, seats: number, options: Options}} Setup */

export function openNewTable() {
  openSetup({
    title: "New table",
    verb: "Open the table",
    from: recall("setup"),
    fields: [
      field("Table name", {
        name: "table",
        maxlength: session.welcome?.limits.name_length,
        placeholder: "Optional",
      }),
      field("Table password", {
        name: "password",
        type: "password",
        autocomplete: "new-password",
        placeholder: "Optional",
      }),
    ],
    apply(setup, { table, password }) {
      remember("setup", setup);
      return openTable({ ...setup, table: table.trim() || null, password: password || null });
    },
  });
}

export function openChangeGame() {
  const info = session.table?.info;
  const game = session.game(info?.game);
  if (!info || !game) return;
  openSetup({
    title: "The next match",
    verb: "Change the table",
    from: { game: game.name, seats: info.seats.length, options: inForce(game, info.options) },
    apply: (setup) => session.ask({ type: "configure", ...setup }),
    lasts: () => session.table?.offer("configure"),
  });
}

/**
 * @param {object} purpose
 * @param {string} purpose.title
 * @param {string} purpose.verb
 * @param {Setup | undefined} purpose.from
 * @param {Child} [purpose.fields]
 * @param {(setup: Setup, fields: Record<string, string>) => Promise<unknown>} purpose.apply Rejects with a `Refusal`.
 * @param {() => unknown} [purpose.lasts]
 */
function openSetup({ title, verb, from, fields, apply, lasts }) {
  const games = session.welcome?.games ?? [];
  const game = session.game(from?.game) ?? games[0];
  /** @type {Draft} */
  const draft = {
    game,
    seats: seatsFor(game, from?.seats),
    options: valuesFor(game, from?.options),
  };
  giveClockIfRated(draft);
  let complaint = "";
  /** @param {Record<string, string>} values @param {() => void} close */
  const send = async (values, close) => {
    const { game, seats, options } = draft;
    try {
      await apply({ game: game.name, seats, options: inForce(game, options) }, values);
      close();
    } catch (error) {
      complaint = sentence(withoutFieldName(refusalIn(error).message));
      redraw();
    }
  };
  /** @param {() => void} close */
  const body = (close) => {
    const options = optionsOf(draft.game, draft.options);
    /** @param {boolean} areBasic */
    const controls = (areBasic) =>
      options
        .filter((option) => Boolean(option.form?.basic) === areBasic)
        .map((option) => control(option, draft));
    const { min_seats: min, max_seats: max } = draft.game;
    return form(
      (values) => send(values, close),
      h(
        "button.tile",
        { type: "button", onclick: () => chooseGame(games, draft) },
        gameCaption(draft.game),
        h("span.change", null, "Change", icon("next")),
      ),
      stepper(
        { title: "Seats", help: "Computers take any that stay free.", min, max },
        draft.seats,
        (seats) => (draft.seats = seats),
      ),
      controls(true),
      h("details", null, h("summary", null, "More options"), fields, controls(false)),
      h(
        "div.sticky",
        null,
        problem(complaint),
        lengthNote(draft.game, draft.options),
        submit(verb),
      ),
    );
  };
  openSheet({ title, body, lasts });
}

/** A table for playing alone has no turn clock, and could not be rated so. @param {Draft} draft */
function giveClockIfRated({ game, options }) {
  const clock = game.options.find(({ name }) => name === "turn_seconds");
  if (!clock || !options.rated || options.turn_seconds) return;
  options.turn_seconds = suggestion(clock);
  toast(
    `A rated table needs a turn clock, so it is now ${valueInWords(clock, suggestion(clock))}.`,
  );
}

/** A refusal may give an option's name in brackets, for programs. @param {string} refusal */
const withoutFieldName = (refusal) => refusal.replace(/ \(\w+_\w+\)/, "");

/** @param {Game} game */
const gameCaption = (game) =>
  h(
    "span.caption",
    null,
    h("b", null, game.title),
    h("span", null, game.summary),
    otherNames(game) && h("small", null, otherNames(game)),
  );

/** @param {Game[]} games @param {Draft} draft */
function chooseGame(games, draft) {
  const families = [...new Set(games.map((game) => game.about.family))];
  /** @param {Game} game */
  const choose = (game) => {
    // Only what the person changed carries over: each game has its own suggestions.
    const changed = draft.game.options.filter(
      (option) => draft.options[option.name] !== suggestion(option),
    );
    const options = valuesFor(
      game,
      Object.fromEntries(changed.map(({ name }) => [name, draft.options[name]])),
    );
    Object.assign(draft, { game, seats: seatsFor(game, draft.seats), options });
  };
  /** @param {() => void} close */
  const body = (close) =>
    families.map((family) => [
      family && h("h3", null, family),
      games
        .filter((game) => game.about.family === family)
        .map((game) =>
          h(
            "button.tile",
            {
              type: "button",
              "data-game": game.name,
              "aria-current": game === draft.game,
              onclick: () => [choose(game), close()],
            },
            gameCaption(game),
          ),
        ),
    ]);
  openSheet({ title: "Choose a game", body });
}

/** @param {GameOption} option @param {Draft} draft */
function control(option, draft) {
  const values = draft.options;
  const { name, title, help, kind, choices, form } = option;
  /** @param {unknown} value */
  const set = (value) => {
    values[name] = value;
    if (name === "rated") giveClockIfRated(draft);
  };
  if (kind === "boolean") return toggle(title, help, Boolean(values[name]), set);
  if (kind === "integer") return stepper(option, Number(values[name]), set);
  return h(
    "label.setting",
    { key: title },
    caption(title, help),
    select(
      choices.map((choice) => [
        choice,
        [titled(choice), form?.notes?.[choice]].filter(Boolean).join(": "),
      ]),
      String(values[name]),
      set,
    ),
  );
}

/** @param {Pick<GameOption, "title" | "help" | "min" | "max" | "form">} option @param {number} value @param {(value: number) => unknown} set */
function stepper(option, value, set) {
  const { title, help, form } = option;
  const [min, max, step] = [option.min ?? -Infinity, option.max ?? Infinity, form?.step ?? 1];
  /** @param {number} wanted */
  const clamped = (wanted) => Math.min(Math.max(Math.round(wanted), min), max);
  /** Times are shown, and so typed, in seconds. @param {HTMLInputElement} input */
  const read = (input) => {
    const typed = parseFloat(input.value.replace(",", ".")) * (form?.unit === "ms" ? 1000 : 1);
    const taken = Number.isNaN(typed) ? value : clamped(typed);
    input.value = valueInWords(option, taken);
    set(taken);
  };
  return h(
    "div.setting",
    { key: title },
    caption(title, help),
    h(
      "span.stepper",
      null,
      iconButton("minus", `${title}: less`, () => set(clamped(value - step)), {
        disabled: value <= min,
      }),
      h("input", {
        type: "text",
        inputmode: "decimal",
        "aria-label": title,
        value: valueInWords(option, value),
        onchange: withInput(read),
        onfocus: withInput((input) => input.select()),
      }),
      iconButton("plus", `${title}: more`, () => set(clamped(value + step)), {
        disabled: value >= max,
      }),
    ),
  );
}
