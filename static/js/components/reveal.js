// A called round: the verdict on the bid, and every hand turned up.

/** @import { Reveal, Seat } from "../protocol" */
/** @import { Catalog } from "./catalog.js" */

import { el, spoken } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { ANY, cardNames, cardRow, smallCard } from "./cards.js";
import { badgeText, limitMeter, nameTag } from "./people.js";

/**
 * @typedef {object} RevealView
 * @property {Reveal} reveal
 * @property {Seat[]} seats
 * @property {number} limit
 * @property {number | null} viewer The seat to call "you".
 */

const MOST_ABREAST = 9;

/** @param {RevealView} view @param {Catalog} catalog */
export function revealParts(view, catalog) {
  return [verdict(view, catalog), hands(view, catalog)];
}

/** Who takes a card, and why. @param {RevealView} view */
export function verdictSentence({ reveal, seats, viewer }) {
  const short = reveal.missing.length;
  if (reveal.loser === viewer) {
    if (reveal.made) return gettext("The cards are there, so you take a card for calling BS.");
    return ngettext(
      "The bid is %(count)s card short, so you take a card for making it.",
      "The bid is %(count)s cards short, so you take a card for making it.",
      short,
    );
  }
  const loser = { name: seats[reveal.loser].label };
  if (reveal.made) {
    return gettext("The cards are there, so %(name)s takes a card for calling BS.", loser);
  }
  return ngettext(
    "The bid is %(count)s card short, so %(name)s takes a card for making it.",
    "The bid is %(count)s cards short, so %(name)s takes a card for making it.",
    short,
    loser,
  );
}

/** @param {RevealView} view @param {Catalog} catalog */
function verdict(view, catalog) {
  const { made, used } = view.reveal;
  const bid = catalog.bid(view.reveal.bid);
  const stamp = el("span", { class: "stamp" }, made ? gettext("True") : gettext("BS!"));
  return el(
    "div",
    { class: "verdict", "data-made": made },
    el("h2", { class: "bid-name" }, bid.name),
    el("div", { class: "verdict-cards" }, cardRow(evidence(bid.cards, used)), stamp),
    el("p", { class: "verdict-sentence" }, verdictSentence(view)),
  );
}

/**
 * The bid's picture, with the cards that were found laid over it and the rest left as outlines.
 * @param {string[]} wanted @param {string[]} used
 */
function evidence(wanted, used) {
  const unplaced = new Set(used);
  return wanted.map((want) => {
    const found = [...unplaced].find((card) =>
      [...want].every((mark, place) => mark === ANY || mark === card[place]),
    );
    if (found) unplaced.delete(found);
    const card = smallCard(found ?? want);
    card.toggleAttribute("data-missing", !found);
    return card;
  });
}

/** @param {RevealView} view @param {Catalog} catalog */
function hands(view, catalog) {
  const rows = view.reveal.hands.flatMap((hand, seat) =>
    hand.length ? [handRow(view, seat, catalog)] : [],
  );
  const longest = Math.max(...view.reveal.hands.map((hand) => hand.length));
  const lines = Math.ceil(longest / MOST_ABREAST);
  const region = { role: "group", tabindex: 0, "aria-label": gettext("Everyone’s cards") };
  const element = el("div", { class: "hands", ...region }, el("ul", {}, ...rows));
  element.style.setProperty("--hands", String(rows.length));
  element.style.setProperty("--lines", String(lines));
  element.style.setProperty("--abreast", String(Math.ceil(longest / lines)));
  return element;
}

/** @param {RevealView} view @param {number} seat @param {Catalog} catalog */
function handRow({ reveal, seats, limit, viewer }, seat, catalog) {
  const hand = reveal.hands[seat];
  const isLoser = seat === reveal.loser;
  const held = hand.length + Number(isLoser);
  const cards = hand.map((notation) => {
    const card = smallCard(notation);
    card.toggleAttribute("data-used", reveal.used.includes(notation));
    return card;
  });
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
    // The role comes first, as a phone cuts this short beside a large hand.
    el("span", { class: "hand-role" }, [role, badge].filter(Boolean).join(" · ")),
  );
  const names = spoken(cardNames(hand, catalog));
  return el(
    "li",
    { "data-loser": isLoser, "data-yours": seat === viewer },
    owner,
    cardRow(cards),
    names,
  );
}
