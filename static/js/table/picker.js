// The tiles that pick a bid: a kind, then one or two details.

/** @import { Draft } from "./draft.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Room } from "./room.js" */

import { ANY, rankLabel, smallCard } from "../components/cards.js";
import { button, el, find, icon, redraw, spoken } from "../lib/dom.js";
import { gettext, ngettext, percent } from "../lib/i18n.js";

export class Picker {
  #element = find("#picker");
  #room;
  #draft;
  #odds;

  /** @param {Room} room @param {Draft} draft @param {Odds} odds */
  constructor(room, draft, odds) {
    this.#room = room;
    this.#draft = draft;
    this.#odds = odds;
    room.onState(() => this.#draw());
  }

  /** What this step offers, legal or not, so that no tile ever changes its place. */
  get taps() {
    const { kinds, ranks, suits } = this.#room.catalog;
    if (this.#step === "kind") return kinds.map(({ kind }) => kind);
    return this.#step === "suit" ? suits.map(({ suit }) => suit) : ranks.map(({ rank }) => rank);
  }

  /** @param {string} tap */
  pick(tap) {
    this.#draft.pick(tap);
    this.#focusNext();
  }

  pickSmallestRaise() {
    if (this.#draft.smallestRaise) this.#draft.choose(this.#draft.smallestRaise);
    this.#focusNext();
  }

  back() {
    this.#draft.back();
    this.#focusNext();
  }

  get #step() {
    const { catalog } = this.#room;
    const { trail } = this.#draft;
    if (!trail.length) return "kind";
    const next = catalog.reachedBy(trail)[0].paths[0][trail.length];
    return catalog.suits.some(({ suit }) => suit === next) ? "suit" : "rank";
  }

  /** The tile that was pressed may be gone, so a keyboard is led on to what comes next. */
  #focusNext() {
    const confirm = find("#confirm", HTMLButtonElement);
    const tile =
      this.#element.querySelector("[aria-pressed=true]") ??
      this.#element.querySelector("[data-tap]:enabled");
    const next = confirm.disabled ? tile : confirm;
    if (next instanceof HTMLElement) next.focus();
  }

  #draw() {
    const { trail, smallestRaise } = this.#draft;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#element.hidden = !this.#room.isPlaying;
    this.#element.dataset.step = this.#step;
    redraw(this.#element, trail, () => [
      this.#cornerTile(),
      ...this.taps.map((tap) => button(null, () => this.pick(tap), tileFor(tap))),
    ]);
    const [corner, ...tiles] = this.#element.querySelectorAll("button");
    corner.disabled = !smallestRaise;
    for (const tile of tiles) this.#drawTile(tile);
    if (hadFocus && !this.#element.contains(document.activeElement)) this.#element.focus();
  }

  #cornerTile() {
    if (this.#draft.trail.length) {
      const attributes = { class: "tile tile-corner", "aria-label": gettext("Back") };
      return button(icon("back"), () => this.back(), attributes);
    }
    const label = el("span", { class: "tile-label" }, gettext("Smallest raise"));
    return button(label, () => this.pickSmallestRaise(), { class: "tile tile-corner" });
  }

  /** @param {HTMLButtonElement} tile */
  #drawTile(tile) {
    const tap = tile.dataset.tap ?? "";
    const { bid, trail } = this.#draft;
    const bids = this.#draft.bidsAfter(tap);
    const held = this.#room.state.you.hand.filter((card) => card.includes(tap)).length;
    const chances = bids.flatMap((each) => this.#odds.of(each) ?? []);
    const isLastStep = this.#room.catalog.reachedBy(trail)[0].paths[0].length === trail.length + 1;
    tile.disabled = !bids.length;
    tile.ariaPressed = isLastStep ? String(bids.some((each) => each === bid)) : null;
    redraw(tile, [held, chances], () => [
      ...this.#face(tap),
      held > 0 && heldMark(held),
      chances.length > 0 && chanceMark(chances),
    ]);
  }

  /** @param {string} tap */
  #face(tap) {
    const name = this.#room.catalog.nameOf(tap);
    const label = el("span", { class: "tile-label" }, name);
    if (this.#step === "kind") return [label];
    if (this.#step === "suit") return [smallCard(ANY + tap), label];
    return [el("span", { class: "tile-rank" }, rankLabel(tap)), spoken(name)];
  }
}

/** @param {string} tap */
function tileFor(tap) {
  return { class: "tile", "data-tap": tap };
}

/** @param {number} held */
function heldMark(held) {
  const dots = Array.from({ length: held }, () => el("i"));
  const words = ngettext("you hold %(count)s", "you hold %(count)s", held);
  return el("span", { class: "tile-held" }, ...dots, spoken(words));
}

/** Where a tile leads to several bids, it shows the likeliest. @param {number[]} chances */
function chanceMark(chances) {
  const best = Math.max(...chances);
  const mark = el("span", { class: "tile-chance" }, percent(best));
  if (chances.length > 1) mark.append(spoken(gettext("at best")));
  return mark;
}
