// The one note above the felt in which a bot table speaks of the queue.

/** @import { Offer } from "../protocol" */

import { announce, retract, toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { gettext, listed, ngettext } from "../lib/i18n.js";
import { isSheetOpen } from "../lib/sheets.js";
import { play } from "../lib/sound.js";
import { notify } from "./notifications.js";

/**
 * @typedef {[label: string, action: () => void]} Choice
 * @typedef {object} Note
 * @property {string} text
 * @property {Choice} [yes]
 * @property {Choice} no
 * @property {boolean} [isNews] Whether a page in the background raises a notification for it.
 * @property {number} [endsAt]
 */

const TICK_MS = 250;

/** @satisfies {Record<string, (...details: any[]) => Note>} */
export const notes = {
  /** @param {() => void} leave */
  queued: (leave) => ({
    text: gettext("You are in the queue for a game with people."),
    no: [gettext("Leave the queue"), leave],
  }),
  /** @param {Offer} offer @param {() => void} accept @param {() => void} leave */
  offer({ people, ends_at }, accept, leave) {
    /** @type {Choice} */
    const no = [gettext("Decline, and leave the queue"), leave];
    if (ends_at === null) return { text: gettext("Waiting for the others to answer…"), no };
    const names = listed(people);
    const text = gettext("Play with %(names)s? This game will wait for you.", { names });
    return { text, yes: [gettext("Accept"), accept], no, isNews: true, endsAt: ends_at };
  },
  /** @param {number} count @param {() => void} join @param {() => void} turnOff */
  seekers: (count, join, turnOff) => ({
    text: ngettext(
      "%(count)s person is looking for a game.",
      "%(count)s people are looking for a game.",
      count,
    ),
    yes: [gettext("Play them"), join],
    no: [gettext("Turn these notices off"), turnOff],
    isNews: true,
  }),
  /** @param {() => void} join @param {() => void} dismiss */
  passed: (join, dismiss) => ({
    text: gettext("You are no longer in the queue."),
    yes: [gettext("Rejoin"), join],
    no: [gettext("Dismiss"), dismiss],
  }),
  /** @param {() => void} resume @param {() => void} dismiss */
  playing: (resume, dismiss) => ({
    text: gettext("You have a game with people in progress."),
    yes: [gettext("Resume it"), resume],
    no: [gettext("Dismiss"), dismiss],
  }),
};

const element = find("#meeting");
const yes = find("#meeting-yes");
const no = find("#meeting-no");
/** @type {Note | undefined} */
let shown;
let ticking = 0;

yes.addEventListener("click", () => shown?.yes?.[1]());
no.addEventListener("click", () => shown?.no[1]());

/** @param {Note | undefined} note @param {() => number} now By the server's clock. */
export function showNote(note, now) {
  const before = shown;
  shown = note;
  element.hidden = !note;
  if (note?.text === before?.text && note?.endsAt === before?.endsAt) return;
  clearInterval(ticking);
  if (before) retract(before.text); // An offer names people.
  find("p", HTMLElement, element).textContent = note?.text ?? "";
  if (!note) return;
  yes.hidden = !note.yes;
  yes.textContent = note.yes?.[0] ?? "";
  no.title = note.no[0];
  no.setAttribute("aria-label", note.no[0]);
  countDown(note.endsAt, now);
  // An open sheet covers the note.
  if (note.endsAt && isSheetOpen()) toast(note.text);
  else announce(note.text);
  if (note.endsAt && !before?.endsAt) play("turn");
  if (note.isNews) notify(note.text);
}

/** @param {number | undefined} endsAt @param {() => number} now */
function countDown(endsAt, now) {
  const clock = find("#offer-clock");
  element.toggleAttribute("data-offer", Boolean(endsAt));
  yes.classList.toggle("strong", Boolean(endsAt));
  clock.hidden = !endsAt;
  if (!endsAt) return;
  const tick = () => {
    clock.textContent = String(Math.max(0, Math.ceil((endsAt - now()) / 1000)));
  };
  tick();
  ticking = setInterval(tick, TICK_MS);
}
