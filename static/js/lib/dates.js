// Dates and times in the reader's own zone, and in the page's language.

// As accounts/text/moments.py writes one.
const WRITTEN_MOMENT = /(\d{4}-\d\d-\d\d) (\d\d:\d\d) UTC/g;

/** @param {number | string} at Milliseconds, or an ISO 8601 moment. */
export function localDate(at) {
  return new Date(at).toLocaleDateString(locale(), { dateStyle: "medium" });
}

/** @param {number | string} at Milliseconds, or an ISO 8601 moment. */
export function localMoment(at) {
  return new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/** For a sentence that the server wrote. @param {string} text */
export function withLocalMoments(text) {
  return text.replace(WRITTEN_MOMENT, (written, day, time) => {
    const at = Date.parse(`${day}T${time}Z`);
    return Number.isNaN(at) ? written : localMoment(at);
  });
}

/** The reader's own variant of the page's language, so that Britain gets a 24-hour clock. */
function locale() {
  const { lang } = document.documentElement;
  const { language } = new Intl.Locale(lang);
  return navigator.languages.find((tag) => tag.split("-")[0] === language) ?? lang;
}
