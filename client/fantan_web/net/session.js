// One player's lasting link to the server: hello, requests and their replies, and the table.

import { isBigScreen } from "../device/address.js";
import { tr } from "../device/language.js";
import { recall, remember } from "../device/storage.js";
import { LANGUAGE } from "../device/translations.js";
import { Link } from "./link.js";
import { Feed, Table, withChanges } from "./table.js";

/** The server's `error`, or the code `offline`. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, retry_seconds?: number | null}} error */
  constructor({ code, message, retry_seconds }) {
    super(message);
    this.code = code;
    this.retrySeconds = retry_seconds;
  }
}

export const offline = () =>
  new Refusal({ code: "offline", message: tr("You are not connected to the server.") });
/** The label of the session for lessons. No person's label starts with a space, so none can clash. */
export const PUPIL = " pupil";
/** What is stored of a player, and not of the device. */
export const OF_A_PLAYER = /** @type {const} */ ([
  "token",
  "tableKey",
  "keyOfferedAfter",
  "mutedPlayers",
  "formerSharers",
]);
const THIS_TAB = String(Math.random());
// Long enough for a second socket to be tried, after one that neither opens nor fails.
const ENTRY_MS = 12_000;

/** @typedef {{name: string, token?: string | null, passphrase?: string, link?: string}} Credentials */

/** @param {Credentials & {contributes?: boolean}} who */
export const hello = (who) => ({
  type: "hello",
  id: "hello",
  protocol: 1,
  password: recall("password") || null,
  understands: ["variants", "boards", "changes"],
  language: LANGUAGE,
  heartbeats: true,
  reviews: !isBigScreen,
  contributes: !isBigScreen,
  only_watches: isBigScreen,
  ...who,
});

