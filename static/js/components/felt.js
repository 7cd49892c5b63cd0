// One moment of a round, live or replayed: the seats, the last bid, and the nearest hand.

/** @import { SeatBid, ShownSeat } from "../protocol" */
/** @import { Catalog } from "./catalog.js" */

import { el, find, redraw, spoken } from "../lib/dom.js";
import { gettext, percent } from "../lib/i18n.js";
import { lastBid } from "./bids.js";
import { cardNames, cardRow, dealtCards, largeCard, smallCard } from "./cards.js";
import { drawSeat, drawSeats } from "./seats.js";

/**
 * @typedef {object} FeltView
 * @property {string} deal Changes with each deal.
 * @property {ShownSeat[]} seats
 * @property {SeatBid[]} bids
 * @property {number | null} toMove
 * @property {number} limit
 * @property {number} nearest The seat at the near edge.
 * @property {number | null} viewer The seat to call "you".
 * @property {string[]} hand The nearest seat's cards, if they are known.
 * @property {string[]} common
 * @property {string[][]} [hands] Everyone's, to show face up.
 * @property {number} [chance] Of the last bid.
 * @property {Map<number | null, string>} [remarks] What has just been said, by player.
 */

const LARGEST_FAN = 8;

/** @param {Catalog} catalog @param {FeltView} view */
export function drawFelt(catalog, view) {
  const { nearest } = view;
  const seats = view.seats.map((_, index) => seatView(catalog, view, index));
  drawSeat(find("#near-seat"), seats[nearest], catalog);
  drawSeats(find("#seats"), [...seats.slice(nearest + 1), ...seats.slice(0, nearest)], catalog);
  drawCentre(catalog, view);
  drawCommon(catalog, view);
  drawHand(catalog, view);
}

/** @param {Catalog} catalog @param {FeltView} view @param {number} index */
function seatView(catalog, { seats, bids, toMove, limit, nearest, hands, remarks }, index) {
  const latest = bids.findLast((bid) => bid.seat === index);
  return {
    seat: seats[index],
    index,
    limit,
    isToMove: toMove === index,
    bid: latest && catalog.bid(latest.bid),
    faceUp: index === nearest ? undefined : hands?.[index],
    remark: remarks?.get(seats[index].player),
  };
}

/** @param {Catalog} catalog @param {FeltView} view */
function drawCentre(catalog, { seats, bids, toMove, viewer, chance }) {
  const last = bids.at(-1);
  const bid = last && catalog.bid(last.bid);
  const seat = last?.seat ?? toMove ?? 0;
  const other = seat === viewer ? null : seats[seat];
  const opening = other ? gettext("%(name)s opens", { name: other.label }) : gettext("You open");
  redraw(find("#last-bid"), [bid, other?.label], () =>
    bid ? lastBid(bid, other) : [el("p", { class: "bid-opening" }, opening)],
  );
  find("#last-bid-chance").textContent =
    chance === undefined ? "" : gettext("%(chance)s likely", { chance: percent(chance) });
}

/** @param {Catalog} catalog @param {FeltView} view */
function drawCommon(catalog, { deal, common }) {
  find("#common").hidden = !common.length;
  redraw(find("#common-cards"), [deal, common], () => [
    cardRow(dealtCards(common, catalog)),
    spoken(cardNames(common, catalog)),
  ]);
}

/** @param {Catalog} catalog @param {FeltView} view */
function drawHand(catalog, { deal, hand }) {
  const element = find("#hand");
  const isCrowded = hand.length > LARGEST_FAN;
  element.toggleAttribute("data-crowded", isCrowded);
  redraw(element, [deal, hand], () => [
    cardRow(dealtCards(hand, catalog, isCrowded ? smallCard : largeCard)),
    spoken(cardNames(hand, catalog)),
  ]);
}
