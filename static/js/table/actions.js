// The two buttons that never move: Call BS, and the one that confirms a bid or ends a reveal.

/** @import { Draft } from "./draft.js" */
/** @import { Room } from "./room.js" */

import { announce } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { settings } from "../lib/settings.js";

const ARMED_MS = 5000;

/** @param {Room} room @param {Draft} draft */
export function mountActions(room, draft) {
  mountCall(room, draft);
  mountConfirm(room, draft);
}

/** A first press arms the call, and a second makes it. @param {Room} room @param {Draft} draft */
function mountCall(room, draft) {
  const call = find("#call", HTMLButtonElement);
  const situation = () => JSON.stringify([room.state.turn, draft.trail, draft.bid]);
  let armedIn = "";
  let timer = 0;

  /** @param {string} next */
  function arm(next) {
    armedIn = next;
    room.refresh();
  }

  call.addEventListener("click", () => {
    clearTimeout(timer);
    if (armedIn || !settings.confirmCall) return makeMove(room, "bs");
    arm(situation());
    announce(gettext("Press again to call BS."));
    timer = setTimeout(() => arm(""), ARMED_MS);
  });

  room.onState(({ you }) => {
    call.disabled = !(room.mayMove && you.can_call);
    if (call.disabled || armedIn !== situation()) armedIn = "";
    call.toggleAttribute("data-armed", Boolean(armedIn));
    call.textContent = armedIn ? gettext("Sure? Call BS") : gettext("Call BS");
  });
}

/** @param {Room} room @param {Draft} draft */
function mountConfirm(room, draft) {
  const confirm = find("#confirm", HTMLButtonElement);

  confirm.addEventListener("click", () => {
    if (room.state.phase === "reveal") room.ask({ type: "ready" });
    else if (draft.bid) makeMove(room, draft.bid.bid);
  });

  room.onState(({ phase, game_over }) => {
    if (phase === "reveal") {
      const next = game_over ? gettext("See the result") : gettext("Next round");
      confirm.disabled = !room.may("ready");
      confirm.textContent = room.yourSeat?.ready ? gettext("Waiting for the others") : next;
    } else {
      confirm.disabled = !(room.mayMove && draft.bid);
      const idle = room.isPlaying ? gettext("Pick a bid") : gettext("Watching");
      confirm.textContent = draft.bid ? gettext("Bid %(bid)s", { bid: draft.bid.name }) : idle;
    }
  });
}

/** @param {Room} room @param {string} move */
function makeMove(room, move) {
  // The pressed button is about to be disabled, which would strand a keyboard on it.
  find("#picker").focus();
  room.move(move);
}
