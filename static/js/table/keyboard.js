// Keys pressed outside a text field are shortcuts, or else stray typing, which does nothing.
//
// Someone who believes that they are in the chat types a sentence, whose letters, spaces and Enter
// would each press something. So the first key that is no shortcut takes back what the keys before
// it did, and all keys are then ignored up to an Enter, an Esc, a Tab or a click.

import { toast } from "../lib/announcer.js";
import { gettext } from "../lib/i18n.js";
import { isCharacter, readsAsChat, shortcutKey } from "./layouts.js";

/**
 * @typedef {object} Shortcut
 * @property {string} name
 * @property {() => void} [now] What it does at once. That is never a move or a setting.
 * @property {() => void} [takeBack] Undoes `now`.
 * @property {{ms: number, run: () => void}} [later] Runs only if no stray key comes in that time.
 * @property {() => boolean} [allowsEnter] Without this, an Enter after it is stray.
 * @property {boolean} [isNative] The browser acts on the key as usual.
 */
/**
 * @callback ShortcutFor
 * @param {string} key
 * @param {string | undefined} after The name of the shortcut before it.
 * @param {boolean} isFirst Whether it could be the first key of a word.
 * @returns {Shortcut | undefined}
 */

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=number], [readonly])";
const PRESSED_BY_SPACE = "button, summary, [type=checkbox], [type=radio]";
const SPACE_WAIT_MS = 400;
const PAUSE_BETWEEN_WORDS_MS = 1500;

export class Keyboard {
  /** The shortcuts of the keys pressed so far. @type {Shortcut[]} */
  #pressed = [];
  #typed = "";
  #isStray = false;
  #lastKeyAt = 0;
  #waiting = 0;
  #shortcutFor;

  /** @param {ShortcutFor} shortcutFor */
  constructor(shortcutFor) {
    this.#shortcutFor = shortcutFor;
    addEventListener("keydown", (event) => this.#onKey(event), true);
    addEventListener("click", ({ isTrusted }) => isTrusted && this.#finish(), true);
    addEventListener("paste", () => document.activeElement?.matches("input") || this.#goStray());
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    // Filling in a form from memory sends events that have no key.
    if (!(target instanceof HTMLElement) || key === undefined) return;
    if (isCommand && !event.getModifierState("AltGraph")) return;
    if (key === "Escape" && !this.#pressed.at(-1)?.allowsEnter) this.#takeBack();
    if (key === "Escape" || key === "Tab") this.#finish();
    else if (target.matches(TEXT_FIELD) && !this.#isStray && !event.repeat) this.#finish();
    else if (key === "Enter") this.#onEnter(event);
    else if (isCharacter(event)) this.#onCharacter(event, target);
  }

  /** @param {KeyboardEvent} event */
  #onEnter(event) {
    const last = this.#pressed.at(-1);
    const isStray = this.#isStray || (last && (!last.allowsEnter?.() || readsAsChat(this.#typed)));
    if (isStray || event.repeat) event.preventDefault();
    if (isStray) {
      this.#takeBack();
      toast(gettext("That was not typed in a text field, so it did nothing."));
    }
    this.#finish();
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target */
  #onCharacter(event, target) {
    const hasPaused = event.timeStamp - this.#lastKeyAt > PAUSE_BETWEEN_WORDS_MS;
    this.#lastKeyAt = event.timeStamp;
    if (this.#isStray) {
      if (hasPaused) this.#goStray();
      return event.preventDefault();
    }
    if (target.matches(TEXT_FIELD)) return;
    const after = this.#pressed.at(-1)?.name;
    const isFirst = !after || hasPaused;
    const shortcut =
      controlKey(target, event.key, after, isFirst) ??
      this.#shortcutFor(shortcutKey(event), after, isFirst);
    if (!shortcut?.isNative) event.preventDefault();
    if (event.repeat) return;
    if (!shortcut) return this.#goStray();
    this.#typed = (after ? this.#typed : "") + event.key;
    this.#pressed.push(shortcut);
    shortcut.now?.();
    clearTimeout(this.#waiting);
    if (shortcut.later) this.#waiting = setTimeout(() => this.#finish(), shortcut.later.ms);
  }

  #goStray() {
    this.#takeBack();
    this.#isStray = true;
    toast(gettext("You are not in a text field, so typing is ignored. Press Esc to start again."));
  }

  #takeBack() {
    clearTimeout(this.#waiting);
    for (const { takeBack } of this.#pressed.splice(0).reverse()) takeBack?.();
  }

  /** No more keys belong with these, so what was waiting can be done. */
  #finish() {
    clearTimeout(this.#waiting);
    this.#isStray = false;
    for (const { later } of this.#pressed.splice(0)) later?.run();
  }
}

/**
 * The keys that belong to the focused control: Space, and a number field's digits.
 * @param {HTMLElement} target @param {string} key @param {string | undefined} after
 * @param {boolean} isFirst @returns {Shortcut | undefined}
 */
function controlKey(target, key, after, isFirst) {
  if (target instanceof HTMLInputElement && target.type === "number") {
    const { value } = target;
    const takeBack = () => Object.assign(target, { value });
    const digit = { name: "digit", isNative: true, takeBack, allowsEnter: () => true };
    return /^(\d|Backspace)$/.test(key) ? digit : undefined;
  }
  if (key !== " " || !(isFirst || after === "space")) return undefined;
  const isList = target instanceof HTMLSelectElement;
  const isControl = isList || target.matches(PRESSED_BY_SPACE);
  const run = () => isControl && (isList ? target.showPicker?.() : target.click());
  return { name: "space", isNative: !isControl, later: { ms: SPACE_WAIT_MS, run } };
}
