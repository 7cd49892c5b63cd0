// Single-key shortcuts. The "Keyboard" sheet and docs/playing.md list them.

/** @import { Call } from "./call.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Shortcut } from "./keyboard.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Room } from "./room.js" */

import { find } from "../lib/dom.js";
import { changeSettings, settings } from "../lib/settings.js";
import { closeSheet, isSheetOpen, openSheet } from "../lib/sheets.js";
import { Keyboard } from "./keyboard.js";

// Long enough for the next letter of "bbq", or of "very".
const CALL_WAIT_MS = 700;
const SOUND_WAIT_MS = 1000;
const KIND_KEYS = [..."1234567890"];

/** @param {Room} room @param {Draft} draft @param {Picker} picker @param {Call} call */
export function mountShortcuts(room, draft, picker, call) {
  const toggleSound = () => changeSettings({ sound: !settings.sound });
  /** @type {Record<string, Shortcut | undefined>} */
  const anywhere = {
    "?": opening("keyboard"),
    r: opening("rankings"),
    l: opening("last-round", () => find("[data-opens=last-round]").click()),
    m: opening("chat"),
    "/": { name: "type", now: () => find("#typed-bid").focus() },
    v: { name: "sound", later: { ms: SOUND_WAIT_MS, run: toggleSound } },
  };

  /** @param {string} name @param {() => void} now @returns {Shortcut} */
  function picking(name, now) {
    return { name, now, takeBack: () => draft.clear(), allowsEnter: () => Boolean(draft.bid) };
  }

  /** @param {string | undefined} after @returns {Shortcut} */
  function calling(after) {
    const turn = call.seenTurn;
    const shortcut = { name: "call", takeBack: () => call.disarm() };
    if (after !== "call" || !call.isArmed) return { ...shortcut, now: () => call.arm(turn) };
    const later = { ms: CALL_WAIT_MS, run: () => call.make(turn) };
    return { ...shortcut, now: () => call.markImminent(), later };
  }

  /**
   * A detail follows only a kind that was picked by its key, so that a lone "k" picks nothing.
   * @param {string} key @param {string | undefined} after @param {boolean} isFirst
   */
  function inARound(key, after, isFirst) {
    if (key === "backspace") return picking("step", () => picker.back());
    const isPicking = after === "step" && !draft.bid;
    const detail = isPicking && draft.trail.length && detailFor(key, picker.step.taps);
    if (detail) return picking("step", () => picker.pick(detail));
    if (key === "b" && after === "call") return calling(after);
    if (!isFirst && !(isPicking && !draft.trail.length)) return undefined;
    if (key === "b") return calling(after);
    if (key === "n") return picking("raise", () => picker.pickSmallestRaise());
    const kind = room.catalog.taps.kind[KIND_KEYS.indexOf(key)];
    return kind ? picking("step", () => picker.pickKind(kind)) : undefined;
  }

  const isListening = () => room.state && settings.shortcuts && !isSheetOpen();

  new Keyboard((key, after, isFirst) => {
    if (!isListening() || document.activeElement?.matches("input, select")) return undefined;
    const shortcut = room.state.phase === "bidding" ? inARound(key, after, isFirst) : undefined;
    return shortcut ?? (isFirst ? anywhere[key] : undefined);
  });

  document.addEventListener("keydown", (event) => {
    const isOnControl = document.activeElement?.matches(
      "a, button:enabled, summary, input, select",
    );
    if (event.key !== "Enter" || event.defaultPrevented || isOnControl || !isListening()) return;
    event.preventDefault();
    find("#confirm").click();
  });
}

/** A page need not have every sheet. @param {string} sheet @returns {Shortcut | undefined} */
function opening(sheet, open = () => openSheet(sheet)) {
  if (!document.getElementById(sheet)) return undefined;
  return { name: "sheet", now: open, takeBack: closeSheet, allowsEnter: isSheetOpen };
}

/**
 * A tap's key is its last character. 0 and 1 are also Ten.
 * @param {string} key @param {string[]} taps
 */
function detailFor(key, taps) {
  const keys = key === "0" || key === "1" ? [key, "t"] : [key];
  return taps.find((tap) => keys.includes(tap.slice(-1).toLowerCase()));
}
