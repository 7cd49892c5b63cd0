// The reveal as it happens, and the sheet that reopens the last one.

/** @import { RevealView } from "../components/reveal.js" */
/** @import { State } from "../protocol" */
/** @import { Room } from "./room.js" */

import { bidListItems } from "../components/bids.js";
import { namesGone } from "../components/people.js";
import { revealParts } from "../components/reveal.js";
import { find, redraw } from "../lib/dom.js";

/** @param {State} state @returns {RevealView | null} */
export function revealView({ reveal, seats, rules, you }) {
  return reveal && { reveal, seats, limit: rules.lose_at, viewer: you.seat };
}

/** @param {Room} room */
export function mountReveals(room) {
  /** @param {string} selector @param {RevealView | null} view */
  function draw(selector, view) {
    const inputs = [view?.reveal, view?.seats.map(({ label }) => label)];
    redraw(find(selector), inputs, () => (view ? revealParts(view, room.catalog) : []));
  }

  function drawLastRound() {
    const view = revealView(room.state);
    draw("#last-reveal", view);
    const bids = view ? bidListItems(view.reveal.bids, view.seats, room.catalog) : [];
    find("#last-round-bids").replaceChildren(...bids);
  }

  find("#last-round").addEventListener("shown", drawLastRound);
  room.onState((state, previous) => {
    if (namesGone(state, previous).length) drawLastRound();
    find("[data-opens=last-round]", HTMLButtonElement).disabled = !state.reveal;
    draw("#reveal", state.phase === "reveal" ? revealView(state) : null);
  });
}
