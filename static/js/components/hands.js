// A reveal's pool: the common cards and every hand, with the cards that count brought forward.

/** @import { Reveal } from "../protocol" */
/** @import { Catalog } from "./catalog.js" */
/** @import { RevealView } from "./reveal.js" */

import { el, icon, spoken } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { cardNames, cardRow, dealtCards, rankLabel } from "./cards.js";
import { badgeText, limitMeter, nameTag } from "./people.js";

const MOST_ABREAST = 9;
// On a phone, more hands than this go in two columns, if none is too long for half the width.
const MOST_IN_ONE_COLUMN = 7;
const LONGEST_IN_TWO_COLUMNS = 5;

/** @param {RevealView} view @param {Catalog} catalog */
export function revealedHands(view, catalog) {
  const { hands, common } = view.reveal;
  const rows = hands.flatMap((hand, seat) => (hand.length ? [handRow(view, seat, catalog)] : []));
  const longest = Math.max(...[common, ...hands].map((hand) => hand.length));
  const isPaired = rows.length > MOST_IN_ONE_COLUMN && longest <= LONGEST_IN_TWO_COLUMNS;
  if (common.length) rows.unshift(commonRow(view.reveal, catalog));
  const region = { role: "group", tabindex: 0, "aria-label": gettext("Everyone’s cards") };
  const list = el("ul", { "data-two-columns": isPaired }, ...rows);
  const element = el("div", { class: "hands", ...region }, list);
  const lines = Math.ceil(longest / MOST_ABREAST);
  const sizes = { hands: rows.length, lines, abreast: Math.ceil(longest / lines) };
  for (const [name, size] of Object.entries(sizes))
    element.style.setProperty(`--${name}`, `${size}`);
  for (const across of [3, 4]) {
    element.style.setProperty(`--rows-of-${across}`, String(Math.ceil(rows.length / across)));
  }
  return element;
}

/**
 * A card of the pool. A wild one that was used is labelled with what it stood for.
 * @param {string} card @param {Reveal} reveal @param {Catalog} catalog
 */
export function revealedCard(card, { used, stood_for }, catalog) {
  const [element] = dealtCards([card], catalog);
  element.toggleAttribute("data-used", used.includes(card));
  const need = stood_for.find((each) => each.card === card);
  if (need) {
    const label = { class: "stood-for", "data-suit": need.suit };
    element.append(el("b", label, "=", rankLabel(need.rank ?? ""), need.suit && icon(need.suit)));
  }
  return element;
}

/** @param {Reveal} reveal @param {Catalog} catalog */
function commonRow(reveal, catalog) {
  const owner = el("span", { class: "hand-owner" }, gettext("Common cards"));
  return el("li", { "data-common": true }, owner, ...cardsOf(reveal.common, reveal, catalog));
}

/** @param {RevealView} view @param {number} seat @param {Catalog} catalog */
function handRow({ reveal, seats, limit, viewer }, seat, catalog) {
  const hand = reveal.hands[seat];
  const isLoser = seat === reveal.loser;
  const held = hand.length + Number(isLoser);
  const role =
    (seat === reveal.bidder && gettext("Bid")) || (seat === reveal.caller && gettext("Called"));
  const { kind } = seats[seat];
  const badge = (kind === "bot" || kind === "program") && badgeText(kind);
  const you = gettext("You");
  const owner = el(
    "span",
    { class: "hand-owner" },
    nameTag(seat === viewer ? { name: you, label: you } : seats[seat]),
    isLoser && el("span", { class: "tag" }, held < limit ? "+1" : gettext("Out")),
    limitMeter(held, limit),
    el("span", { class: "hand-role" }, [role, badge].filter(Boolean).join(" · ")),
  );
  const marks = { "data-loser": isLoser, "data-yours": seat === viewer };
  return el("li", marks, owner, ...cardsOf(hand, reveal, catalog));
}

/** @param {string[]} cards @param {Reveal} reveal @param {Catalog} catalog */
function cardsOf(cards, reveal, catalog) {
  const row = cardRow(cards.map((card) => revealedCard(card, reveal, catalog)));
  return [row, spoken(cardNames(cards, catalog))];
}
