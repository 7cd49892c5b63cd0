// This page's line to its room: the latest state in, requests out.

/** @import { Catalog } from "../components/catalog.js" */
/** @import { ChatLine, Frame, Request, Right, State } from "../protocol" */

import { toast } from "../lib/announcer.js";
import { connect, showDisconnected } from "../lib/connection.js";
import { gettext } from "../lib/i18n.js";

/** @typedef {{isMove: boolean, settle: (isAccepted: boolean) => void}} Unanswered */

const RESEND_EVERY_MS = 1000;
const WORTH_RESENDING = ["unavailable", "rate_limited"];

export class Room {
  /** @type {State | undefined} */
  #state;
  /** @type {((state: State, previous: State | undefined) => void)[]} */
  #views = [];
  /** @type {((lines: ChatLine[]) => void)[]} */
  #chatListeners = [];
  /** @type {Map<string | number, Unanswered>} */
  #unanswered = new Map();
  #socket;
  #newestVersion = 0;
  /** @type {number | null} */
  #answeredTurn = null;

  /** @param {string} socketPath @param {Catalog} catalog */
  constructor(socketPath, catalog) {
    this.catalog = catalog;
    this.#socket = connect(
      socketPath,
      (frame) => this.#receive(frame),
      () => this.#resume(),
    );
  }

  /** Views are drawn only once there is one. What a tap can reach before that must check. */
  get state() {
    return /** @type {State} */ (this.#state);
  }

  /** The seats in turn order, and then the watchers. None until the first state has come. */
  get members() {
    return this.#state ? [...this.#state.seats, ...this.#state.watchers] : [];
  }

  get isInPlay() {
    return this.state.phase === "bidding" || this.state.phase === "reveal";
  }

  get isYourTurn() {
    return this.state.phase === "bidding" && this.state.to_move === this.state.you.seat;
  }

  /** Your turn, and no move for it is on its way. */
  get mayMove() {
    return this.isYourTurn && this.#answeredTurn !== this.state.turn;
  }

  /** Seated, and not yet out. */
  get isPlaying() {
    return this.yourSeat?.out === false;
  }

  get isHost() {
    return this.state.host !== null && this.state.host === this.state.you.seat;
  }

  get yourSeat() {
    const { seats, you } = this.state;
    return you.seat === null ? undefined : seats[you.seat];
  }

  /** @param {Right} right */
  may(right) {
    return this.state.you.may.includes(right);
  }

  now() {
    return this.#socket.now();
  }

  /** @param {(state: State, previous: State | undefined) => void} view */
  onState(view) {
    this.#views.push(view);
  }

  /** @param {(lines: ChatLine[]) => void} listener */
  onChat(listener) {
    this.#chatListeners.push(listener);
  }

  /** Draw the same state again, after a change that only this page knows of. */
  refresh() {
    if (this.#state) this.#show(this.#state);
  }

  /** Sent again and again until the server answers. @param {string} move */
  async move(move) {
    if (!this.mayMove) return;
    const { turn } = this.state;
    this.#answeredTurn = turn;
    this.refresh();
    const isAccepted = await this.#send({ type: "move", turn, move }, true);
    if (!isAccepted && this.#answeredTurn === turn) this.#answeredTurn = null;
    this.refresh();
  }

  /**
   * Sent once, as only moves are safe to repeat. A refusal is shown to the player.
   * @param {Request} request @returns {Promise<boolean>} Whether it was acked.
   */
  async ask(request) {
    if (this.#socket.isOpen) return this.#send(request, false);
    toast(gettext("Not connected. Try again in a moment."));
    return false;
  }

  /** @param {object} details @param {boolean} isMove @returns {Promise<boolean>} */
  #send(details, isMove) {
    // Not crypto.randomUUID, which plain HTTP lacks.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const frame = { ...details, id };
    this.#socket.send(frame);
    const resend = isMove ? setInterval(() => this.#socket.send(frame), RESEND_EVERY_MS) : 0;
    return new Promise((settle) => this.#unanswered.set(id, { isMove, settle })).finally(() =>
      clearInterval(resend),
    );
  }

  #resume() {
    // A new socket's first state is the truth, even from a database restored to an older version.
    this.#newestVersion = 0;
    for (const [id, { isMove }] of this.#unanswered) if (!isMove) this.#settle(id, false);
    if (this.#unanswered.size === 0) this.#answeredTurn = null;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state" && frame.version >= this.#newestVersion) {
      this.#newestVersion = frame.version;
      this.#show(frame);
      if (this.yourSeat?.away === "left") this.#stayAway();
    } else if (frame.type === "chat") {
      for (const listener of this.#chatListeners) listener(frame.lines);
    } else if (frame.type === "ack") {
      this.#settle(frame.id, true);
    } else if (frame.type === "error" && frame.id) {
      const request = this.#unanswered.get(frame.id);
      if (!request || (request.isMove && WORTH_RESENDING.includes(frame.code))) return;
      toast(frame.message);
      this.#settle(frame.id, false);
    }
  }

  /** You left from another tab. To reconnect would be to take the seat back unasked. */
  #stayAway() {
    this.#socket.end();
    showDisconnected(gettext("You have left this table."));
  }

  /** @param {string | number} id @param {boolean} isAccepted */
  #settle(id, isAccepted) {
    this.#unanswered.get(id)?.settle(isAccepted);
    this.#unanswered.delete(id);
  }

  /** @param {State} state */
  #show(state) {
    const previous = this.#state;
    this.#state = state;
    for (const view of this.#views) view(state, previous);
  }
}
