// A bid typed as people say it. The server reads it; the picker previews it; Enter makes it.

/** @import { Draft } from "./draft.js" */
/** @import { Room } from "./room.js" */

import { toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { get } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

const PREVIEW_AFTER_MS = 150;

/** @param {Room} room @param {Draft} draft */
export function mountTypedBid(room, draft) {
  const form = find("#typed-form", HTMLFormElement);
  const field = find("#typed-bid", HTMLInputElement);
  let timer = 0;

  /** @returns {Promise<string>} A legal bid, or "bs". */
  async function read() {
    const { move } = await get(`${form.action}?text=${encodeURIComponent(field.value)}`);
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
    const { turn } = room.state;
    const move = await read();
    if (!room.mayMove || room.state.turn !== turn) return toast(gettext("It is not your turn."));
    clearTimeout(timer);
    field.value = "";
    room.move(move);
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, PREVIEW_AFTER_MS);
  });
  onSubmit(form, () => submit().catch(toast));
  room.onState((state, previous) => {
    if (state.round !== previous?.round) field.value = "";
  });
}
