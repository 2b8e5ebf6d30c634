// The coach's review of a hand, or of all a match's hands.

import { tr, trc, trn } from "../device/language.js";
import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h, redraw } from "../dom/view.js";
import {
  button,
  figures,
  link,
  pager,
  primary,
  problem,
  select,
  spinner,
  tabs,
} from "../dom/widgets.js";
import { practise } from "../flows/practice.js";
import { refusalIn } from "../flows/requests.js";
import { owner } from "../net/party.js";
import { figure, handReview, partsOf, partTitles, tallyOf, turnTo } from "./verdict.js";

const MOMENTS_OF_A_MATCH = 5;

/**
 * @typedef {object} Subject
 * @property {{match: string} | {record: HandRecord}} source
 * @property {string[][]} names By hand, and then by seat: a seat may change hands in mid-match.
 * @property {string} name Whose play is judged.
 * @property {number} number The hand on show, or 0 for all of theirs. One that they did not sit in
 *   stands for their last.
 */

/** The numbers of the hands that they sat in. @param {Subject} subject */
const handsOf = ({ names, name }) =>
  names.flatMap((seated, index) => (seated.includes(name) ? index + 1 : []));

/** @param {Subject} subject */
export function openReview(subject) {
  /** By hand and name. @type {Map<string, HandReview>} */
  const reviews = new Map();
  /** Those of `hands` that have been judged for the whole match. @type {HandReview[]} */
  let summed = [];
  let hands = handsOf(subject);
  let [lastNumber, complaint] = [hands[0], ""];
  /** This is replaced whenever the view changes, so that requests for the old view stop. */
  let wanted = {};

  /** @param {number} number @param {Tally} [so_far] @returns {Promise<HandReview | undefined>} */
  async function judge(number, so_far) {
    const [{ source, names, name }, mine] = [subject, wanted];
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
        else return void (mine === wanted && (complaint = message));
      } finally {
        redraw();
      }
    }
    return undefined;
  }

  /** @param {Partial<Subject>} change */
  async function show(change) {
    if ("name" in change) summed = [];
    hands = handsOf(Object.assign(subject, change));
    const isWholeMatch = !subject.number && hands.length > 1;
    if (!isWholeMatch && !hands.includes(subject.number)) subject.number = hands[hands.length - 1];
    [wanted, complaint, lastNumber] = [{}, "", subject.number || lastNumber];
    if (subject.number)
      return void (reviews.has(`${subject.number} ${subject.name}`) || judge(subject.number));
    while (summed.length < hands.length) {
      const review = await judge(hands[summed.length], summed[summed.length - 1]?.so_far);
      if (!review) return;
      summed.push(review);
    }
  }

  const oneHand = () => {
    const { names, name, number } = subject;
    const review = reviews.get(`${number} ${name}`);
    const here = tr("Hand {number} of {hands}", { number, hands: names.length });
    const words = [tr("Earlier hand"), here, tr("Later hand")];
    return [
      pager(hands.indexOf(number), hands.length, (to) => show({ number: hands[to] }), words),
      review
        ? handReview(review, (request) => practise(request, open))
        : !complaint && spinner(tr("The coach is thinking…")),
    ];
  };

  /** @param {HandReview} review @param {number} place In `hands`. */
  const momentsOf = (review, place) =>
    review.mistakes.map(({ index, title }, moment) => ({
      loss: review.decisions.find((each) => each.index === index)?.loss ?? 0,
      title: tr("Hand {number}: {title}", { number: hands[place], title }),
      onclick() {
        reviews.set(`${hands[place]} ${subject.name}`, turnTo(review, moment));
        show({ number: hands[place] });
      },
    }));

  /** The costliest habit, with the worst mistake of its kind. @param {Tally} tally */
  function habitOf({ habits: [habit], advice }) {
    if (!habit) return null;
    const place = habit.hand - 1;
    const at = summed[place].mistakes.findIndex(({ index }) => index === habit.index);
    const { title, onclick } = momentsOf(summed[place], place)[at];
    return h(
      "section.habit.one-column",
      h("h3", tr("The costliest habit")),
      h("p", advice),
      link(title, onclick),
      primary([icon("again"), tr("Try again from here")], () =>
        practise(summed[place].mistakes[at].try_again, open),
      ),
    );
  }

  const wholeMatch = () => {
    const worst = summed.flatMap(momentsOf).sort((one, other) => other.loss - one.loss);
    const last = summed[summed.length - 1];
    const isWorking = !complaint && summed.length < hands.length;
    return [
      isWorking &&
        h(
          "label.field.one-column",
          h(
            "span",
            tr("Reviewing hand {number} of {hands}…", {
              number: hands[summed.length],
              hands: subject.names.length,
            }),
          ),
          h("progress", { max: hands.length, value: summed.length }),
        ),
      last && [
        tallyOf(last.so_far),
        habitOf(last.so_far),
        worst.length > 0 &&
          h(
            "div.worst",
            h("h3", tr("The moments that mattered")),
            worst.slice(0, MOMENTS_OF_A_MATCH).map(({ title, onclick }) => link(title, onclick)),
          ),
        figures(
          [trc("one deal of a match", "Hand"), ...partTitles()],
          summed.map(({ tally }, index) => ({
            head: [
              link(tr("Hand {number}", { number: hands[index] }), () =>
                show({ number: hands[index] }),
              ),
              h("small.mistakes", trn("{count} mistake", "{count} mistakes", tally.mistakes)),
            ],
            cells: partsOf(tally).slice(0, 3).map(figure),
          })),
        ),
      ],
    ];
  };

  const body = () => [
    h(
      "div.buttons.subject",
      select(
        [...new Set(subject.names.flat())].map((name) => [name, tr("{name}'s play", { name })]),
        subject.name,
        (name) => show({ name }),
        { "aria-label": tr("Whose play") },
      ),
      hands.length > 1 &&
        tabs(
          [trc("one deal of a match", "Hand"), trc("all the hands", "Match")],
          subject.number ? 0 : 1,
          (index) => show({ number: index ? 0 : lastNumber }),
        ),
    ),
    subject.number ? oneHand() : wholeMatch(),
    complaint && [problem(complaint), button([icon("again"), tr("Ask again")], () => show({}))],
  ];

  function open() {
    openSheet({
      title: trc("the coach's review", "Review"),
      look: "long wide",
      body,
      onclose: () => (wanted = {}),
    });
    show({});
  }
  open();
}
