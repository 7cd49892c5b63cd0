// The house rules: a form for the host in the lobby, and plain words for everyone.

/** @import { TableRules } from "../protocol" */
/** @import { Room } from "./room.js" */

import { el, find, redraw } from "../lib/dom.js";
import { onFieldChange, onSubmit, showValues } from "../lib/forms.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @param {Room} room */
export function mountHouseRules(room) {
  const form = find("#rules-form", HTMLFormElement);
  const clock = find("select", HTMLSelectElement, form);

  /** @param {Partial<TableRules>} rules */
  function fill(rules) {
    const seconds = String(rules.turn_seconds ?? "");
    if (![...clock.options].some(({ value }) => value === seconds)) {
      clock.add(new Option(gettext("%(seconds)s s", { seconds }), seconds));
    }
    showValues(form, rules);
  }

  onSubmit(form, () => {});
  onFieldChange(form, async (name, entered) => {
    const isOff = name === "turn_seconds" && !entered;
    const value = typeof entered === "boolean" ? entered : isOff ? null : Number(entered);
    if (!(await room.ask({ type: "rules", rules: { [name]: value } }))) fill(room.state.rules);
  });

  room.onState(({ rules }, previous) => {
    // Only what changed, so that a field being edited is left alone.
    const before = new Map(Object.entries(previous?.rules ?? {}));
    fill(Object.fromEntries(Object.entries(rules).filter(([k, value]) => before.get(k) !== value)));
    form.hidden = !room.isHost;
    find("#rules-summary").hidden = room.isHost;
    for (const list of document.querySelectorAll(".rules-summary")) {
      redraw(list, rules, () => inWords(rules).map((line) => el("li", {}, line)));
    }
  });
}

/** @param {TableRules} rules */
function inWords({ start_cards, lose_at: limit, elimination, turn_seconds, show_odds }) {
  return [
    ngettext(
      "Everyone starts with %(count)s card.",
      "Everyone starts with %(count)s cards.",
      start_cards,
    ),
    elimination
      ? gettext("Last player standing: at %(limit)s cards you are out.", { limit })
      : gettext("The first to reach %(limit)s cards loses, and the game ends.", { limit }),
    turn_seconds
      ? ngettext(
          "%(count)s second for each turn.",
          "%(count)s seconds for each turn.",
          turn_seconds,
        )
      : gettext("No turn clock."),
    show_odds ? gettext("Each bid’s chance is shown.") : gettext("Chances are not shown."),
  ];
}
