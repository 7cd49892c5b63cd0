// Each bid's exact chance given your hand, where the house rules allow it.

/** @import { Bid, State } from "../protocol" */
/** @import { Room } from "./room.js" */

import { get } from "../lib/http.js";

export class Odds {
  /** @type {Record<string, number>} */
  #chances = {};
  #deal = "";
  #room;
  #url;

  /** @param {Room} room @param {string} url */
  constructor(room, url) {
    this.#room = room;
    this.#url = url;
    room.onState((state) => this.#follow(state));
  }

  /** @param {Bid} bid @returns {number | undefined} */
  of(bid) {
    return this.#chances[bid.bid];
  }

  /** @param {State} state */
  async #follow({ phase, rules, game, round, you }) {
    const isShown = phase === "bidding" && rules.show_odds && you.hand.length > 0;
    const deal = isShown ? [game, round, you.hand].join() : "";
    if (deal === this.#deal) return;
    this.#deal = deal;
    this.#chances = {};
    if (!isShown) return;
    const answer = await get(this.#url).catch(() => null);
    if (deal !== this.#deal) return;
    if (answer?.round === round) {
      this.#chances = answer.chances;
      this.#room.refresh();
    } else {
      this.#deal = ""; // Asked again with the next state.
    }
  }
}
