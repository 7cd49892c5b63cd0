// What the Leave sheet says will happen, which depends on the phase and on who else is here.

/** @import { Room } from "./room.js" */

import { gettext } from "../lib/i18n.js";

/** @param {Room} room */
export function costOfLeaving({ state, yourSeat }) {
  if (!yourSeat && state.you.has_next_seat) {
    return gettext("You stop watching, and give up your seat in the next game.");
  }
  if (!yourSeat) return gettext("You stop watching.");
  if (state.phase === "lobby") return gettext("You give up your seat.");
  if (state.game_over) return gettext("The game is over, and its result stands.");
  if (yourSeat.out) return gettext("You are out of the game, and will not see how it ends.");

  const others = state.seats.filter(
    (seat) => seat !== yourSeat && seat.kind !== "bot" && !/left|removed/.test(seat.away ?? ""),
  );
  const isAwaited = others.some(({ out }) => !out);
  const audience = isAwaited ? others : [...others, ...state.watchers];
  if (audience.some(({ connected }) => connected)) {
    return gettext("A bot plays your seat to the end of the game.");
  }
  return isAwaited
    ? gettext("The game waits until another player is back. A bot then plays your seat.")
    : gettext("No other person is playing, so the game stops.");
}
