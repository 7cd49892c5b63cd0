// The sheet that lists the kinds of bid, lowest first.

/** @import { Room } from "./room.js" */

import { bidPicture } from "../components/cards.js";
import { el, find, redraw } from "../lib/dom.js";

/** @param {Room} room */
export function mountRankings(room) {
  room.onState(() => {
    const { kinds } = room.catalog;
    redraw(find("#rankings-list"), kinds, () =>
      kinds.map(({ name, summary, example }) =>
        el("li", {}, el("h3", {}, name), el("p", {}, summary), bidPicture(example)),
      ),
    );
  });
}
