// A round in play: the seats, the bid that stands, the round's bids and your hand.

/** @import { SeatView } from "../components/seats.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Room } from "./room.js" */

import { bidListItems, standingBid } from "../components/bids.js";
import { cardNames, cardRow, largeCard, smallCard } from "../components/cards.js";
import { drawSeat, drawSeats } from "../components/seats.js";
import { el, find, redraw, spoken } from "../lib/dom.js";
import { gettext, percent } from "../lib/i18n.js";

const LARGEST_FAN = 8;

/** @param {Room} room @param {Odds} odds @param {Map<number | null, string>} remarks By player. */
export function mountFelt(room, odds, remarks) {
  new ResizeObserver(showNewestBid).observe(find("#history"));
  room.onState((state) => {
    drawHistory(room);
    if (state.phase !== "bidding") return;
    const views = state.seats.map((_, index) => seatView(room, index, remarks));
    const nearest = state.you.seat ?? 0;
    drawSeat(find("#near-seat"), views[nearest]);
    drawSeats(find("#seats"), [...views.slice(nearest + 1), ...views.slice(0, nearest)]);
    drawCentre(room, odds);
    drawHand(room);
  });
}

/**
 * @param {Room} room @param {number} index @param {Map<number | null, string>} remarks
 * @returns {SeatView}
 */
function seatView({ state, catalog }, index, remarks) {
  const seat = state.seats[index];
  const latest = state.bids.findLast((bid) => bid.seat === index);
  return {
    seat,
    index,
    limit: state.rules.lose_at,
    isToMove: state.to_move === index,
    bid: latest && catalog.bid(latest.bid),
    remark: remarks.get(seat.player),
  };
}

/** @param {Room} room @param {Odds} odds */
function drawCentre({ state, catalog }, odds) {
  const last = state.bids.at(-1);
  const bid = last && catalog.bid(last.bid);
  const seat = last?.seat ?? state.to_move ?? 0;
  const other = seat === state.you.seat ? null : state.seats[seat];
  const chance = bid && odds.of(bid);
  const opening = other ? gettext("%(name)s opens", { name: other.label }) : gettext("You open");
  redraw(find("#standing-bid"), [bid, other?.label], () =>
    bid ? standingBid(bid, other) : [el("p", { class: "bid-opening" }, opening)],
  );
  find("#standing-chance").textContent =
    chance === undefined ? "" : gettext("%(chance)s likely", { chance: percent(chance) });
}

/** @param {Room} room */
function drawHistory({ state: { bids, seats, phase }, catalog }) {
  const list = find("#history");
  const shown = phase === "bidding" || phase === "reveal" ? bids : [];
  const before = list.children.length;
  redraw(list, [shown, seats.map(({ label }) => label)], () => bidListItems(shown, seats, catalog));
  if (shown.length !== before) showNewestBid();
}

function showNewestBid() {
  const list = find("#history");
  list.scrollTo(document.dir === "rtl" ? -list.scrollWidth : list.scrollWidth, list.scrollHeight);
}

/** @param {Room} room */
function drawHand({ state: { you, game, round }, catalog }) {
  const element = find("#hand");
  const isCrowded = you.hand.length > LARGEST_FAN;
  element.toggleAttribute("data-crowded", isCrowded);
  element.style.setProperty("--held", String(you.hand.length));
  redraw(element, [game, round, you.hand], () => [
    cardRow(you.hand.map(isCrowded ? smallCard : largeCard)),
    spoken(cardNames(you.hand, catalog)),
  ]);
}
