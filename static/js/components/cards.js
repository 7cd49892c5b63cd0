// Cards, written "Kh". In a bid's picture "K?" is any King and "?h" is a heart.
// templates/components/card.html draws the same small card on pages without scripts.

/** @import { Bid } from "../protocol" */
/** @import { Catalog } from "./catalog.js" */

import { el, icon, shape, spoken, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

export const ANY = "?";
const COURT = "JQK";

/** @param {string} rank */
export function rankLabel(rank) {
  return rank === "T" ? "10" : rank;
}

/** A card whose rank and suit fill its face. @param {string} card */
export function smallCard(card) {
  const [rank, suit] = card;
  return blank(
    card,
    rank !== ANY && index(rank, { x: 20, y: suit === ANY ? 37 : 24.5, "font-size": 26 }),
    suit !== ANY && shape(suit, square(9.5, rank === ANY ? 17.5 : 31.5, 21)),
  );
}

/** A card with a corner index, to be read from a fan. @param {string} card */
export function largeCard(card) {
  const [rank, suit] = card;
  return blank(
    card,
    index(rank, { x: 10, y: 16, "font-size": 15 }),
    shape(suit, square(4.5, 19, 11)),
    shape(COURT.includes(rank) ? `court-${rank}` : suit, square(15, 31, 22)),
  );
}

/** @param {string[]} cards @param {Catalog} catalog */
export function cardNames(cards, catalog) {
  const names = cards.map(([rank, suit]) =>
    gettext("%(rank)s of %(suit)s", { rank: catalog.nameOf(rank), suit: catalog.nameOf(suit) }),
  );
  return names.join(", ");
}

/** Each card is told its place, so that they can move in turn. @param {HTMLElement[]} cards */
export function cardRow(cards) {
  cards.forEach((card, place) => {
    card.style.setProperty("--place", String(place));
  });
  return el("span", { class: "cards", "aria-hidden": "true" }, ...cards);
}

/** @param {Bid} bid */
export function bidPicture(bid) {
  return cardRow(bid.cards.map(smallCard));
}

/** A bid in a few characters, such as KK55, and in full for screen readers. @param {Bid} bid */
export function bidShorthand(bid) {
  const suit = bid.cards[0][1];
  const marks = bid.cards.map(([rank]) =>
    rank === ANY ? icon(suit) : el("span", {}, rankLabel(rank)),
  );
  return el(
    "span",
    { class: "shorthand", "data-suit": suit, title: bid.name },
    el("span", { "aria-hidden": "true" }, ...marks, suit !== ANY && icon(suit)),
    spoken(bid.name),
  );
}

/** @param {string} card @param {(Element | false)[]} marks */
function blank(card, ...marks) {
  const face = svg("svg", { viewBox: "0 0 40 56" }, ...marks);
  return el("span", { class: "card", "data-card": card, "data-suit": card[1] }, face);
}

/** @param {string} rank @param {Record<string, number>} place */
function index(rank, place) {
  return svg("text", place, rankLabel(rank));
}

/** @param {number} x @param {number} y @param {number} size */
function square(x, y, size) {
  return { x, y, width: size, height: size };
}
