// Django's translations, with their %(name)s placeholders filled in.

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
export function gettext(text, values = {}) {
  return fill(django.gettext(text), values);
}

/** @param {string} singular @param {string} plural @param {number} count @param {Values} values */
export function ngettext(singular, plural, count, values = {}) {
  return fill(django.ngettext(singular, plural, count), { count, ...values });
}

/** A chance, never rounded to impossible or certain unless it is. @param {number} chance */
export function percent(chance) {
  const { format } = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  if (chance > 0 && chance < 0.01) return `<${format(0.01)}`;
  if (chance > 0.99 && chance < 1) return `>${format(0.99)}`;
  return format(chance);
}

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/%\((\w+)\)s/g, (_, name) => isolated(String(values[name])));
}

/** Keep a right-to-left name from reordering the sentence around it. @param {string} text */
function isolated(text) {
  return /\P{ASCII}/u.test(text) ? `\u2068${text}\u2069` : text;
}
