// The pace, which the menu can change during a game, and skipping to the result.

/** @import { Pace } from "../protocol" */
/** @import { Room } from "./room.js" */

import { find } from "../lib/dom.js";
import { onFieldChange, showValues } from "../lib/forms.js";
import { post } from "../lib/http.js";

/** @param {Room} room */
export function mountPace(room) {
  const form = find("#pace", HTMLFormElement);
  onFieldChange(form, async (_, pace) => {
    if (!(await room.ask({ type: "pace", pace: /** @type {Pace} */ (pace) }))) room.refresh();
  });
  room.onState(({ rules: { pace }, against_bots, host, skipping }, previous) => {
    form.hidden = !room.may("pace");
    showValues(form, { pace });
    find("#skip").hidden = !room.may("skip");
    find("#skipping").hidden = !skipping;
    if (!(against_bots && room.may("pace"))) return;
    const remembered = /** @type {Pace} */ (form.dataset.remembered);
    // Bots taken from the queue come with no host, and with no form on which to choose a pace.
    if (!previous && host === null && pace !== remembered) {
      room.ask({ type: "pace", pace: remembered });
    } else if (previous && previous.rules.pace !== pace) {
      post(form.action, { pace }).catch(() => {}); // Only the next game's first pace is at stake.
    }
  });
}
