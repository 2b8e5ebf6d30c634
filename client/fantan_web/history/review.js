// The coach's review of a hand, or of all a match's hands.

import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h, redraw } from "../dom/view.js";
import { button, figures, iconButton, problem, select, tabs } from "../dom/widgets.js";
import { sentence } from "../dom/words.js";
import { practise } from "../flows/practice.js";
import { refusalIn } from "../flows/requests.js";
import { owner } from "../net/party.js";
import { figure, handReview, partsOf, tallyOf, turnTo } from "./verdict.js";

const MOMENTS_OF_A_MATCH = 5;

/**
 * @typedef {object} Study
 * @property {{match: string} | {record: HandRecord}} source
 * @property {string[][]} names By hand, and then by seat: a seat may change hands in mid-match.
 * @property {string} name Whose play is judged.
 * @property {number} number The hand on show, or 0 for all of theirs. One that they did not sit in
 *   stands for their last.
 */

/** The numbers of the hands that they sat in. @param {Study} study */
const handsOf = ({ names, name }) =>
  names.flatMap((seated, index) => (seated.includes(name) ? index + 1 : []));

/** @param {Study} study */
export function openReview(study) {
  /** By hand and name. @type {Map<string, HandReview>} */
  const reviews = new Map();
  /** Those of `hands` that have been judged for the whole match. @type {HandReview[]} */
  let summed = [];
  let hands = handsOf(study);
  let [lastNumber, complaint] = [hands[0], ""];
  /** Work for a view that is no longer on show stops. */
  let wanted = {};

  /** @param {number} number @param {Tally} [so_far] @returns {Promise<HandReview | undefined>} */
  async function judge(number, so_far) {
    const [{ source, names, name }, mine] = [study, wanted];
    while (mine === wanted) {
      try {
        const review = await owner.ask({
          type: "review_hand",
          ...source,
          hand_number: number,
          seat: names[number - 1].indexOf(name),
          so_far,
        });
        reviews.set(`${number} ${name}`, review);
        return mine === wanted ? review : undefined;
      } catch (error) {
        const { message, retrySeconds } = refusalIn(error);
        if (retrySeconds) await new Promise((resolve) => setTimeout(resolve, 1000 * retrySeconds));
        else return void (mine === wanted && (complaint = sentence(message)));
      } finally {
        redraw();
      }
    }
    return undefined;
  }

  /** @param {Partial<Study>} change */
  async function show(change) {
    if ("name" in change) summed = [];
    hands = handsOf(Object.assign(study, change));
    const isWholeMatch = !study.number && hands.length > 1;
    if (!isWholeMatch && !hands.includes(study.number)) study.number = hands[hands.length - 1];
    [wanted, complaint, lastNumber] = [{}, "", study.number || lastNumber];
    if (study.number)
      return void (reviews.has(`${study.number} ${study.name}`) || judge(study.number));
    while (summed.length < hands.length) {
      const review = await judge(hands[summed.length], summed.at(-1)?.so_far);
      if (!review) return;
      summed.push(review);
    }
  }

  const oneHand = () => {
    const { names, name, number } = study;
    const review = reviews.get(`${number} ${name}`);
    const [earlier, later] = [-1, 1].map((step) => hands[hands.indexOf(number) + step]);
    return [
      names.length > 1 &&
        h(
          "p.pager",
          null,
          iconButton("back", "Earlier hand", () => show({ number: earlier }), {
            disabled: !earlier,
          }),
          h("b", null, `Hand ${number} of ${names.length}`),
          iconButton("next", "Later hand", () => show({ number: later }), {
            disabled: !later,
          }),
        ),
      review
        ? handReview(review, (request) => practise(request, open))
        : !complaint &&
          h("p.waiting", { role: "status" }, h("i.spinner"), "The coach is thinking…"),
    ];
  };

  /** @param {HandReview} review @param {number} place In `hands`. */
  const momentsOf = (review, place) =>
    review.mistakes.map(({ index, title }, moment) => ({
      loss: review.decisions.find((each) => each.index === index)?.loss ?? 0,
      title: `Hand ${hands[place]}: ${title}`,
      onclick() {
        reviews.set(`${hands[place]} ${study.name}`, turnTo(review, moment));
        show({ number: hands[place] });
      },
    }));

  const wholeMatch = () => {
    const worst = summed.flatMap(momentsOf).sort((one, other) => other.loss - one.loss);
    const last = summed.at(-1);
    const isWorking = !complaint && summed.length < hands.length;
    return [
      isWorking &&
        h(
          "label.field",
          null,
          h("span", null, `Reviewing hand ${hands[summed.length]} of ${study.names.length}…`),
          h("progress", { max: hands.length, value: summed.length }),
        ),
      last && [
        tallyOf(last.so_far),
        worst.length > 0 &&
          h(
            "div.worst",
            null,
            h("h3", null, "The moments that mattered"),
            worst
              .slice(0, MOMENTS_OF_A_MATCH)
              .map(({ title, onclick }) => h("button.link", { type: "button", onclick }, title)),
          ),
        figures(
          ["Hand", "Mistakes", "Luck", "Skill"],
          summed.map(({ tally }, index) => ({
            head: h(
              "button.link",
              { type: "button", onclick: () => show({ number: hands[index] }) },
              `Hand ${hands[index]}`,
            ),
            cells: [tally.mistakes, ...partsOf(tally).slice(0, 2).map(figure)],
          })),
        ),
      ],
    ];
  };

  const body = () => [
    h(
      "div.study",
      null,
      select(
        [...new Set(study.names.flat())].map((name) => [name, `${name}'s play`]),
        study.name,
        (name) => show({ name }),
        { "aria-label": "Whose play" },
      ),
      hands.length > 1 &&
        tabs(["Hand", "Match"], study.number ? 0 : 1, (index) =>
          show({ number: index ? 0 : lastNumber }),
        ),
    ),
    study.number ? oneHand() : wholeMatch(),
    complaint && [problem(complaint), button([icon("again"), "Ask again"], () => show({}))],
  ];

  function open() {
    openSheet({ title: "Review", look: "long wide", body, onclose: () => (wanted = {}) });
    show({});
  }
  open();
}
