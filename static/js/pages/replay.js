// A finished game, step by step.

import { Catalog } from "../components/catalog.js";
import { copyLink } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { get } from "../lib/http.js";
import { mountCounts } from "../replay/counts.js";
import { Replay } from "../replay/replay.js";
import { mountReview } from "../replay/review.js";
import { mountStage } from "../replay/stage.js";

const page = find("#replay");
const { gameUrl = "", bidsUrl = "", reviewUrl = "", viewerSeat } = page.dataset;

document
  .querySelector("#copy-share")
  ?.addEventListener("click", () => copyLink(find("#share-link", HTMLInputElement)));

const loaded = await Promise.all([get(gameUrl), get(bidsUrl)]).catch(() => null);
find("#replay-failure").hidden = Boolean(loaded);
if (loaded) {
  const [game, bids] = loaded;
  const viewer = viewerSeat ? Number(viewerSeat) : null;
  const replay = new Replay(game, new Catalog(bids), reviewUrl, viewer);
  mountStage(replay);
  mountReview(replay);
  mountCounts(replay);
  page.hidden = false;
}
