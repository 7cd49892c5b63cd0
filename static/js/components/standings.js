// A finished game's places, beside the table's score: its running one, or its season's.

/** @import { Person, Seat, State } from "../protocol" */
/** @import { SeasonRow } from "../table/season.js" */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { absence, avatar, nameTag } from "./people.js";

/** Who did best, and who lost. @param {State} state */
export function podium({ seats, loser }) {
  const best = seats.filter((seat) => finalPlace(seat) === 1);
  // The loser by cards is placed above anyone who forfeited, and so may even be first.
  const lost = seats.filter(
    (seat, index) => seat.result?.forfeited || (index === loser && !best.includes(seat)),
  );
  /** @param {string} kind @param {string} title @param {Seat[]} people */
  const step = (kind, title, people) => {
    const faces = people.map((seat) => avatar(seat, seats.indexOf(seat)));
    const names = people.map(nameTag);
    const words = el("span", {}, el("small", {}, title), ...names);
    return (
      people.length > 0 && el("div", { "data-step": kind }, faces.length === 1 && faces[0], words)
    );
  };
  // Translators: headings over the names of those who came first in a game, and of those who lost it.
  return [step("best", gettext("Did best"), best), step("lost", gettext("Lost the game"), lost)];
}

/** @param {State} state @param {Map<number | null, SeasonRow>} season By player, or empty. */
export function standings({ seats, watchers, you }, season) {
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
    .map(([index, seat]) => seatRow(seat, index, seat.id === you.id, season));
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

/**
 * @param {Seat} seat @param {number} index @param {boolean} isViewer
 * @param {Map<number | null, SeasonRow>} season
 */
function seatRow(seat, index, isViewer, season) {
  const { result } = seat;
  const score = season.size ? season.get(seat.player) : seat;
  const isReady = seat.ready && seat.kind !== "bot";
  const notes = [
    isViewer && gettext("You"),
    typeof result?.rating_change === "number" &&
      `${result.rating}${result.provisional ? "?" : ""} (${signed(result.rating_change)})`,
    season.get(seat.player)?.note,
    isReady
      ? gettext("Wants a rematch")
      : absence(seat) || (result?.forfeited && gettext("Forfeited")),
  ];
  return row(seat, index, notes, finalPlace(seat), [
    seat.place ? seat.cards : "–",
    score?.wins ?? "–",
    score?.losses ?? "–",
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
