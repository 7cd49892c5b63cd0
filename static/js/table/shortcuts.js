// Single-key shortcuts. The "Keyboard" sheet and docs/playing.md list them.

/** @import { Picker } from "./picker.js" */
/** @import { Room } from "./room.js" */

import { find } from "../lib/dom.js";
import { changeSettings, settings } from "../lib/settings.js";
import { openSheet } from "../lib/sheets.js";

/** @param {Room} room @param {Picker} picker */
export function mountShortcuts(room, picker) {
  /** @type {Record<string, () => void>} */
  const anywhere = {
    "?": () => openSheet("keyboard"),
    r: () => openSheet("rankings"),
    l: () => find("[data-opens=last-round]").click(),
    m: () => openSheet("chat"),
    v: () => changeSettings({ sound: !settings.sound }),
  };
  /** @type {Record<string, () => void>} */
  const inARound = {
    "/": () => find("#typed-bid").focus(),
    n: () => picker.pickSmallestRaise(),
    b: () => find("#call").click(),
    backspace: () => picker.back(),
  };

  /** @param {string} key @param {Element} target */
  function actionFor(key, target) {
    if (key === "enter" && !target.matches("a, button:enabled, summary")) {
      return () => find("#confirm").click();
    }
    if (anywhere[key] || room.state.phase !== "bidding") return anywhere[key];
    const { taps } = picker;
    const isKindStep = taps[0] === room.catalog.kinds[0].kind;
    const symbol = key === "0" || key === "1" ? "t" : key;
    const tap = isKindStep ? taps[Number(key) - 1] : taps.find((t) => t.toLowerCase() === symbol);
    return tap ? () => picker.pick(tap) : inARound[key];
  }

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!(target instanceof Element) || !room.state) return;
    if (event.repeat && event.key === "Enter") event.preventDefault(); // One press, one move.
    if (event.key === "Escape" && target.id === "typed-bid") find("#picker").focus();
    if (!settings.shortcuts || event.repeat || event.ctrlKey || event.metaKey || event.altKey)
      return;
    if (target.matches("input, select, textarea") || document.querySelector(":modal")) return;
    const action = actionFor(event.key.toLowerCase(), target);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
