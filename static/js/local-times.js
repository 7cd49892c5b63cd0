// A page's dates arrive in UTC and are rewritten here. Only the puzzles' day is the server's to find.

import { localDate, localMoment, withLocalMoments } from "./lib/dates.js";

// Minutes ahead of UTC, for bots/coach/puzzles/calendar.py.
const offset = -new Date().getTimezoneOffset();
const told = () => Number(document.cookie.match(/bspoker_utc_offset=(-?\d+)/)?.[1] ?? 0);
if (told() !== offset) {
  const secure = location.protocol === "https:" ? ";secure" : "";
  const scope = `path=${document.body.dataset.root}${secure}`;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP.
  document.cookie = `bspoker_utc_offset=${offset};max-age=31536000;samesite=lax;${scope}`;
  if (told() === offset && document.querySelector("[data-by-own-day]")) location.reload();
}

for (const time of document.querySelectorAll("time")) {
  const { show } = time.dataset;
  if (show) time.textContent = (show === "date" ? localDate : localMoment)(time.dateTime);
}

const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
for (let node = texts.nextNode(); node; node = texts.nextNode()) {
  // What a person wrote, or is editing, stays as they wrote it.
  const isTheirs = node.parentElement?.closest("bdi, textarea, script");
  if (node.nodeValue?.includes(" UTC") && !isTheirs) {
    node.nodeValue = withLocalMoments(node.nodeValue);
  }
}
