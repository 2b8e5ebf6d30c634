// The server's own account of a game.

import { isBigScreen } from "../device/address.js";
import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { button, prose, select } from "../dom/widgets.js";
import { duration, holds, optionsOf, valueInWords, valuesFor } from "../flows/options.js";
import { learn } from "../flows/practice.js";
import { pupil, session } from "../net/party.js";

/** @param {{game: string, options: Options} | null} table Null lets the reader choose a game. */
export function openRules(table) {
  const games = session.welcome?.games ?? [];
  let name = table?.game ?? games[0]?.name;
  const body = () => {
    const game = session.game(name);
    return [
      !table &&
        select(
          games.map(({ name, title }) => [name, title]),
          name,
          (value) => (name = value),
          { "aria-label": "Game" },
        ),
      game && lessonButton(game),
      game && rules(game, table?.options ?? valuesFor(game)),
    ];
  };
  openSheet({ title: "How to play", body });
}

/** @param {Game} game */
export const lessonButton = (game) =>
  game.about.has_lesson &&
  !pupil &&
  !isBigScreen &&
  button([icon("cap"), "Learn by playing"], () => learn(game));

/** @param {Game} game @param {Options} values */
export function lengthNote(game, values) {
  const text = duration(game, values);
  return text && h("p.length", { role: "status" }, icon("time"), text);
}

/** @param {Game} game */
export const otherNames = ({ about }) =>
  about.other_names?.length ? `Also called ${about.other_names.join(", ")}` : "";

/** @param {Game} game @param {Options} values */
const rules = (game, values) =>
  h(
    "article.rules",
    null,
    h("h3", null, game.title),
    h("p.aside", null, otherNames(game)),
    game.about.difference && h("p", null, prose(game.about.difference)),
    game.about.help
      ?.filter(({ when }) => holds(when, values))
      .map(({ heading, text }) => [heading && h("h4", null, heading), h("p", null, prose(text))]),
    h("h4", null, "Options"),
    h(
      "dl",
      null,
      optionsOf(game, values).map((option) => [
        h("dt", null, `${option.title}: ${valueInWords(option, values[option.name])}`),
        h("dd", null, option.help),
      ]),
    ),
  );
