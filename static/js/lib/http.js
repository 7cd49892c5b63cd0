// JSON requests. A failure is an Error whose message can be shown to the player.

import { gettext } from "./i18n.js";

/** @param {string} url */
export function get(url) {
  return request(url, {});
}

/** @param {string} url @param {object} body */
export function post(url, body = {}) {
  // Read from the cookie each time, as signing in from another tab replaces the token.
  const token = document.cookie.match(/(?:^|; )[\w-]*csrftoken=([^;]+)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return request(url, { method: "POST", headers, body: JSON.stringify(body) });
}

/** @param {string} url @param {RequestInit} options */
async function request(url, options) {
  const response = await fetch(url, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? gettext("The server cannot be reached. Try again."));
}
