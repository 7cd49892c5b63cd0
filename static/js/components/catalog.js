// The server's list of bids, indexed. It is all that the browser knows of the rules.

/** @import { Bid, CatalogData } from "../protocol" */

export class Catalog {
  #byNotation;

  /** @param {CatalogData} data */
  constructor({ bids, kinds, ranks, suits }) {
    this.bids = bids;
    this.kinds = kinds;
    this.ranks = ranks;
    this.suits = suits;
    this.#byNotation = new Map(bids.map((bid) => [bid.bid, bid]));
  }

  /** @param {string} notation */
  bid(notation) {
    return /** @type {Bid} */ (this.#byNotation.get(notation));
  }

  /** The bids that these taps can lead to, lowest first. @param {string[]} taps */
  reachedBy(taps) {
    return this.bids.filter(({ paths }) =>
      paths.some((path) => taps.every((tap, index) => path[index] === tap)),
    );
  }

  /** The name of a rank, a suit or a kind. @param {string} symbol */
  nameOf(symbol) {
    const entry =
      this.ranks.find(({ rank }) => rank === symbol) ??
      this.suits.find(({ suit }) => suit === symbol) ??
      this.kinds.find(({ kind }) => kind === symbol);
    return entry?.name ?? symbol;
  }
}
