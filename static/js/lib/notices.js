// What moderators have to say, at the top of the page.

import { announce } from "./announcer.js";
import { withLocalMoments } from "./dates.js";
import { button, el, find, icon } from "./dom.js";
import { gettext } from "./i18n.js";

// A longer delay overflows, and the timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * A notice replaces the last one of its kind, and one with no message only removes it.
 * @param {{code: string, message: string, ends_at?: number | null}} frame
 * @param {number} now By the server's clock.
 */
export function showNotice({ code, message, ends_at }, now) {
  remove(code);
  if (!message) return;
  const text = el("p", {}, withLocalMoments(message));
  const notice = el("div", { class: "note", "data-notice": code }, text);
  const dismiss = { class: "icon-button", "aria-label": gettext("Dismiss") };
  notice.append(button(icon("close"), () => notice.remove(), dismiss));
  find("#notices").append(notice);
  announce(message);
  if (ends_at) setTimeout(() => notice.remove(), Math.min(ends_at - now, LONGEST_TIMER_MS));
}

/** For a new socket: a sanction may have been lifted while there was none. */
export function dropSanctionNotices() {
  remove("mute");
  remove("rename");
}

/** @param {string} code */
function remove(code) {
  find("#notices")
    .querySelector(`[data-notice="${CSS.escape(code)}"]`)
    ?.remove();
}
