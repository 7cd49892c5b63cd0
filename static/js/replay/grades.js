// A move's grade, as a tag. Its styles are in grades.css.

/** @import { Grade } from "../protocol" */

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @param {Grade} grade */
export function gradeTag(grade) {
  const names = {
    best: gettext("Best move"),
    good: gettext("Good move"),
    // Translators: a slightly weak move, as in chess. A mistake is worse, and a blunder worst.
    inaccuracy: gettext("Inaccuracy"),
    mistake: gettext("Mistake"),
    blunder: gettext("Blunder"),
  };
  return el("span", { class: "grade", "data-grade": grade }, names[grade]);
}