export class Session {
  /**
   * `outside` is before a name is given, or after a refused hello. `elsewhere` is when another tab
   * or device has the seat.
   * @type {"outside" | "connecting" | "online" | "dropped" | "elsewhere"}
   */
  status = "outside";
  /** Why we are outside or dropped, if the server said. @type {{code: string, message: string} | null} */
  trouble = null;
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Table | null} */
  table = null;
  /** @type {Tables | null} */
  lobby = null;
  /** @type {Feed<ChatLine>} */
  lobbyChat = new Feed();
  /** The server did not know the token that was stored here. */
  wasForgotten = false;
  /** The player was made a moment ago and has been at no table, so has nothing to lose. */
  isNewcomer = false;
  /** How often it has become another player. */
  signIns = 0;

  #tell;
  /** @type {((refusal: Refusal | null) => void)[]} */
  #awaitingEntry = [];
  /** @type {Map<number, {type: string, resolve: (reply: any) => void, reject: (why: Refusal) => void}>} */
  #pending = new Map();
  /** @type {Record<string, string>} */
  #whyNot = {};
  #lastId = 0;
  #link = new Link({
    opened: () => this.#sayHello(),
    heard: (message) => this.#handle(message),
    lost: () => this.#become("dropped"),
    // A forgotten tab must not take the seat from the one that is being played in.
    mayRetry: () => !document.hidden || recall("tab") === THIS_TAB,
  });

  /**
   * @param {string | null} label What somebody who shares the device is remembered by.
   * @param {ReturnType<typeof import("../device/storage.js").storeOf>} store
   * @param {(message: any, before: Board | null, who: Session) => void} tell
   */
  constructor(label, store, tell) {
    this.label = label;
    this.store = store;
    this.#tell = tell;
  }

  get isBarred() {
    return this.#link.isBarred;
  }

  /** What the server last answered by HTTP, if it turned us away. */
  get turnedAway() {
    return this.#link.turnedAway;
  }

  get player() {
    return this.welcome?.player;
  }

  get name() {
    return this.welcome?.name ?? this.label ?? "";
  }

  /** Say hello afresh, with the remembered name, password and token. */
  connect() {
    // A tab that opens in the background leaves the seat where it is, until it is looked at.
    const waits = document.hidden && this.store.recall("token") && !isBigScreen;
    if (!waits) this.#link.open();
    this.#become(waits ? "elsewhere" : "connecting");
  }

  /** Be the player who has just signed in. @param {Welcome} welcome */
  connectAs({ name, token }) {
    this.#forgetPlayer();
    this.store.remember("name", name);
    this.store.remember("token", token);
    this.signIns++;
    this.connect();
  }

  /** Wait until online. Rejects with a `Refusal` if that is refused, or takes too long. @returns {Promise<void>} */
  entry() {
    return new Promise((resolve, reject) => {
      if (this.status === "online") return resolve();
      this.#awaitingEntry.push((refusal) => (refusal ? reject(refusal) : resolve()));
      const message = tr("The connection to the server did not open. Try again.");
      setTimeout(() => reject(new Refusal({ code: "offline", message })), ENTRY_MS);
    });
  }

  /** The page is in front again, or the network has changed. */
  wake() {
    if (this.status === "outside") return;
    // Another tab has signed out.
    if (this.welcome && !this.store.recall("token"))
      this.#part({ reason: "signed_out", message: tr("You have signed out."), reconnect: false });
    else if (this.status === "elsewhere" || this.table?.isClockInDoubt) this.connect();
    else this.#link.probe();
  }

  /** The page is being left. With a socket open, a browser would not keep it for Back. */
  sleep() {
    if (this.status === "outside") return;
    this.#link.close();
    this.#become("elsewhere");
  }

  /** The prompt, if it can be answered now. */
  get prompt() {
    return (this.status === "online" && this.table?.prompt) || null;
  }

  /** Why a stand-in is playing this seat now, if one is. */
  get standIn() {
    const { info, seat } = this.table ?? {};
    return (info?.state === "playing" && info.seats[seat ?? -1]?.stand_in) || null;
  }

  /** @param {string | undefined} name */
  game(name) {
    return this.welcome?.games.find((game) => game.name === name);
  }

  /** @param {string} game */
  titleOf(game) {
    return this.game(game)?.title ?? game;
  }

  /** Whether a match of this game is made of rounds, and not of hands. @param {string} game */
  hasRounds(game) {
    return this.game(game)?.about.hand_word === "round";
  }

  /** Rejects with a `Refusal`. @param {Ask} request @returns {Promise<any>} */
  ask(request) {
    if (this.status !== "online") return Promise.reject(offline());
    return new Promise((resolve, reject) => {
      this.#pending.set(++this.#lastId, { type: request.type, resolve, reject });
      this.#link.send({ ...request, id: this.#lastId });
    });
  }

  /** Whether a request of this type is waiting for its reply. @param {string} type */
  isAsking(type) {
    return [...this.#pending.values()].some((request) => request.type === type);
  }

  /**
   * Answer the open prompt. If the link drops first, the answer is sent again when that prompt
   * is, and the server applies it once.
   * @param {Ask} answer
   */
  async answer(answer) {
    const { table, prompt } = this;
    if (!table || !prompt) return;
    const sent = (table.sent = { ...answer, prompt: prompt.number });
    try {
      await this.ask(sent);
    } catch (error) {
      if (error instanceof Refusal && error.code === "offline") return;
      if (table.sent === sent) table.sent = null;
      throw error;
    }
    if (table.sent !== sent) return;
    table.sent = null;
    // The seat may be to move again, but not with this prompt.
    if (answer.ready !== false) table.prompt = null;
    this.#tell({ type: "answered" }, null, this);
  }

  #sayHello() {
    const { recall } = this.store;
    const own =
      this.label === PUPIL
        ? { name: tr("Learner"), contributes: false }
        : { name: recall("name") || tr("Guest") };
    this.#link.send(hello({ ...own, token: recall("token") || null }));
  }

  /** @param {any} message */
  #handle(message) {
    const before = this.table?.board ?? null;
    // Everything after this sees a whole board.
    if (message.changes && before) message.board = withChanges(before, message.changes);
    if (message.type === "welcome") this.#enter(message);
    else if (message.re === "hello" && message.code !== "already_welcomed") this.#turnAway(message);
    else if (message.type === "goodbye") this.#part(message);
    else if (message.type === "tables") this.#list(message);
    else if (message.type === "lobby_said") this.lobbyChat.add([message.line]);
    else if (message.type === "notice" && this.welcome) this.welcome.name = message.name;
    else if (message.type === "left") this.table = null;
    else if (message.type === "prompt") this.#open(message);
    else if (message.type === "snapshot") this.#seat(message);
    else if ("seq" in message) this.table?.apply(message);
    const pending = this.#pending.get(message.re);
    this.#pending.delete(message.re);
    if (message.type === "error") pending?.reject(new Refusal(message));
    else pending?.resolve(message);
    this.#tell(message, before, this);
  }

  /** Only a list that was asked for has the chat. @param {Tables & {re?: number, chat: ChatLine[]}} tables */
  #list(tables) {
    this.lobby = tables;
    if (tables.re) this.lobbyChat.replace(tables.chat);
  }

  /** @param {Welcome} welcome */
  #enter(welcome) {
    // The server was upgraded under us, and has a newer page.
    if (this.welcome && this.welcome.server !== welcome.server) location.reload();
    this.isNewcomer ||= welcome.token !== this.store.recall("token");
    this.store.remember("token", welcome.token);
    remember("tab", THIS_TAB);
    this.welcome = welcome;
    this.trouble = null;
    // At a table, the session is not online until the snapshot has come.
    if (welcome.table !== null) return;
    this.table = null;
    this.#become("online");
  }

  /** @param {{code: string, message: string, retry_seconds: number | null}} error */
  #turnAway(error) {
    if (error.code === "too_fast" && this.status === "dropped") {
      this.trouble = error;
      return void setTimeout(
        () => this.status === "dropped" && this.#sayHello(),
        1000 * (error.retry_seconds ?? 1),
      );
    }
    if (error.code === "bad_token") {
      this.#forgetPlayer();
      this.wasForgotten = true;
      return this.#sayHello();
    }
    this.#link.close();
    this.trouble = error;
    this.#become("outside");
  }

  /** @param {{reason: string, message: string, reconnect: boolean}} goodbye */
  #part({ reason, message, reconnect }) {
    this.trouble = { code: reason, message };
    if (reconnect) return;
    this.#link.close();
    if (reason === "signed_out") this.#forgetPlayer();
    this.#become(reason === "replaced" ? "elsewhere" : "outside");
  }

  /** Whoever uses the device next must find nothing that was this player's. */
  #forgetPlayer() {
    this.store.forget(...OF_A_PLAYER);
    this.welcome = this.table = null;
    this.wasForgotten = this.isNewcomer = false;
  }

  /** @param {TableNews & {table: TableInfo}} snapshot */
  #seat(snapshot) {
    if (this.table?.info.name !== snapshot.table.name) this.table = new Table(snapshot.table);
    this.table.replace(snapshot);
    this.isNewcomer = false;
    if (this.status !== "online") this.#become("online");
  }

  /** @param {Prompt & {seconds_left: number | null}} prompt */
  #open(prompt) {
    const table = this.table;
    // The server repeats no reason why a card cannot be played. That for a pass is told each time.
    delete this.#whyNot.pass;
    prompt.guide.why_not = { ...Object.assign(this.#whyNot, prompt.guide.why_not) };
    if (!table) return;
    table.prompt = prompt;
    table.setClock(prompt.seconds_left);
    // If it is refused now, the prompt is simply open again.
    if (table.sent?.prompt === prompt.number) this.answer(table.sent).catch(() => {});
    else table.sent = null;
  }

  /** @param {Session["status"]} status */
  #become(status) {
    this.status = status;
    for (const { reject } of this.#pending.values()) reject(offline());
    this.#pending.clear();
    if (status === "outside") this.table = null;
    if (status === "online" || status === "outside")
      for (const settle of this.#awaitingEntry.splice(0))
        settle(this.trouble && new Refusal(this.trouble));
    this.#tell({ type: status }, null, this);
  }
}
