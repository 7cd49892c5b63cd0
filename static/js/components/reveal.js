// A called round: the verdict on the bid, and every hand turned up.

/** @import { Reveal, ShownSeat } from "../protocol" */
/** @import { Catalog } from "./catalog.js" */

import { el, spoken } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { ANY, cardNames, cardRow, neededCard, smallCard } from "./cards.js";
import { revealedCard, revealedHands } from "./hands.js";

/**
 * @typedef {object} RevealView
 * @property {Reveal} reveal
 * @property {ShownSeat[]} seats
 * @property {number} limit
 * @property {number | null} viewer The seat to call "you".
 */

/** @param {RevealView} view @param {Catalog} catalog */
export function revealParts(view, catalog) {
  return [verdict(view, catalog), revealedHands(view, catalog)];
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

/** What each wild card stood for. @param {Reveal} reveal @param {Catalog} catalog */
export function wildSentences({ stood_for }, catalog) {
  return stood_for.map((each) =>
    gettext("%(wild)s stands for %(card)s.", {
      wild: catalog.nameOf(each.card),
      card: cardNames([neededCard(each)], catalog),
    }),
  );
}

/** @param {RevealView} view @param {Catalog} catalog */
function verdict(view, catalog) {
  const { reveal } = view;
  const { made } = reveal;
  const stamp = el("span", { class: "stamp" }, made ? gettext("True") : gettext("BS!"));
  return el(
    "div",
    { class: "verdict", "data-made": made },
    el("h2", { class: "bid-name" }, catalog.bid(reveal.bid).name),
    el("div", { class: "verdict-cards" }, cardRow(evidence(reveal, catalog)), stamp),
    el("p", { class: "verdict-sentence" }, verdictSentence(view)),
    spoken(wildSentences(reveal, catalog).join(" ")),
  );
}

/**
 * The bid's picture, with the cards that were found laid over it and the rest left as outlines.
 * @param {Reveal} reveal @param {Catalog} catalog
 */
function evidence(reveal, catalog) {
  const unplaced = new Set(reveal.used);
  /** @param {string} card @param {string} want */
  function fits(card, want) {
    const need = reveal.stood_for.find((each) => each.card === card);
    if (need) return neededCard(need) === want;
    return [...want].every((mark, place) => mark === ANY || mark === card[place]);
  }
  return catalog.bid(reveal.bid).cards.map((want) => {
    const found = [...unplaced].find((card) => fits(card, want));
    if (found) unplaced.delete(found);
    const card = found ? revealedCard(found, reveal, catalog) : smallCard(want);
    card.toggleAttribute("data-missing", !found);
    return card;
  });
}
