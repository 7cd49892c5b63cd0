// A bid typed as people say it. The server reads it; the picker previews it; Enter makes it.

/** @import { Call } from "./call.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Room } from "./room.js" */

import { urlUnder } from "../components/catalog.js";
import { toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { get } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

const PREVIEW_AFTER_MS = 150;

/** @param {Room} room @param {Draft} draft @param {Call} call */
export function mountTypedBid(room, draft, call) {
  const form = find("#typed-form", HTMLFormElement);
  const field = find("#typed-bid", HTMLInputElement);
  let timer = 0;
  /** The turn that could be called at the last keystroke. @type {number | null} */
  let typedAgainst = null;

  /** @returns {Promise<string>} A legal bid, or "bs". */
  async function read() {
    const url = urlUnder(form.action, room.state.rules);
    url.searchParams.set("text", field.value);
    const { move } = await get(url.href);
    if (move === "bs" || draft.allows(room.catalog.bid(move))) return move;
    throw new Error(gettext("%(bid)s is too low.", { bid: room.catalog.bid(move).name }));
  }

  async function preview() {
    const text = field.value;
    const move = await read().catch(() => null);
    if (field.value !== text) return;
    if (move && move !== "bs") draft.choose(room.catalog.bid(move));
    else draft.clear();
  }

  async function submit() {
    if (!field.value.trim()) return;
    const { turn } = room.state;
    const seenTurn = (typedAgainst ?? turn) === turn ? call.seenTurn : null;
    const move = await read();
    const isCall = move === "bs";
    if (isCall && !room.mayCall) return toast(whyNoCall(room));
    if (!isCall && !(room.mayBid && room.state.turn === turn)) {
      return toast(gettext("It is not your turn."));
    }
    clearTimeout(timer);
    field.value = "";
    if (isCall) call.make(seenTurn);
    else room.move(move);
  }

  field.addEventListener("keydown", ({ key }) => key === "Escape" && find("#picker").focus());
  field.addEventListener("input", () => {
    typedAgainst = room.mayCall ? room.state.turn : null;
    clearTimeout(timer);
    timer = setTimeout(preview, PREVIEW_AFTER_MS);
  });
  onSubmit(form, () => submit().catch(toast));
  room.onState((state, previous) => {
    if (state.round !== previous?.round) field.value = "";
  });
}

/** @param {Room} room */
function whyNoCall({ state }) {
  const last = state.phase === "bidding" && state.bids.at(-1);
  if (!last) return gettext("There is no bid to call.");
  if (last.seat === state.you.seat) return gettext("You cannot call your own bid.");
  return gettext("It is not your turn.");
}
