// A socket, with what the player is told about it: reconnecting, refusals and notices.

/** @import { Frame } from "../protocol" */

import { announce } from "./announcer.js";
import { button, el, find, icon } from "./dom.js";
import { gettext } from "./i18n.js";
import { openSheet } from "./sheets.js";
import { Socket } from "./socket.js";

const LONG_OUTAGE_MS = 20_000;

let longOutage = 0;

/** @param {string} path @param {(frame: Frame) => void} onFrame @param {() => void} onOpen */
export function connect(path, onFrame, onOpen = () => {}) {
  return new Socket(path, {
    onFrame(frame) {
      if (frame.type === "notice") showNotice(frame.code, frame.message);
      else if (frame.type === "error" && frame.code === "unavailable") showOutage(true);
      else if (frame.type !== "pong" && frame.type !== "error") showOutage(false);
      onFrame(frame);
    },
    onStatus: (isOpen) => (isOpen ? onOpen() : showOutage(true)),
    onRefused: showDisconnected,
  });
}

/** For when the page will not reconnect by itself. @param {string} reason */
export function showDisconnected(reason) {
  showOutage(false);
  find("#refused-reason").textContent = reason;
  openSheet("refused");
}

/** @param {boolean} isDown */
export function showOutage(isDown) {
  const outage = find("#outage");
  if (outage.hidden !== isDown) return;
  outage.hidden = !isDown;
  find("#outage-reload").hidden = true;
  clearTimeout(longOutage);
  if (!isDown) return;
  announce(gettext("Reconnecting…"));
  longOutage = setTimeout(() => find("#outage-reload").removeAttribute("hidden"), LONG_OUTAGE_MS);
}

/** A notice replaces the last one of its kind. @param {string} code @param {string} message */
function showNotice(code, message) {
  const notices = find("#notices");
  notices.querySelector(`[data-notice="${CSS.escape(code)}"]`)?.remove();
  if (!message) return;
  const notice = el("div", { class: "note", "data-notice": code }, el("p", {}, message));
  const dismiss = { class: "icon-button", "aria-label": gettext("Dismiss") };
  notice.append(button(icon("close"), () => notice.remove(), dismiss));
  notices.append(notice);
  announce(message);
}
