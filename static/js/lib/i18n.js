// The page's translations, with their %(name)s placeholders filled in.
// config/languages/script_words.py puts them in the page, unless it is in English.

/** @typedef {Record<string, string | number>} Values */

/** `forms` has a digit for each count below 200: which of a plural's forms that count takes. */
const { forms, words } = /** @type {{ forms: string, words: Record<string, any> }} */ (
  JSON.parse(document.getElementById("words")?.textContent ?? '{"forms":"","words":{}}')
);
const { lang, dir } = document.documentElement;

/** @param {string} text @param {Values} values */
export function gettext(text, values = {}) {
  return fill(words[text] ?? text, values);
}

/** For a word with several meanings. @param {string} context @param {string} text @param {Values} values */
export function pgettext(context, text, values = {}) {
  return fill(words[`${context}\x04${text}`] ?? text, values);
}

/** @param {string} singular @param {string} plural @param {number} count @param {Values} values */
export function ngettext(singular, plural, count, values = {}) {
  const form = forms[count < 100 ? count : 100 + (count % 100)];
  return fill(words[singular]?.[form] ?? (count === 1 ? singular : plural), { count, ...values });
}

/** With the language's own commas. @param {string[]} items */
export function listed(items) {
  const comma = { ar: "، ", zh: "、" }[lang.slice(0, 2)] ?? ", ";
  return items.map(isolated).join(comma);
}

/** A chance, never rounded to impossible or certain unless it is. @param {number} chance */
export function percent(chance) {
  // Ranks are in Western digits in every language, so all numbers are.
  const { format } = new Intl.NumberFormat(lang, { style: "percent", numberingSystem: "latn" });
  if (chance > 0 && chance < 0.01) return `<${format(0.01)}`;
  if (chance > 0.99 && chance < 1) return `>${format(0.99)}`;
  return format(chance);
}

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/%\((\w+)\)s/g, (_, name) => isolated(values[name]));
}

/** Keep a name that runs the other way from reordering the sentence. @param {string | number} value */
function isolated(value) {
  const text = String(value);
  const mayRunOtherWay =
    dir === "rtl" ? typeof value === "string" : /[\u0590-\u08ff\ufb1d-\ufefc]/.test(text);
  return mayRunOtherWay ? `\u2068${text}\u2069` : text;
}
