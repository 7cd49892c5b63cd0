// Whatever is typed outside a text field goes to the bid field.
//
// Where there is none, as in the lobby or under a sheet, the typing is stray. Its spaces and its
// Enter would press the focused control, so keys are ignored up to an Enter, Esc, Tab or click.

/** @import { Picker } from "./picker.js" */
/** @import { TypedBid } from "./typed-bid.js" */

import { toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { settings } from "../lib/settings.js";
import { isSheetOpen, openSheet } from "../lib/sheets.js";

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=number], [readonly])";
const PRESSED_BY_SPACE = "button, summary, select, [type=checkbox], [type=radio]";
const PRESSED_BY_ENTER = "a, button:enabled, summary, input, select";
// Any other key with a name, such as "Shift", types nothing.
const TYPING = /^(?![A-Z]\w+$)|^(Dead|Process|Unidentified)$/;
// A space may be the start of a sentence.
const SPACE_WAIT_MS = 400;

/** @param {TypedBid} typedBid @param {Picker} picker */
export function mountKeyboard(typedBid, picker) {
  let isStray = false;
  /** A Space that has yet to press its control. @type {{timer: number, press(): void} | undefined} */
  let space;
  /** Puts back the number that the first digits of "3 more" have changed. @type {(() => void) | undefined} */
  let restoreNumber;

  const hasShortcuts = () => settings.shortcuts && !isSheetOpen();

  function startAfresh() {
    isStray = false;
    restoreNumber = undefined;
  }

  function dropSpace() {
    clearTimeout(space?.timer);
    space = undefined;
  }

  /** @param {Event} event */
  function onTyping(event) {
    dropSpace();
    if (hasShortcuts() && typedBid.takeTyping()) return;
    event.preventDefault();
    restoreNumber?.();
    typedBid.suspectChat();
    if (!isStray) {
      toast(
        gettext("You are not in a text field, so typing is ignored. Press Esc to start again."),
      );
    }
    isStray = true;
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target */
  function onSpace(event, target) {
    const isControl = target.matches(PRESSED_BY_SPACE);
    if (isControl) event.preventDefault();
    dropSpace();
    const press = () => {
      dropSpace();
      if (target instanceof HTMLSelectElement) target.showPicker?.();
      else if (isControl) target.click();
    };
    space = { timer: setTimeout(press, SPACE_WAIT_MS), press };
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target */
  function onEnter(event, target) {
    if (isStray || space) {
      event.preventDefault();
      toast(gettext("That was not typed in a text field, so it did nothing."));
    } else if (hasShortcuts() && !target.matches(PRESSED_BY_ENTER)) {
      event.preventDefault();
      find("#confirm").click();
    }
    dropSpace();
    startAfresh();
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target */
  function onCharacter(event, target) {
    const { key } = event;
    if (isStray) onTyping(event);
    else if (target.matches("[type=number]") && /^\d$/.test(key)) {
      const { value } = /** @type {HTMLInputElement} */ (target);
      restoreNumber ??= () => Object.assign(target, { value });
    } else if (key === " " && !restoreNumber) onSpace(event, target);
    else if (/[?؟]/.test(key) && hasShortcuts() && document.getElementById("keyboard")) {
      event.preventDefault();
      openSheet("keyboard");
    } else onTyping(event);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    // Filling in a form from memory sends events that have no key.
    if (!(target instanceof HTMLElement) || key === undefined) return;
    if (isCommand && !event.getModifierState("AltGraph")) return;
    if (key === "Tab") space?.press();
    if (key === "Enter" && event.repeat) event.preventDefault();
    else if (key === "Escape" || key === "Tab" || target.matches(TEXT_FIELD)) startAfresh();
    else if (key === "Enter") onEnter(event, target);
    else if (key === "Backspace" && hasShortcuts() && typedBid.isOnShow) picker.back();
    else if (TYPING.test(key)) onCharacter(event, target);
  }

  addEventListener("keydown", onKey, true);
  addEventListener("click", ({ isTrusted }) => isTrusted && startAfresh(), true);
  addEventListener("paste", (event) => document.activeElement?.matches("input") || onTyping(event));
}
