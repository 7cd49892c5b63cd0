// Shortcuts are named by Latin letters and digits, which not every keyboard layout types.

// By the digit on the key: France's, and then where Belgium's and Apple's differ.
const AZERTY_DIGIT_ROW = ["à", "&", "é", '"', "'", "(", "-§", "è", "_!", "ç"];
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}|(?![0-9])\p{Nd}/u;
// Greek has ";" for Q, Russian "." for "/", and Arabic a question mark of its own.
/** @type {Record<string, string>} */
const MARKS = { "KeyQ ;": "q", "Slash .": "/", "Slash ؟": "?" };

/** What the key types, or else what a US keyboard has in its place. @param {KeyboardEvent} event */
export function shortcutKey({ key, code }) {
  const [, letter, digit] = code.match(/^Key(.)$|^Digit(.)$/) ?? [];
  if (digit && AZERTY_DIGIT_ROW[Number(digit)].includes(key.toLowerCase())) return digit;
  if (!OTHER_SCRIPT.test(key) && !isNameless(key))
    return MARKS[`${code} ${key}`] ?? key.toLowerCase();
  return code === "Slash" ? "/" : (letter?.toLowerCase() ?? digit ?? key);
}

/** Chromium has no name for a key that types two letters, as Arabic's B does. @param {string} key */
function isNameless(key) {
  return key === "" || key === "Unidentified";
}

/** @param {KeyboardEvent} event */
export function isCharacter({ key, code }) {
  if (isNameless(key)) return code.startsWith("Key");
  return key === "Dead" || key === "Backspace" || !/^[A-Z]\w+$/.test(key);
}

/** On AZERTY, "ça" and "!!" have the keys of a whole bid. @param {string} typed */
export function readsAsChat(typed) {
  return /^(ç[aà]|(\p{P}|&)\2+)$/iu.test(typed);
}
