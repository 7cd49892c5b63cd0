// What a game changed in a standing table's season. It is loaded only at such a table.

/** @import { StandingsRow, Standings, State } from "../protocol" */

import { get } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/** @typedef {{game: string | null, ranks: [number, string][], news: string}} Season */

/**
 * Null for a watcher who is no member, and once a new season has begun.
 * @param {string} url @param {State} state @returns {Promise<Season | null>}
 */
export async function seasonAfter(url, { game, you }) {
  /** @type {Standings | null} */
  const standings = await get(url).catch(() => null);
  if (standings?.last_game !== game) return null;
  const { players } = standings;
  return {
    game,
    ranks: players.map((row) => [row.player, note(row)]),
    news: [leadNews(players, you.player), ownNews(players, you.player)].join(" ").trim(),
  };
}

/** @param {StandingsRow} row */
function note({ rank, rank_before }) {
  if (rank === null) return "";
  const arrow = !rank_before || rank === rank_before ? "" : rank < rank_before ? " ▲" : " ▼";
  // Translators: a player's place in the season's standings.
  return gettext("No. %(rank)s this season", { rank }) + arrow;
}

/** @param {StandingsRow[]} players @param {number} you */
function leadNews([first, second], you) {
  const hasLedAlone = first.rank_before === 1 && !(second?.rank_before === 1);
  if (first.rank !== 1 || second?.rank === 1 || hasLedAlone || first.player === you) return "";
  return gettext("%(name)s takes the lead.", { name: first.label });
}

/** @param {StandingsRow[]} players @param {number} you */
function ownNews(players, you) {
  const { rank, rank_before } = players.find(({ player }) => player === you) ?? {};
  if (!rank) return "";
  if (!rank_before) return gettext("You enter the standings at no. %(rank)s.", { rank });
  if (rank < rank_before) return gettext("You climb to no. %(rank)s in the standings.", { rank });
  if (rank > rank_before) return gettext("You drop to no. %(rank)s in the standings.", { rank });
  return gettext("You stay no. %(rank)s in the standings.", { rank });
}
