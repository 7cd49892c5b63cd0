// A finished game's places, beside the table's running score.

/** @import { Seat } from "../protocol" */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { absence, avatar, nameTag } from "./people.js";

/** @param {Seat[]} seats @param {number | null} viewer */
export function standings(seats, viewer) {
  const headings = [
    gettext("Place"),
    gettext("Player"),
    gettext("Cards"),
    gettext("Won"),
    gettext("Lost"),
  ];
  const rows = [...seats.entries()]
    .sort(([, a], [, b]) => (a.place ?? seats.length + 1) - (b.place ?? seats.length + 1))
    .map(([index, seat]) => row(seat, index, index === viewer));
  return el(
    "table",
    { class: "standings" },
    el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", {}, ...rows),
  );
}

/** @param {Seat} seat @param {number} index @param {boolean} isViewer */
function row(seat, index, isViewer) {
  const isReady = seat.ready && seat.kind !== "bot";
  const notes = [isViewer && gettext("You"), isReady ? gettext("Wants a rematch") : absence(seat)];
  const words = [nameTag(seat), el("small", {}, notes.filter(Boolean).join(" · "))];
  const player = el("span", { class: "person" }, avatar(seat, index), el("span", {}, ...words));
  return el(
    "tr",
    { "data-place": seat.place },
    el("td", {}, el("span", { class: "place" }, String(seat.place ?? "–"))),
    el("th", { scope: "row" }, player),
    el("td", {}, String(seat.place ? seat.cards : "–")),
    el("td", {}, String(seat.wins)),
    el("td", {}, String(seat.losses)),
  );
}
