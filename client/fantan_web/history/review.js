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
 * @property {string[]} names By seat.
 * @property {number} seat Whose play is judged.
 * @property {number} number The hand on show, or 0 for the whole match.
 */

/** @param {Study} study */
export function openReview(study) {
  /** By seat and hand. @type {Map<string, HandReview>} */
  const reviews = new Map();
  /** The match's hands so far, for the seat on show. @type {HandReview[]} */
  let summed = [];
  let [hands, lastNumber, complaint] = [0, study.number || 1, ""];
  /** Work for a view that is no longer on show stops. */
  let wanted = {};

  /** @param {number} number @param {Tally} [so_far] @returns {Promise<HandReview | undefined>} */
  async function judge(number, so_far) {
    const [{ source, seat }, mine] = [study, wanted];
    while (mine === wanted) {
      try {
        const review = await owner.ask({
          type: "review_hand",
          ...source,
          hand_number: number,
          seat,
          so_far,
        });
        reviews.set(`${seat} ${number}`, review);
        hands = review.hands;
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
    if ("seat" in change) summed = [];
    Object.assign(study, change);
    [wanted, complaint, lastNumber] = [{}, "", study.number || lastNumber];
    if (study.number)
      return void (reviews.has(`${study.seat} ${study.number}`) || judge(study.number));
    while (summed.length < Math.max(hands, 1)) {
      const review = await judge(summed.length + 1, summed.at(-1)?.so_far);
      if (!review) return;
      summed.push(review);
    }
  }

  const oneHand = () => {
    const { seat, number } = study;
    const review = reviews.get(`${seat} ${number}`);
    return [
      hands > 1 &&
        h(
          "p.pager",
          null,
          iconButton("back", "Earlier hand", () => show({ number: number - 1 }), {
            disabled: number <= 1,
          }),
          h("b", null, `Hand ${number} of ${hands}`),
          iconButton("next", "Later hand", () => show({ number: number + 1 }), {
            disabled: number >= hands,
          }),
        ),
      review
        ? handReview(review, (request) => practise(request, open))
        : !complaint &&
          h("p.waiting", { role: "status" }, h("i.spinner"), "The coach is thinking…"),
    ];
  };

  /** @param {HandReview} review @param {number} place In the match, from 0. */
  const momentsOf = (review, place) =>
    review.mistakes.map(({ index, title }, moment) => ({
      loss: review.decisions.find((each) => each.index === index)?.loss ?? 0,
      title: `Hand ${place + 1}: ${title}`,
      onclick() {
        reviews.set(`${study.seat} ${place + 1}`, turnTo(review, moment));
        show({ number: place + 1 });
      },
    }));

  const wholeMatch = () => {
    const worst = summed.flatMap(momentsOf).sort((one, other) => other.loss - one.loss);
    const last = summed.at(-1);
    const isWorking = !complaint && summed.length < Math.max(hands, 1);
    return [
      isWorking &&
        h(
          "label.field",
          null,
          h("span", null, `Reviewing hand ${summed.length + 1}${hands ? ` of ${hands}` : ""}…`),
          h("progress", { max: hands || 1, value: summed.length }),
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
              { type: "button", onclick: () => show({ number: index + 1 }) },
              `Hand ${index + 1}`,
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
        study.names.map((name, seat) => [String(seat), `${name}'s play`]),
        String(study.seat),
        (seat) => show({ seat: Number(seat) }),
        { "aria-label": "Whose play" },
      ),
      hands > 1 &&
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
