// A WebSocket that comes back. A phone's socket often dies without a close event, so silence is
// what counts: whatever is sent must be followed by something heard.

const QUIET_MS = 4000;
const REPLY_MS = 4000;
const OPENING_MS = 8000;
const PROBE_MS = 700;
const KNOCK_EVERY_MS = 400;
const KNOCK_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: any) => void} heard
 * @property {() => void} lost The link is already trying again.
 * @property {() => boolean} mayRetry
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #deadline = 0;
  #quiet = 0;
  #knocking = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  open(patienceMs = OPENING_MS) {
    this.close();
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      this.#expect(OPENING_MS);
      this.#listener.opened();
    };
    socket.onclose = () => this.#lose();
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#expect(patienceMs);
  }

  close() {
    for (const timer of [this.#deadline, this.#quiet, this.#knocking]) clearTimeout(timer);
    this.#deadline = this.#knocking = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Ask} request */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(request));
    if (!this.#deadline && request.type !== "pong") this.#expect(REPLY_MS);
  }

  /** Find out quickly whether the link has outlived a sleep, and mend it if not. */
  probe() {
    if (!this.#socket) return this.open(PROBE_MS);
    this.send({ type: "ping" });
    this.#expect(PROBE_MS);
  }

  /** @param {Ask} message */
  #hear(message) {
    clearTimeout(this.#deadline);
    clearTimeout(this.#quiet);
    this.#deadline = 0;
    this.#quiet = setTimeout(() => this.send({ type: "ping" }), QUIET_MS);
    if (message.type === "ping") this.send({ type: "pong" });
    else if (message.type !== "pong") this.#listener.heard(message);
  }

  /** @param {number} ms */
  #expect(ms) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#lose(true), ms);
  }

  #lose(wasSilent = false) {
    const hadOpened = this.#socket?.readyState === WebSocket.OPEN;
    this.close();
    // Idle HTTP connections die with a silent socket, so a new socket is the quickest way back.
    if (wasSilent && hadOpened && this.#listener.mayRetry()) this.open(PROBE_MS);
    // The pause keeps a full server from being asked in a tight loop.
    else
      this.#knocking = setTimeout(() => this.#knock(), KNOCK_EVERY_MS * (0.5 + Math.random() / 2));
    this.#listener.lost();
  }

  /** Browsers delay a WebSocket by seconds after a few failures, so ask by HTTP until it answers. */
  async #knock() {
    clearTimeout(this.#knocking);
    this.#knocking = setTimeout(() => this.#knock(), KNOCK_EVERY_MS);
    if (!this.#listener.mayRetry()) return;
    const asked = fetch("icon.svg", { cache: "no-store", signal: AbortSignal.timeout(KNOCK_MS) });
    const isUp = await asked.then(
      (response) => response.ok,
      () => false,
    );
    if (isUp && this.#knocking) this.open();
  }
}
