// The table as the server last told it. No rule of any game is applied here.

import { tr } from "../device/language.js";

const KEPT_LINES = 300;
const MOST_DRIFT_MS = 2000;

/** It changes when the device's time is set, and on many devices when they sleep. */
const timeOffset = () => Date.now() - performance.now();

/** A copy with a new value at the path. All else is shared, so the original is left as it was. @param {any} whole @param {string[]} path @param {unknown} value @returns {any} */
function withValue(whole, [step, ...rest], value) {
  const copy = Array.isArray(whole) ? [...whole] : { ...whole };
  copy[step] = rest.length ? withValue(whole[step], rest, value) : value;
  return copy;
}

/** @param {Board} board @param {[number, Card | null, number | null, string[], string]} moved @returns {Record<string, unknown>} The changes that it stands for. */
function spelledOut({ seats, cards }, [seat, card, turn, doing, text]) {
  /** @type {Record<string, unknown>} */
  const changes = { news: [{ text, style: "", card: null }], [`seats.${seat}.doing`]: doing };
  for (const [number, { to_move }] of seats.entries())
    if (to_move !== (number === turn)) changes[`seats.${number}.to_move`] = !to_move;
  if (!card || !cards) return changes;
  const without = (/** @type {Card[] | null} */ held) =>
    held?.includes(card) ? held.filter((each) => each !== card) : held;
  return {
    ...changes,
    [`seats.${seat}.count`]: Number(seats[seat].count) - 1,
    [`seats.${seat}.cards`]: without(seats[seat].cards),
    "cards.hand": without(cards.hand),
    "cards.laid": [...cards.laid, card],
    "cards.last_card": card,
  };
}

/** @param {Board} board @param {Record<string, any>} changes @returns {Board} */
export const withChanges = (board, { moved, ...paths }) =>
  Object.entries({ ...(moved && spelledOut(board, moved)), ...paths }).reduce(
    (sofar, [path, value]) => withValue(sofar, path.split("."), value),
    board,
  );

/** The latest lines of a log or a chat, each with a lasting key. @template {object} T */
export class Feed {
  /** @type {(T & {key: number, topic?: string})[]} */
  lines = [];
  #count = 0;

  /** @param {T[]} lines @param {string} [topic] They take the place of earlier lines on it. */
  add(lines, topic) {
    const keyed = lines.map((line) => ({ ...line, topic, key: ++this.#count }));
    const kept = this.lines.filter((line) => !topic || !lines.length || line.topic !== topic);
    this.lines = [...kept, ...keyed].slice(-KEPT_LINES);
  }

  /** @param {T[]} lines */
  replace(lines) {
    this.lines = [];
    this.add(lines);
  }
}

/** @param {TableNews} hinted */
export const hintNews = ({ name = "" }) => tr("{name} asked for a hint.", { name });

export class Table {
  /** @type {Board | null} */
  board = null;
  /** @type {Prompt | null} */
  prompt = null;
  /** The answer to `prompt` that is on its way. @type {Ask | null} */
  sent = null;
  /** @type {Offer[]} */
  offers = [];
  /** @type {Feed<Line>} */
  log = new Feed();
  /** @type {Feed<ChatLine>} */
  chat = new Feed();
  /** @type {number | null} */
  seat = null;
  /** @type {number[]} */
  waitingFor = [];
  /** @type {Commitment | null} */
  thisDeal = null;
  /** @type {Commitment | null} */
  nextDeal = null;
  /** The record of the last hand that ended while we were at the table. @type {HandRecord | null} */
  record = null;
  /** When the turn clock or the time for results runs out, by `performance.now()`. @type {number | null} */
  #clockEnds = null;
  /** When the clocks stopped, by `performance.now()`. @type {number | null} */
  #stoppedAt = null;
  #offsetWhenSet = timeOffset();

  /** @param {TableInfo} info */
  constructor(info) {
    this.info = info;
  }

  /** @param {TableNews} snapshot */
  replace(snapshot) {
    this.board = this.prompt = this.nextDeal = null;
    this.log.replace([]);
    this.chat.replace(snapshot.chat ?? []);
    this.seat = snapshot.seat ?? null;
    this.apply(snapshot);
    this.thisDeal = snapshot.this_deal ?? null;
  }

  /** @param {TableNews} event */
  apply(event) {
    if (event.table) {
      if (event.table.match !== this.info.match) this.#forgetMatch();
      this.info = event.table;
      this.#stoppedAt = this.standsStill ? (this.#stoppedAt ?? performance.now()) : null;
      if (this.info.on_hold) this.prompt = null;
    }
    if (event.board) {
      const bettor =
        event.type === "bets_changed"
          ? `${this.info.match} ${event.board.progress} ${event.seat}`
          : "";
      this.log.add(event.board.news, bettor);
      this.#show(event.board);
    }
    if (event.line) this.chat.add([event.line]);
    if (event.type === "hinted") this.log.add([{ text: hintNews(event), style: "aside" }]);
    if (event.next_deal) [this.thisDeal, this.nextDeal] = [this.nextDeal, event.next_deal];
    if (event.seconds_left !== undefined) this.setClock(event.seconds_left);
    this.record = event.record ?? this.record;
    this.offers = event.offers ?? this.offers;
    this.waitingFor = event.waiting_for ?? this.waitingFor;
  }

  /** @param {number | null} seconds */
  setClock(seconds) {
    this.#clockEnds =
      seconds === null ? null : (this.#stoppedAt ?? performance.now()) + seconds * 1000;
    this.#offsetWhenSet = timeOffset();
  }

  /** The count may have stood still while the device slept. Only the server can tell. */
  get isClockInDoubt() {
    return this.msLeft > 0 && timeOffset() - this.#offsetWhenSet > MOST_DRIFT_MS;
  }

  get standsStill() {
    return this.info.on_hold || this.info.awaits_players;
  }

  get hasHints() {
    return this.info.options.hints !== false;
  }

  get msLeft() {
    return (this.#clockEnds ?? 0) - (this.#stoppedAt ?? performance.now());
  }

  /** Who runs the table. A host with a co-host is a bot, and may never act. */
  get actingHost() {
    return this.info.co_host ?? this.info.host;
  }

  /** The first offer of this type. @param {string} type */
  offer(type) {
    return this.offers.find(({ request }) => request.type === type);
  }

  /** @param {Board} board */
  #show(board) {
    const isSameRound = board.bank && this.board && !this.board.account && !board.account;
    if (!isSameRound) {
      const seconds = this.info.options[board.account ? "review_seconds" : "turn_seconds"];
      this.setClock((!board.standings && Number(seconds)) || null);
    }
    this.board = board;
    if (!board.account) this.waitingFor = [];
    if (this.seat === null || !board.seats[this.seat].to_move) this.prompt = this.sent = null;
  }

  #forgetMatch() {
    this.board = this.prompt = this.sent = this.#clockEnds = null;
    this.waitingFor = [];
  }
}
