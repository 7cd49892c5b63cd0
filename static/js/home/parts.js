// Keeps the home page's counts and tables up to date, with HTML from the server's templates.

import { find } from "../lib/dom.js";
import { Socket } from "../lib/socket.js";

export function followHomeParts() {
  const { socketPath = "", upUrl = "" } = find("#headcount").dataset;
  new Socket(socketPath, upUrl, {
    onFrame(frame) {
      if (frame.type !== "home") return;
      for (const [id, html] of Object.entries(frame.parts)) replaceInside(id, html);
    },
  });
}

/** @param {string} id @param {string} html */
function replaceInside(id, html) {
  const shown = document.getElementById(id);
  if (!shown) return;
  const next = /** @type {HTMLElement} */ (shown.cloneNode());
  next.innerHTML = html;
  if (next.isEqualNode(shown)) return;
  const focused = shown.contains(document.activeElement) && document.activeElement?.id;
  shown.replaceWith(next);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
