// Call BS. A first press arms the call and a second makes it, on a bid that the player has seen.

/** @import { State } from "../protocol" */
/** @import { Draft } from "./draft.js" */
/** @import { Room } from "./room.js" */

import { announce, toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { settings } from "../lib/settings.js";

const ARMED_MS = 5000;
// When a new bid replaces one that could be called, a press this soon was meant for the old one.
const NOTICING_MS = 1000;

export class Call {
  #button = find("#call", HTMLButtonElement);
  #room;
  #draft;
  /** The turn and the picked bid when the call was armed. A change to either disarms it. */
  #armedIn = "";
  #disarming = 0;
  /** Runs while the last bid is too new to have been seen. */
  #noticing = 0;
  /** @type {number | null} */
  #turnAtTouch = null;

  /** @param {Room} room @param {Draft} draft */
  constructor(room, draft) {
    this.#room = room;
    this.#draft = draft;
    this.#button.addEventListener("pointerdown", () => {
      this.#turnAtTouch = this.seenTurn;
    });
    // A click by a key or a screen reader has no `detail`, and no touch before it.
    this.#button.addEventListener("click", ({ detail }) => {
      const turn = detail ? this.#turnAtTouch : this.seenTurn;
      if (this.#isArmed || !settings.confirmCall) this.make(turn);
      else this.#arm(turn);
    });
    room.onState((state, previous) => this.#follow(state, previous));
  }

  get #isArmed() {
    return this.#armedIn !== "";
  }

  /** The turn that a call begun now would answer. None while its bid is too new to be seen. */
  get seenTurn() {
    return this.#noticing ? null : this.#room.state?.turn;
  }

  /** @param {number | null} turn The `seenTurn` when the player began to press. */
  #arm(turn) {
    if (!this.#checkSeen(turn)) return;
    this.#armedIn = this.#situation;
    clearTimeout(this.#disarming);
    this.#disarming = setTimeout(() => this.#disarm(), ARMED_MS);
    this.#room.refresh();
    announce(gettext("Press again to call BS."));
  }

  #disarm() {
    this.#armedIn = "";
    this.#room.refresh();
  }

  /** @param {number | null} turn The `seenTurn` when the player began to press. */
  make(turn) {
    if (!this.#checkSeen(turn)) return;
    // The button is about to be disabled, which would strand a keyboard on it.
    if (document.activeElement === this.#button) find("#picker").focus();
    this.#room.move("bs");
  }

  get #situation() {
    return JSON.stringify([this.#room.state.turn, this.#draft.trail, this.#draft.bid]);
  }

  /** Whether there is a bid to call, and the player has seen it. @param {number | null} turn */
  #checkSeen(turn) {
    if (!this.#room.mayCall) return false;
    if (turn === this.#room.state.turn) return true;
    toast(gettext("A new bid has just come in, so no call was made. Have a look at it first."));
    return false;
  }

  /** @param {State} state @param {State | undefined} previous */
  #follow(state, previous) {
    if (previous && previous.turn !== state.turn) {
      clearTimeout(this.#noticing);
      const isReplaced = previous.you.can_call && state.you.can_call;
      this.#noticing = isReplaced ? setTimeout(() => this.#onNoticed(), NOTICING_MS) : 0;
    }
    const button = this.#button;
    button.disabled = !this.#room.mayCall;
    button.ariaDisabled = this.#noticing ? "true" : null;
    if (button.disabled || this.#armedIn !== this.#situation) this.#armedIn = "";
    button.toggleAttribute("data-armed", this.#isArmed);
    button.textContent = this.#isArmed ? gettext("Sure? Call BS") : gettext("Call BS");
  }

  #onNoticed() {
    this.#noticing = 0;
    this.#room.refresh();
  }
}
