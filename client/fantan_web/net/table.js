// The table as the server last told it. Nothing is worked out here: each field is replaced whole.

const KEPT_LINES = 300;

export class Table {
  /** @type {Board | null} */
  board = null;
  /** @type {Prompt | null} */
  prompt = null;
  /** The answer to `prompt` that is on its way. @type {Ask | null} */
  sent = null;
  /** @type {Ask[]} */
  allowed = [];
  /** @type {(Line & {key: number})[]} */
  log = [];
  /** @type {(ChatLine & {key: number})[]} */
  chat = [];
  /** @type {number | null} */
  seat = null;
  /** @type {number[]} */
  waitingFor = [];
  /** @type {Commitment | null} */
  thisDeal = null;
  /** @type {Commitment | null} */
  nextDeal = null;
  /** When the turn clock or the review runs out, by `Date.now()`. @type {number | null} */
  clockEnds = null;
  #lines = 0;

  /** @param {TableInfo} info */
  constructor(info) {
    this.info = info;
  }

  /** @param {TableNews} snapshot */
  replace(snapshot) {
    this.board = this.prompt = this.nextDeal = null;
    this.log = [];
    this.chat = this.#keyed(snapshot.chat ?? []);
    this.seat = snapshot.seat ?? null;
    this.apply(snapshot);
    this.thisDeal = snapshot.this_deal ?? null;
  }

  /** @param {TableNews} event */
  apply(event) {
    if (event.table) {
      if (event.table.match !== this.info.match) this.#forgetMatch();
      this.info = event.table;
    }
    if (event.board) this.#show(event.board);
    if (event.line) this.chat = [...this.chat, ...this.#keyed([event.line])].slice(-KEPT_LINES);
    if (event.next_deal) [this.thisDeal, this.nextDeal] = [this.nextDeal, event.next_deal];
    if (event.seconds_left !== undefined) this.setClock(event.seconds_left);
    this.allowed = event.allowed ?? this.allowed;
    this.waitingFor = event.waiting_for ?? this.waitingFor;
  }

  /** @param {number | null} seconds */
  setClock(seconds) {
    this.clockEnds = seconds === null ? null : Date.now() + seconds * 1000;
  }

  /** The request of this type, and with these fields, if the server offers it now. @param {string} type @param {Options} fields */
  offer(type, fields = {}) {
    const entries = Object.entries({ type, ...fields });
    return this.allowed.find((request) =>
      entries.every(([name, value]) => request[name] === value),
    );
  }

  /** @param {Board} board */
  #show(board) {
    const isSameRound = board.bank && this.board && !this.board.account && !board.account;
    if (!isSameRound) {
      const seconds = this.info.options[board.account ? "review_seconds" : "turn_seconds"];
      this.setClock((!board.standings && Number(seconds)) || null);
    }
    this.board = board;
    this.log = [...this.log, ...this.#keyed(board.news)].slice(-KEPT_LINES);
    if (!board.account) this.waitingFor = [];
    if (this.seat === null || !board.seats[this.seat].to_move) this.prompt = this.sent = null;
  }

  #forgetMatch() {
    this.board = this.prompt = this.sent = this.clockEnds = null;
    this.waitingFor = [];
  }

  /** @template {object} T @param {T[]} lines */
  #keyed(lines) {
    return lines.map((line) => ({ ...line, key: ++this.#lines }));
  }
}
