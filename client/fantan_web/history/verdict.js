// A review as it is drawn: the three parts, the chart, the good moves and the mistakes.

import { sentences, tr, trc } from "../device/language.js";
import { lineChart } from "../dom/chart.js";
import { icon } from "../dom/icons.js";
import { cardName, prose, signed } from "../dom/notation.js";
import { classes, h } from "../dom/view.js";
import { nameTag, pager, primary, tags } from "../dom/widgets.js";
import { face } from "../table/cards.js";
import { layout } from "../table/layout.js";

/** @param {number} value */
export const figure = (value) => signed(Number(value.toFixed(1)));

/** The three parts and the result, rounded as in the sentence so that they add up. @param {Tally} tally */
export function partsOf({ parts: { deal, play, rest } }) {
  const shown = [deal, play].map((part) => Math.round(10 * part) / 10);
  const result = Math.round(deal + play + rest);
  return [...shown, result - shown[0] - shown[1], result];
}

export const partTitles = () => [
  trc("part of a result", "Deal"),
  trc("part of a result", "Play"),
  trc("part of a result", "Rest"),
];

/** @param {Tally} tally */
export function tallyOf(tally) {
  const titles = [
    ...partTitles(),
    tally.unit === "chips" ? tr("Result, chips") : tr("Result, points"),
  ];
  return h(
    "div.tally.one-column",
    h(
      "dl",
      partsOf(tally).map((value, index) =>
        h(
          "div",
          h("dt", titles[index]),
          h("dd", { class: classes({ loss: value < 0 }) }, figure(value)),
        ),
      ),
    ),
    h("p", tally.sentence),
  );
}

/**
 * `moment` is the mistake on show, and `at` the point of the chart that is read, if another.
 * @typedef {HandReview & {at?: number, moment?: number}} OpenReview
 */

/** @param {OpenReview} review @param {number} moment */
export const turnTo = (review, moment) => Object.assign(review, { moment, at: undefined });

/** @param {OpenReview} review @param {(request: Ask) => unknown} tryAgain */
export function handReview(review, tryAgain) {
  const { chart, decisions, mistakes, good_moves, notes, moment = 0 } = review;
  const mistake = mistakes[moment];
  /** A position that was repeated has one point on the chart, at its first occurrence. @param {Mistake} move */
  const pointOf = (move) => chart.filter(({ index }) => index <= move.index).length - 1;
  /** @param {number} point */
  const describe = (point) => {
    const { index, value } = chart[point];
    if (point === chart.length - 1) return tr("The result: {figure}.", { figure: figure(value) });
    const said = decisions.find((each) => each.index === index)?.text;
    return sentences(
      said ?? tr("A turn with no choice."),
      tr("Expected: {figure}.", { figure: figure(value) }),
    );
  };
  /** @param {number} point */
  const pick = (point) => {
    const found = mistakes.findIndex(({ index }) => index === chart[point].index);
    Object.assign(review, { at: point, moment: found < 0 ? moment : found });
  };
  const here = tr("{number} of {total}", { number: moment + 1, total: mistakes.length });
  const words = [tr("Costlier mistake"), here, tr("Next mistake")];
  return h(
    "div.review.one-column",
    { class: classes({ "with-moment": mistake }) },
    tallyOf(review.tally),
    mistake
      ? momentOf(
          mistake,
          tryAgain,
          pager(moment, mistakes.length, (to) => turnTo(review, to), words),
        )
      : h("p.flawless.flex-row", icon("shield"), tr("No mistake in this hand.")),
    chart.length > 1 &&
      lineChart({
        title: review.chart_title,
        values: chart.map(({ value }) => Number(value.toFixed(1))),
        marks: chart.flatMap(({ is_mistake }, point) => (is_mistake ? point : [])),
        at: review.at ?? (mistake ? pointOf(mistake) : chart.length - 1),
        describe,
        pick,
      }),
    h(
      "div",
      good_moves.length > 0 &&
        h(
          "section.good-moves",
          h("h3", tr("Good moves")),
          good_moves.map(({ title, text }) => h("p", h("b", title), prose(text))),
        ),
      notes.map((note) => h("p.aside", note)),
      decisions.length > 0 &&
        h(
          "details",
          h("summary", tr("Every choice")),
          h(
            "ol.choices",
            decisions.map(({ text, is_mistake }) =>
              h("li", { class: classes({ loss: is_mistake }) }, prose(text)),
            ),
          ),
        ),
    ),
  );
}

/** @param {Mistake} mistake @param {(request: Ask) => unknown} tryAgain @param {import("../dom/view.js").Child} pager */
function momentOf({ title, text, board, played_card, best_card, try_again }, tryAgain, pager) {
  const { cards, seats } = board;
  /** @param {Card} card @param {Pattern} pattern */
  const held = (card, pattern) => {
    const role = card === best_card ? "better" : card === played_card ? "played" : "";
    return h(
      "li",
      { class: role },
      h(
        "span.card",
        { role: "img", "aria-label": cardName(card, pattern) },
        face(card, "bold", pattern),
      ),
      role && h("small", role === "better" ? trc("card", "better") : trc("card", "played")),
    );
  };
  return h(
    "section.moment.one-column",
    { "aria-label": tr("A moment that mattered") },
    h("div.moment-head.flex-row", h("h3", title), pager),
    h("p", prose(text)),
    cards &&
      h(
        "div.position.felt.flex-column",
        tags(
          seats.map(({ name, count }) => [nameTag(name), h("span.count", h("i.back"), count)]),
          { "aria-label": tr("Cards held") },
        ),
        layout(cards, "bold", best_card && cards.fits.includes(best_card) ? best_card : null),
        h(
          "ul.then-held",
          { "aria-label": tr("The hand") },
          cards.hand.map((card) => held(card, cards.pattern)),
        ),
      ),
    primary([icon("again"), tr("Try again from here")], () => tryAgain(try_again)),
  );
}
