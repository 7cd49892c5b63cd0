// The menu's sheets: settings, your name, another browser, the rankings, and leaving.

/** @import { Room } from "./room.js" */

import { toast } from "../lib/announcer.js";
import { copyLink } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { onFieldChange, onSubmit, showValues } from "../lib/forms.js";
import { post } from "../lib/http.js";
import { changeSettings, followSettings, settings } from "../lib/settings.js";
import { closeSheet } from "../lib/sheets.js";
import { mountRankings } from "./rankings.js";

/** @param {Room} room */
export function mountMenu(room) {
  const form = find("#settings", HTMLFormElement);
  followSettings(() => showValues(form, settings));
  onFieldChange(form, (name, value) => changeSettings({ [name]: value }));
  mountRename(room);
  mountCarry();
  mountRankings(room);
  const cost = find("#leave-cost");
  room.onState(({ you }) => {
    cost.textContent = cost.dataset[you.leaving] ?? "";
  });
}

/** @param {Room} room */
function mountRename(room) {
  const form = find("#rename-form", HTMLFormElement);
  const field = find("#your-name", HTMLInputElement);
  find("#rename").addEventListener("shown", () => {
    field.value = room.members.find(({ id }) => id === room.state.you.id)?.name ?? "";
    field.select();
  });
  onSubmit(form, () => post(form.action, { name: field.value }).then(closeSheet, toast));
}

function mountCarry() {
  const sheet = find("#carry");
  const link = find("#carry-link", HTMLInputElement);
  const copy = find("#carry-copy", HTMLButtonElement);
  copy.addEventListener("click", () => copyLink(link));
  sheet.addEventListener("shown", async () => {
    link.value = "";
    copy.disabled = true;
    link.value = (await post(sheet.dataset.url ?? "").catch(toast))?.url ?? "";
    copy.disabled = !link.value;
  });
}
