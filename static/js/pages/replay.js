// A finished game, step by step.

import { Catalog, urlUnder } from "../components/catalog.js";
import { copyLink } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { get } from "../lib/http.js";
import { mountCounts } from "../replay/counts.js";
import { Replay } from "../replay/replay.js";
import { mountReview } from "../replay/review.js";
import { mountStage } from "../replay/stage.js";
import { mountSummary } from "../replay/summary.js";

const page = find("#replay");
const { gameUrl = "", bidsUrl = "", reviewUrl = "", viewerSeat } = page.dataset;

document
  .querySelector("#copy-share")
  ?.addEventListener("click", () => copyLink(find("#share-link", HTMLInputElement)));

const game = await get(gameUrl).catch(() => null);
const bids = game && (await get(urlUnder(bidsUrl, game.rules).href).catch(() => null));
find("#replay-failure").hidden = Boolean(bids);
if (bids) {
  const viewer = viewerSeat ? Number(viewerSeat) : null;
  const replay = new Replay(game, new Catalog(bids), reviewUrl, viewer);
  mountStage(replay);
  mountReview(replay);
  mountSummary(replay);
  mountCounts(replay);
  replay.change({});
  const linked = location.hash.match(/^#move-(\d+)-(\d+)$/);
  if (linked) replay.goTo(Number(linked[1]), Number(linked[2]));
  page.hidden = false;
}

// The replay has just pushed the outcome of sharing off the screen.
const outcome = document.querySelector(".outcome:target");
if (outcome instanceof HTMLElement) {
  outcome.scrollIntoView({ block: "center" });
  outcome.focus();
}
