// Passing messages. An open sheet makes the page inert, so each has live regions of its own.

import { withLocalMoments } from "./dates.js";
import { el, find } from "./dom.js";

const KEPT_LINES = 8;
// So that a deleted player's words leave the page.
const KEPT_MS = 30_000;
const TOAST_MS = 5000;

/** Tell screen readers. @param {string} text */
export function announce(text) {
  const log = liveRegion(".announcer");
  const line = log.appendChild(el("p", {}, withLocalMoments(text)));
  setTimeout(() => line.remove(), KEPT_MS);
  if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}

/** Tell everyone, for a few seconds. @param {string | Error} message */
export function toast(message) {
  const text = message instanceof Error ? message.message : message;
  const line = el("p", { class: "toast" }, withLocalMoments(text));
  liveRegion(".toasts").replaceChildren(line);
  setTimeout(() => line.remove(), TOAST_MS);
}

/** @param {string} selector */
function liveRegion(selector) {
  return find(selector, HTMLElement, document.querySelector("dialog:modal") ?? find("#live"));
}
