// A finished game's places, beside the table's running score.

/** @import { Person, Seat, State } from "../protocol" */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { absence, avatar, nameTag } from "./people.js";

/** @param {State} state */
export function standings({ seats, watchers, you }) {
  const headings = [
    gettext("Place"),
    gettext("Player"),
    gettext("Cards"),
    gettext("Won"),
    gettext("Lost"),
  ];
  /** @param {Seat} seat */
  const order = (seat) => finalPlace(seat) ?? seats.length + 1;
  const rows = [...seats.entries()]
    .sort(([, a], [, b]) => order(a) - order(b))
    .map(([index, seat]) => seatRow(seat, index, seat.id === you.id));
  for (const [index, watcher] of watchers.entries()) {
    const notes = [watcher.id === you.id && gettext("You"), gettext("Watching"), absence(watcher)];
    rows.push(row(watcher, seats.length + index, notes, null, ["–", "–", "–"]));
  }
  return el(
    "table",
    { class: "standings" },
    el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", {}, ...rows),
  );
}

/** Null for someone who sat down after the game. @param {Seat} seat */
export function finalPlace({ result, place }) {
  return result?.final_place ?? place;
}

/** @param {number} change */
export function signed(change) {
  return change.toLocaleString(document.documentElement.lang, { signDisplay: "always" });
}

/** @param {Seat} seat @param {number} index @param {boolean} isViewer */
function seatRow(seat, index, isViewer) {
  const { result } = seat;
  const isReady = seat.ready && seat.kind !== "bot";
  const notes = [
    isViewer && gettext("You"),
    typeof result?.rating_change === "number" &&
      `${result.rating} (${signed(result.rating_change)})`,
    isReady
      ? gettext("Wants a rematch")
      : absence(seat) || (result?.forfeited && gettext("Forfeited")),
  ];
  return row(seat, index, notes, finalPlace(seat), [
    seat.place ? seat.cards : "–",
    seat.wins,
    seat.losses,
  ]);
}

/**
 * @param {Person} person @param {number} tint @param {unknown[]} notes
 * @param {number | null} place @param {(number | string)[]} figures
 */
function row(person, tint, notes, place, figures) {
  const words = [nameTag(person), el("small", {}, notes.filter(Boolean).join(" · "))];
  const player = el("span", { class: "person" }, avatar(person, tint), el("span", {}, ...words));
  return el(
    "tr",
    { "data-place": place },
    el("td", {}, el("span", { class: "place" }, String(place ?? "–"))),
    el("th", { scope: "row" }, player),
    ...figures.map((figure) => el("td", {}, String(figure))),
  );
}
