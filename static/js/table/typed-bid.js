// A bid typed as people say it. The server reads it; the picker previews it; Enter makes it.
//
// Typing that began outside the field may be meant for the chat, where "k" and "bs" are common.
// So it takes a second Enter, until the player goes to the field on purpose.

/** @import { Call } from "./call.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Room } from "./room.js" */

import { urlUnder } from "../components/catalog.js";
import { retract, toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { get } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

const PREVIEW_AFTER_MS = 150;
// As the slash key types it, with or without a Chinese input method.
const LEADING_SLASH = /^[/／、]/;
// One word with a digit in it, such as "55" or "4k".
const SHORTHAND = /^\S*\p{Nd}\S*$/u;

export class TypedBid {
  #form = find("#typed-form", HTMLFormElement);
  #field = find("#typed-bid", HTMLInputElement);
  #room;
  #draft;
  #call;
  #previewing = 0;
  /** The turn that could be called at the last keystroke. @type {number | null} */
  #typedAgainst = null;
  #beganOutside = false;
  /** Since the last typed move, something was typed in the chat, or nowhere. */
  #hasTypedElsewhere = false;
  /** The turn in which the text had its first Enter. @type {number | null} */
  #enteredIn = null;
  #question = "";

  /** @param {Room} room @param {Draft} draft @param {Call} call */
  constructor(room, draft, call) {
    this.#room = room;
    this.#draft = draft;
    this.#call = call;
    this.#field.addEventListener("input", () => this.#onInput());
    this.#field.addEventListener("pointerdown", () => this.#trust());
    this.#field.addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Escape" || isComposing) return;
      this.#clear();
      draft.clear();
      find("#picker").focus();
    });
    document.getElementById("chat")?.addEventListener("input", () => this.suspectChat());
    onSubmit(this.#form, async () => {
      this.#form.ariaBusy = "true";
      await this.#submit().catch(toast);
      this.#form.ariaBusy = null;
    });
    room.onState((state, previous) => {
      this.#form.hidden = !room.isPlaying;
      if (state.round !== previous?.round) this.#clear();
    });
  }

  get isOnShow() {
    return !this.#form.closest("[hidden]");
  }

  /** Takes the focus, and with it the key that is being pressed. @returns Whether it could. */
  takeTyping() {
    if (!this.isOnShow) return false;
    this.#beganOutside = true;
    this.#field.focus();
    this.#field.select();
    return true;
  }

  suspectChat() {
    this.#beganOutside = this.#hasTypedElsewhere = true;
  }

  #trust() {
    this.#beganOutside = this.#hasTypedElsewhere = false;
  }

  get #mayBeChat() {
    if (!this.#beganOutside || !document.getElementById("chat")) return false;
    return this.#hasTypedElsewhere || !SHORTHAND.test(this.#field.value);
  }

  #clear() {
    clearTimeout(this.#previewing);
    this.#field.value = "";
    this.#dropQuestion();
  }

  #dropQuestion() {
    if (this.#question) retract(this.#question);
    this.#question = "";
    this.#enteredIn = null;
  }

  #onInput() {
    if (LEADING_SLASH.test(this.#field.value)) {
      this.#field.value = this.#field.value.slice(1);
      this.#trust();
    }
    this.#dropQuestion();
    this.#typedAgainst = this.#room.mayCall ? this.#room.state.turn : null;
    clearTimeout(this.#previewing);
    this.#previewing = setTimeout(() => this.#preview(), PREVIEW_AFTER_MS);
  }

  /** @returns {Promise<string>} A legal bid, or "bs". */
  async #read() {
    const url = urlUnder(this.#form.action, this.#room.state.rules);
    url.searchParams.set("text", this.#field.value);
    const { move } = await get(url.href);
    const { catalog } = this.#room;
    if (move === "bs" || this.#draft.allows(catalog.bid(move))) return move;
    throw new Error(gettext("%(bid)s is too low.", { bid: catalog.bid(move).name }));
  }

  async #preview() {
    const text = this.#field.value;
    const move = await this.#read().catch(() => null);
    if (this.#field.value !== text) return;
    if (move && move !== "bs") this.#draft.choose(this.#room.catalog.bid(move));
    else this.#draft.clear();
  }

  async #submit() {
    if (!this.#field.value.trim()) return;
    const room = this.#room;
    const { turn } = room.state;
    const seenTurn = (this.#typedAgainst ?? turn) === turn ? this.#call.seenTurn : null;
    const mustAsk = this.#mayBeChat && this.#enteredIn !== turn;
    this.#enteredIn = turn;
    this.#field.select(); // If no move comes of it, the next sentence takes its place.
    const move = await this.#read();
    const isCall = move === "bs";
    if (isCall && !room.mayCall) return toast(whyNoCall(room));
    if (!isCall && !(room.mayBid && room.state.turn === turn)) {
      return toast(gettext("It is not your turn."));
    }
    if (mustAsk) return this.#ask(move);
    this.#hasTypedElsewhere = false;
    this.#clear();
    // On a touch screen the keyboard would go on covering the table.
    if (matchMedia("(pointer: coarse)").matches) find("#picker").focus();
    if (isCall) this.#call.make(seenTurn);
    else room.move(move);
  }

  /** @param {string} move */
  #ask(move) {
    this.#question =
      move === "bs"
        ? gettext("Press Enter again to call BS.")
        : gettext("Press Enter again to bid %(bid)s.", { bid: this.#room.catalog.bid(move).name });
    toast(this.#question);
  }
}

/** @param {Room} room */
function whyNoCall({ state }) {
  const last = state.phase === "bidding" && state.bids.at(-1);
  if (!last) return gettext("There is no bid to call.");
  if (last.seat === state.you.seat) return gettext("You cannot call your own bid.");
  return gettext("It is not your turn.");
}
