// The seats round the felt. They draw any moment of a game, live or replayed.

/** @import { Bid, ShownSeat } from "../protocol" */
/** @import { Catalog } from "./catalog.js" */

import { el, keyedChildren, redraw, spoken } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { bidShorthand, cardNames, cardRow, dealtCards } from "./cards.js";
import { absence, avatar, limitMeter, nameTag } from "./people.js";

/**
 * @typedef {object} SeatView
 * @property {ShownSeat} seat
 * @property {number} index
 * @property {number} limit
 * @property {boolean} isToMove
 * @property {Bid} [bid] Its latest in this round.
 * @property {string[]} [faceUp] Its hand, where a replay shows it.
 * @property {string} [remark] What it has just said in the chat.
 */

const MOST_BACKS = 7;

/**
 * @param {HTMLElement} list @param {SeatView[]} views In turn order, from the viewer's left.
 * @param {Catalog} catalog
 */
export function drawSeats(list, views, catalog) {
  const keys = views.map(({ index }) => String(index));
  list.dataset.count = String(views.length);
  keyedChildren(list, keys, () => el("li", { class: "seat" })).forEach((item, place) => {
    drawSeat(item, views[place], catalog);
  });
}

/** @param {HTMLElement} element @param {SeatView} view @param {Catalog} catalog */
export function drawSeat(element, view, catalog) {
  const { seat, index, limit, isToMove, faceUp, remark } = view;
  element.toggleAttribute("data-to-move", isToMove);
  element.toggleAttribute("data-out", seat.out);
  redraw(element, view, () => [
    el("span", { class: "seat-figure" }, avatar(seat, index), !seat.out && backs(seat.cards)),
    nameTag(seat),
    limitMeter(seat.cards, limit),
    faceUp && el("span", { class: "face-up" }, cardRow(dealtCards(faceUp, catalog))),
    faceUp && spoken(cardNames(faceUp, catalog)),
    el("span", { class: "seat-status" }, ...status(view)),
    remark && el("span", { class: "remark", "aria-hidden": "true" }, el("bdi", {}, remark)),
  ]);
}

/** @param {number} cards */
function backs(cards) {
  const fan = Array.from({ length: Math.min(cards, MOST_BACKS) }, (_, place) => {
    const back = el("i");
    back.style.setProperty("--place", String(place));
    return back;
  });
  fan[0]?.append(String(cards));
  return el("span", { class: "backs", "aria-hidden": "true" }, ...fan.reverse());
}

/** @param {SeatView} view */
function status({ seat, isToMove, bid }) {
  if (seat.out) return [el("span", { class: "tag" }, gettext("Out"))];
  if (absence(seat)) return [el("span", { class: "tag" }, absence(seat))];
  if (!isToMove) return [bid && bidShorthand(bid)];
  const dots = [el("i"), el("i"), el("i")];
  return [el("span", { class: "thinking" }, ...dots, spoken(gettext("To move")))];
}
