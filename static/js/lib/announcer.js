// Passing messages. An open sheet makes the page inert, so each has live regions of its own.

import { withLocalMoments } from "./dates.js";
import { el, find } from "./dom.js";

const KEPT_LINES = 8;
const TOAST_MS = 5000;

/** Tell screen readers. @param {string} text */
export function announce(text) {
  const log = liveRegion(".announcer");
  log.append(el("p", {}, withLocalMoments(text)));
  if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}

/** Tell everyone, for a few seconds. @param {string | Error} message */
export function toast(message) {
  const text = message instanceof Error ? message.message : message;
  const line = el("p", { class: "toast" }, withLocalMoments(text));
  liveRegion(".toasts").replaceChildren(line);
  setTimeout(() => line.remove(), TOAST_MS);
}

/** Removes each message that holds these words, such as a deleted player's name. @param {string} words */
export function retract(words) {
  for (const line of document.querySelectorAll(".announcer p, .toast")) {
    if (line.textContent.includes(words)) line.remove();
  }
}

/** @param {string} selector */
function liveRegion(selector) {
  return find(selector, HTMLElement, document.querySelector("dialog:modal") ?? find("#live"));
}
