// The position that the server has put in the page, as a table would hold it.

/** @import { State } from "../protocol" */
/** @import { OpenSocket } from "../table/room.js" */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

// A try that has had no answer for this long can be made again.
const PATIENCE_MS = 20_000;

/** @type {State & {hands?: string[][]}} Only the keys that the felt and the picker read. */
export const position = {
  type: "state",
  version: 0,
  turn: 0,
  phase: "bidding",
  watchers: [],
  ...JSON.parse(find("#position").textContent ?? ""),
};
for (const seat of position.seats) seat.connected = true;

/** Stands in for a table's socket: one state comes in, and a move goes out as a form. @type {OpenSocket} */
export function openForm(_path, onFrame) {
  onFrame(position);
  return {
    isOpen: true,
    now: Date.now,
    end() {},
    send() {},
    /** @param {{type: string, move?: string}} request */
    insist({ move = "" }) {
      find("#try [name=move]", HTMLInputElement).value = move;
      find("#try", HTMLFormElement).submit();
      const lost = { code: "lost", message: gettext("The server cannot be reached. Try again.") };
      return new Promise((settle) => setTimeout(settle, PATIENCE_MS, lost));
    },
  };
}
