// A socket that comes back by itself, and notices when it has died without closing.

/** @import { Frame } from "../protocol" */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} onFrame
 * @property {(isOpen: boolean) => void} onStatus
 * @property {(reason: string) => void} onRefused The server will not have this socket back.
 */

const DO_NOT_RECONNECT = 4403;
const PING_EVERY_MS = 10_000;
const PATIENCE_MS = 5000;
const PATIENCE_ON_WAKING_MS = 1000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
const RETRIES_FOR_A_COOKIE = 5;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #listener;
  #failures = 0;
  #lastError = { code: "", message: "" };
  #wasAdmitted = false;
  #clockOffset = 0;
  #retry = 0;
  #watchdog = 0;
  #isEnded = false;

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#ping(PATIENCE_MS), PING_EVERY_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    // A form that leaves the page may also give the seat up, which is no outage to report.
    addEventListener("submit", (event) => event.defaultPrevented || this.end());
    addEventListener("pagehide", () => this.#hangUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** The time by the server's clock. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /** @param {object} frame */
  send(frame) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(frame));
  }

  end() {
    this.#isEnded = true;
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    // A restarted server has a crowd to let in, and hanging up would only lengthen the line.
    const patience = PATIENCE_MS * Math.min(1 + this.#failures / 2, 4);
    this.#expectAnswer(patience);
    socket.onopen = () => {
      this.#listener.onStatus(true);
      this.#ping(patience);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code !== DO_NOT_RECONNECT || this.#mayGetCookie()) return this.#reconnectSoon();
      this.end();
      this.#listener.onRefused(this.#lastError.message);
    };
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "error") {
      this.#lastError = frame;
    } else {
      this.#failures = 0;
      this.#wasAdmitted = true;
    }
    // Only a pong shows life: any other frame may have been waiting since before the phone slept.
    if (frame.type === "pong") {
      clearTimeout(this.#watchdog);
      this.#clockOffset = frame.now - Date.now();
    }
    this.#listener.onFrame(frame);
  }

  /** Signing in from another tab ends the old cookie a moment before the new one arrives. */
  #mayGetCookie() {
    const isUnknown = this.#lastError.code === "unauthenticated";
    return isUnknown && this.#wasAdmitted && this.#failures <= RETRIES_FOR_A_COOKIE;
  }

  #wake() {
    if (this.#isEnded) return;
    this.#failures = 0;
    if (this.isOpen) this.#ping(PATIENCE_ON_WAKING_MS);
    else this.#connect();
  }

  /** @param {number} patience */
  #ping(patience) {
    if (!this.isOpen) return;
    this.send({ type: "ping" });
    this.#expectAnswer(patience);
  }

  /** @param {number} patience */
  #expectAnswer(patience) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#reconnectSoon(), patience);
  }

  #reconnectSoon() {
    this.#hangUp();
    this.#listener.onStatus(false);
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // At random, so that a restarted server is not met by every page at once.
    this.#retry = setTimeout(() => this.#connect(), (longest * (1 + Math.random())) / 2);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearTimeout(this.#watchdog);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }
}
