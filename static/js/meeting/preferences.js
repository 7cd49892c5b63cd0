// The switches of quick match, on the queue's page and in a bot table's menu.

/** @import { Socket } from "../lib/socket.js" */

import { toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { onFieldChange, showValues } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { changeSettings, followSettings, settings } from "../lib/settings.js";
import { canNotify, isNotifying } from "./notifications.js";

const QUEUEING_KEY = `bspoker.queueing:${location.pathname}`;

export function mountQueueSettings() {
  const form = find("#queue-settings", HTMLFormElement);
  find("label:has([name=notify])", HTMLElement, form).hidden = !canNotify;
  onFieldChange(form, choose);
  // A form on show may have had a switch turned on before this script came.
  if (!form.hidden) for (const name of new FormData(form).keys()) choose(name, true);
  followSettings(() => showValues(form, { ...settings, notify: isNotifying() }));
}

/** @param {string} name @param {string | boolean} value */
async function choose(name, value) {
  if (name === "notify" && value && (await Notification.requestPermission()) === "denied") {
    toast(gettext("Your browser blocks this site’s notifications. Allow them in its settings."));
  }
  changeSettings({ [name]: value });
}

/** The choice is in the address, as a table may form the moment that you join. @param {string} path */
export function withPeopleOnly(path) {
  return `${path}?people_only=${settings.peopleOnly}`;
}

/** @param {() => Socket | undefined} queueSocket */
export function followPeopleOnly(queueSocket) {
  followSettings(() => {
    const socket = queueSocket();
    const chosen = String(settings.peopleOnly);
    if (!socket || socket.url.searchParams.get("people_only") === chosen) return;
    socket.url.searchParams.set("people_only", chosen);
    socket.insist({ type: "people_only", on: settings.peopleOnly });
    if (!socket.isOpen) socket.wake();
  });
}

/** Whether this tab joined or left the queue at this table, so that a reload undoes neither. */
export function rememberedQueueing() {
  try {
    return /** @type {boolean | null} */ (JSON.parse(sessionStorage[QUEUEING_KEY]));
  } catch {
    return null;
  }
}

/** @param {boolean} isQueued */
export function rememberQueueing(isQueued) {
  try {
    sessionStorage[QUEUEING_KEY] = isQueued;
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}
