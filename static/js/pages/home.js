// The home page: who is here, a bot game's rules, and the name that goes with every way to play.

import { RuleFields } from "../components/rule-fields.js";
import { followHomeParts } from "../home/parts.js";
import { find } from "../lib/dom.js";
import { onFieldChange } from "../lib/forms.js";

const form = find("#bot-game", HTMLFormElement);
const rules = new RuleFields(form);
const enterTable = find("#enter-table", HTMLFormElement);
const name = find("#name-form [name=name]", HTMLInputElement);

/** @param {boolean} isPresetChosen */
function follow(isPresetChosen) {
  if (isPresetChosen) rules.applyPreset();
  else rules.showPreset();
  offerBots(Number(rules.valueOf("seats")) - 1);
}

/** @param {number} most */
function offerBots(most) {
  if (!(most >= 1)) return;
  const counts = [...find(".bot-counts").querySelectorAll("input")];
  if (counts.slice(most).some(({ checked }) => checked)) counts[most - 1].checked = true;
  counts.forEach((count, index) => {
    count.parentElement?.toggleAttribute("hidden", index >= most);
  });
}

onFieldChange(form, (field) => follow(field === "preset"));
// A preset may have been tapped before this script came, or the fields restored by Back.
addEventListener("pageshow", catchUp);
catchUp();

function catchUp() {
  const sent = new FormData(form);
  follow(sent.get("preset") !== sent.get("filled_from"));
}

for (const way of [...find(".ways").querySelectorAll("form"), enterTable]) {
  way.addEventListener("formdata", ({ formData }) => {
    // Only if typed, or an old tab would undo a later change of name.
    if (name.value !== name.dataset.saved) formData.set("name", name.value);
  });
}

followHomeParts();
