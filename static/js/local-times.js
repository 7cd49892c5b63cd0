// The server knows no reader's zone, so a page's dates arrive in UTC and are rewritten here.

import { localDate, localMoment, withLocalMoments } from "./lib/dates.js";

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
