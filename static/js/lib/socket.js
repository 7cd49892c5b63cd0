// A socket that comes back by itself, and notices when it has died without closing.

/** @import { Frame, Refused } from "../protocol" */

/** @typedef {Pick<Refused, "code" | "message">} Refusal */

/**
 * "lost": a socket closed. "unreachable": the server does not answer over HTTP either.
 * "blocked": it does, and yet one socket after another fails to open.
 * @typedef {"lost" | "unreachable" | "blocked"} Cause
 */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} onFrame
 * @property {() => void} [onOpen]
 * @property {(cause: Cause) => void} [onDown]
 * @property {(reason: string, code: string) => void} [onRefused] It is not to be opened again.
 */

const DO_NOT_RECONNECT = 4403;
const PING_EVERY_MS = 10_000;
const PATIENCE_MS = 5000;
const PATIENCE_ON_WAKING_MS = 1000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
const RETRIES_FOR_A_COOKIE = 5;
const HANDSHAKES_BEFORE_BLOCKED = 3;
const RESEND_EVERY_MS = 1000;
const WORTH_RESENDING = ["unavailable", "rate_limited"];

/** Not crypto.randomUUID, which plain HTTP lacks. */
export function newRequestId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #probe = null;
  /** A change to this counts from the next time that it connects. */
  url;
  #upUrl;
  #listener;
  #failures = 0;
  #failedHandshakes = 0;
  #lastError = { code: "", message: "" };
  #wasAdmitted = false;
  #clockOffset = 0;
  #retry = 0;
  #watchdog = 0;
  #isEnded = false;
  /** By type. @type {Map<string, {id: string, settle: (refusal: Refusal | null) => void}>} */
  #insistedOn = new Map();

  /** @param {string} path @param {string} upUrl @param {Listener} listener */
  constructor(path, upUrl, listener) {
    this.#upUrl = upUrl;
    this.url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#ping(PATIENCE_MS), PING_EVERY_MS);
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.wake());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    // A form that leaves the page may also give the seat up, which is no outage to report.
    addEventListener("submit", (event) => event.defaultPrevented || this.end());
    addEventListener("pagehide", () => this.#hangUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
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

  /**
   * Sends a request that is safe to repeat until it is answered, or a newer one of its type is sent.
   * @template {{type: string}} Request
   * @param {Request} request @returns {Promise<Refusal | null>}
   */
  insist(request) {
    const frame = { ...request, id: newRequestId() };
    this.#insistedOn.get(frame.type)?.settle(null);
    this.send(frame);
    const resend = setInterval(() => this.send(frame), RESEND_EVERY_MS);
    return new Promise((settle) => {
      this.#insistedOn.set(frame.type, { id: frame.id, settle });
    }).finally(() => clearInterval(resend));
  }

  end() {
    this.#isEnded = true;
    this.#hangUp();
  }

  /** Firefox delays a handshake by up to a minute after failed ones, but never a request. */
  async #connectOnceServerAnswers() {
    this.#hangUp();
    const probe = new AbortController();
    this.#probe = probe;
    // Short at first, as the request may be sent on a connection from the phone's last network.
    const patience = Math.min(PATIENCE_ON_WAKING_MS * Math.max(1, this.#failures), PATIENCE_MS * 4);
    this.#watchdog = setTimeout(() => probe.abort(), patience);
    const answer = await fetch(this.#upUrl, { signal: probe.signal }).catch(() => null);
    if (this.#probe !== probe) return;
    // A proxy with no worker behind it answers 502 or so.
    if (answer && answer.status < 500) return this.#connect();
    this.#failedHandshakes = 0;
    this.#reconnectSoon("unreachable");
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    // A restarted server has a crowd to let in, and hanging up would only lengthen the wait.
    const patience = PATIENCE_MS * Math.min(1 + this.#failures / 2, 4);
    this.#expectAnswer(patience);
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      this.#failedHandshakes = 0;
      this.#listener.onOpen?.();
      this.#ping(patience);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      const isBlocked = !hasOpened && ++this.#failedHandshakes >= HANDSHAKES_BEFORE_BLOCKED;
      if (isBlocked) return this.#reconnectSoon("blocked");
      if (code !== DO_NOT_RECONNECT || this.#mayGetCookie()) return this.#reconnectSoon("lost");
      this.end();
      this.#listener.onRefused?.(this.#lastError.message, this.#lastError.code);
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
    for (const { id, settle } of this.#insistedOn.values()) {
      if (!("id" in frame) || frame.id !== id) continue;
      if (frame.type === "ack") settle(null);
      else if (!WORTH_RESENDING.includes(frame.code)) settle(frame);
    }
    this.#listener.onFrame(frame);
  }

  /** Signing in from another tab ends the old cookie a moment before the new one arrives. */
  #mayGetCookie() {
    const isUnknown = this.#lastError.code === "unauthenticated";
    return isUnknown && this.#wasAdmitted && this.#failures <= RETRIES_FOR_A_COOKIE;
  }

  /** Checks an open socket, and tries a closed one again at once. */
  wake() {
    if (this.#isEnded) return;
    this.#failures = 0;
    if (this.isOpen) this.#ping(PATIENCE_ON_WAKING_MS);
    else this.#connectOnceServerAnswers();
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
    this.#watchdog = setTimeout(() => this.#reconnectSoon("lost"), patience);
  }

  /** @param {Cause} cause */
  #reconnectSoon(cause) {
    // An open socket that went silent says more about the phone's network than about the server.
    const wasSilent = this.isOpen;
    this.#hangUp();
    this.#listener.onDown?.(cause);
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    const retry = () => (wasSilent ? this.#connect() : this.#connectOnceServerAnswers());
    // At random, so that a restarted server is not met by every page at once.
    this.#retry = setTimeout(retry, (longest * (1 + Math.random())) / 2);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearTimeout(this.#watchdog);
    this.#probe?.abort();
    this.#probe = null;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }
}
