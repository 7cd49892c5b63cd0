// The end of a game: places, the running score, and what to do next.

/** @import { State } from "../protocol" */
/** @import { Room } from "./room.js" */

import { standings } from "../components/standings.js";
import { find, redraw } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const LATE_TAP_MS = 700;

/** @param {Room} room */
export function mountResult(room) {
  const rematch = find("#rematch", HTMLButtonElement);

  room.onState((state, previous) => {
    if (state.phase !== "finished") return;
    if (previous && previous.phase !== "finished") ignoreLateTaps();
    const { seats, you } = state;
    const isWaiting = room.yourSeat?.ready ?? false;
    find("#result-title").textContent = headline(state);
    find("#result-summary").textContent = summary(state);
    redraw(find("#standings"), [seats, you.seat], () => [standings(seats, you.seat)]);
    rematch.hidden = room.may("queue");
    rematch.disabled = !room.may("rematch");
    rematch.textContent = isWaiting ? gettext("Waiting for the others") : gettext("Rematch");
    const review = find("#review", HTMLAnchorElement);
    review.href = review.dataset.pattern?.replace("GAME", String(state.game)) ?? "";
    review.hidden = !room.may("review");
    find("#play-again").hidden = !room.may("queue");
    find("#start-now").hidden = !(room.may("start") && isWaiting);
    find("#reopen").hidden = !room.may("reopen");
  });
}

/** A tap meant for the reveal's button must not land on Rematch or Leave. */
function ignoreLateTaps() {
  const foot = find("#result .interlude-foot");
  foot.toggleAttribute("data-settling", true);
  setTimeout(() => foot.removeAttribute("data-settling"), LATE_TAP_MS);
}

/** @param {State} state */
export function headline({ seats, you, loser, rules }) {
  const winners = seats.filter(({ place }) => place === 1);
  const yours = you.seat === null ? null : seats[you.seat].place;
  if (yours === 1)
    return winners.length > 1 ? gettext("You share first place") : gettext("You win!");
  if (yours && you.seat === loser) return gettext("You lose");
  if (yours && !rules.elimination) return gettext("You survive");
  if (winners.length === 1) return gettext("%(name)s wins", { name: winners[0].label });
  return gettext("Game over");
}

/** @param {State} state */
export function summary({ seats, you, loser, rules }) {
  const limit = rules.lose_at;
  if (rules.elimination) return gettext("Only one player is left standing.");
  if (loser === null) return "";
  if (loser === you.seat) return gettext("You reached %(limit)s cards.", { limit });
  return gettext("%(name)s reached %(limit)s cards, and loses.", {
    name: seats[loser].label,
    limit,
  });
}
