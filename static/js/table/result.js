// The end of a game: places, the running score, and what to do next.

/** @import { SeatResult, State } from "../protocol" */
/** @import { Room } from "./room.js" */
/** @import { Season } from "./season.js" */

import { finalPlace, podium, signed, standings } from "../components/standings.js";
import { find, redraw } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const LATE_TAP_MS = 700;

/** @param {Room} room */
export function mountResult(room) {
  const rematch = find("#rematch", HTMLButtonElement);
  /** @type {Season | null} */
  let latestSeason = null;
  /** @type {string | null} */
  let askedAbout = null;

  /** @param {State} state */
  async function askForSeason(state) {
    // Again when a name changes, as the news may hold it, or a score, as with a new season.
    const about = `${state.game} ${state.seats.map((seat) => [seat.label, seat.wins, seat.losses])}`;
    if (about === askedAbout) return;
    askedAbout = about;
    latestSeason = null;
    const { seasonAfter } = await import("./season.js");
    latestSeason = await seasonAfter(find("#result-season").dataset.url ?? "", state);
    room.refresh();
  }

  room.onState((state, previous) => {
    if (state.phase !== "finished") return;
    if (previous && previous.phase !== "finished") ignoreLateTaps();
    const { seats, watchers, you } = state;
    if (state.standing) askForSeason(state);
    const season = latestSeason?.game === state.game ? latestSeason : null;
    const isWaiting = room.yourSeat?.ready ?? false;
    find("#result-title").textContent = headline(state);
    find("#result-summary").textContent = summary(state);
    find("#result-rating").textContent = ratingSentence(room.yourSeat?.result);
    find("#result-status").textContent = status(room);
    find("#result-season").textContent = season?.news ?? "";
    find("#result-standings").hidden = !season;
    redraw(find("#podium"), [state.game, seats.map(({ label }) => label)], () => podium(state));
    redraw(find("#standings"), [seats, watchers, you.id, season], () => [
      standings(state, new Map(season?.ranks)),
    ]);
    rematch.hidden = !(isWaiting || room.may("rematch"));
    rematch.disabled = isWaiting;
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

/** What the next game waits for. @param {Room} room */
function status(room) {
  const { seats, watchers, you, awaited } = room.state;
  if (!room.yourSeat) {
    return you.has_next_seat
      ? gettext("You get a seat in the next game.")
      : gettext("You are watching.");
  }
  if (watchers.some(({ takes_seat }) => takes_seat === you.seat)) {
    return gettext("You watch the next game.");
  }
  if (!room.yourSeat.ready || !awaited.length) return "";
  const name = awaited.map((seat) => seats[seat].label).join(", ");
  return gettext("Waiting for %(name)s", { name });
}

/** @param {SeatResult | null | undefined} result */
function ratingSentence(result) {
  if (!result) return "";
  const { rating, rating_change, unrated, provisional } = result;
  if (!unrated) {
    const values = { rating: rating ?? "", change: signed(rating_change ?? 0) };
    return provisional
      ? gettext("Your provisional rating is now %(rating)s (%(change)s).", values)
      : gettext("Your rating is now %(rating)s (%(change)s).", values);
  }
  return {
    bots: gettext("Games against bots are not rated."),
    private: gettext("Not rated, as rated games were off."),
    program: gettext("Not rated, as a program played."),
    no_opponent: gettext("Not rated, as the other players have deleted their data."),
    met_too_often: gettext(
      "Not rated: the same two people are rated together 3 times a day at most.",
    ),
  }[unrated];
}

/** @param {State} state */
export function headline({ seats, you }) {
  if (you.verdict) {
    return {
      forfeit: gettext("You forfeit"),
      win: gettext("You win!"),
      shared_win: gettext("You share first place"),
      loss: gettext("You lose"),
      survival: gettext("You survive"),
    }[you.verdict];
  }
  const winners = seats.filter((seat) => finalPlace(seat) === 1);
  if (winners.length === 1) return gettext("%(name)s wins", { name: winners[0].label });
  return gettext("Game over");
}

/** @param {State} state */
export function summary(state) {
  const hasForfeitedFirst = state.seats.some((seat) => seat.result?.forfeited && seat.place === 1);
  if (!hasForfeitedFirst) return ending(state);
  const why = gettext("Whoever leaves, or lets a bot make most of their moves, is placed last.");
  const isLoserFirst = state.loser !== null && finalPlace(state.seats[state.loser]) === 1;
  return isLoserFirst ? why : `${ending(state)} ${why}`;
}

/** @param {State} state */
function ending({ seats, you, loser, rules }) {
  const limit = rules.lose_at;
  if (seats.filter(({ out }) => out).length > 1)
    return gettext("Only one player is left standing.");
  if (loser === null) return "";
  if (loser === you.seat) return gettext("You reached %(limit)s cards.", { limit });
  return gettext("%(name)s reached %(limit)s cards, and loses.", {
    name: seats[loser].label,
    limit,
  });
}
