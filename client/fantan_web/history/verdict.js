// A review as it is drawn: luck and skill, the chart, and the moments that mattered.

import { lineChart } from "../dom/chart.js";
import { icon } from "../dom/icons.js";
import { classes, h } from "../dom/view.js";
import { iconButton, primary, prose } from "../dom/widgets.js";
import { cardName, signed } from "../dom/words.js";
import { face } from "../table/cards.js";
import { layout } from "../table/layout.js";

/** @param {number} value */
export const figure = (value) => signed(Number(value.toFixed(1)));

/** Luck, skill and result, rounded as in the sentence so that they add up. @param {Tally} tally */
export function partsOf({ luck, skill }) {
  const [result, shownSkill] = [Math.round(luck + skill), Number(skill.toFixed(1))];
  return [result - shownSkill, shownSkill, result];
}

/** @param {Tally} tally */
export function tallyOf(tally) {
  const [luck, skill, result] = partsOf(tally);
  const parts = Object.entries({ Luck: luck, Skill: skill, [`Result, ${tally.unit}`]: result });
  return h(
    "div.tally",
    null,
    h(
      "dl",
      null,
      parts.map(([title, value]) =>
        h(
          "div",
          null,
          h("dt", null, title),
          h("dd", { class: classes({ loss: value < 0 }) }, figure(value)),
        ),
      ),
    ),
    h("p", null, tally.sentence),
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
  const { chart, decisions, mistakes, notes, moment = 0 } = review;
  const mistake = mistakes[moment];
  /** A position that came round again has only its first point. @param {Mistake} move */
  const pointOf = (move) => chart.filter(({ index }) => index <= move.index).length - 1;
  /** @param {number} point */
  const describe = (point) => {
    const { index, value } = chart[point];
    if (point === chart.length - 1) return `The result: ${figure(value)}.`;
    const said = decisions.find((each) => each.index === index)?.text;
    return `${said ?? "A turn with no choice."} Expected: ${figure(value)}.`;
  };
  /** @param {number} point */
  const pick = (point) => {
    const found = mistakes.findIndex(({ index }) => index === chart[point].index);
    Object.assign(review, { at: point, moment: found < 0 ? moment : found });
  };
  return h(
    "div.review",
    null,
    tallyOf(review.tally),
    mistake
      ? momentOf(
          mistake,
          tryAgain,
          mistakes.length > 1 && [
            iconButton("back", "Costlier mistake", () => turnTo(review, moment - 1), {
              disabled: !moment,
            }),
            `${moment + 1} of ${mistakes.length}`,
            iconButton("next", "Next mistake", () => turnTo(review, moment + 1), {
              disabled: moment + 1 >= mistakes.length,
            }),
          ],
        )
      : h("p.flawless", null, icon("shield"), "No mistake in this hand."),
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
      null,
      notes.map((note) => h("p.aside", null, note)),
      decisions.length > 0 &&
        h(
          "details",
          null,
          h("summary", null, "Every choice"),
          h(
            "ol.choices",
            null,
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
  /** @param {Card} card */
  const held = (card) => {
    const role = card === best_card ? "better" : card === played_card ? "played" : "";
    return h(
      "li",
      { class: role },
      h("span.card", { role: "img", "aria-label": cardName(card) }, face(card, "bold")),
      role && h("small", null, role),
    );
  };
  return h(
    "section.moment",
    { "aria-label": "A moment that mattered" },
    h("div.moment-head", null, h("h3", null, title), pager),
    h("p", null, prose(text)),
    cards &&
      h(
        "div.position.felt",
        null,
        h(
          "ul.tags",
          { "aria-label": "Cards held" },
          seats.map(({ name, count }) =>
            h("li", null, h("bdi.name", null, name), h("span.count", null, h("i.back"), count)),
          ),
        ),
        layout(cards, "bold", best_card && cards.fits.includes(best_card) ? best_card : null),
        h("ul.then-held", { "aria-label": "The hand" }, cards.hand.map(held)),
      ),
    primary([icon("again"), "Try again from here"], () => tryAgain(try_again)),
  );
}
