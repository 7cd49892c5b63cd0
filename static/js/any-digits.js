// A number field drops the digits of other scripts, so they are typed into it as Western ones.

const OTHER_DIGIT = /[^\P{Nd}0-9]/gu;

/** @param {InputEvent} event */
export function typeWesternDigits(event) {
  const { data, cancelable } = event;
  if (!(cancelable && data?.match(OTHER_DIGIT))) return;
  event.preventDefault();
  // Nothing else can type at the caret of a number field.
  document.execCommand("insertText", false, data.replace(OTHER_DIGIT, western));
}

/** Unicode keeps each script's digits together, from 0 to 9. @param {string} digit */
function western(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (String.fromCodePoint(code - before - 1).match(OTHER_DIGIT)) before++;
  return String(before % 10);
}
