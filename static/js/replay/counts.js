// Everyone's cards, round by round: a table whose cells are also the bars of a chart.

/** @import { GameRecord } from "../protocol" */
/** @import { Replay } from "./replay.js" */

import { nameTag } from "../components/people.js";
import { button, el, find, spoken } from "../lib/dom.js";
import { gettext, listed } from "../lib/i18n.js";
import { DEAL } from "./replay.js";

/** @param {Replay} replay */
export function mountCounts(replay) {
  const { game } = replay;
  const jumps = game.rounds.map(({ round }) =>
    button(String(round), () => replay.goTo(round, DEAL), {
      class: "icon-button",
      "aria-label": gettext("Round %(round)s", { round }),
    }),
  );
  const headings = [gettext("Round"), ...jumps, gettext("End")];
  find("#counts").append(
    el("thead", {}, el("tr", {}, ...headings.map((each) => el("th", { scope: "col" }, each)))),
    el("tbody", {}, ...game.seats.map((_, seat) => row(game, seat))),
  );
  replay.onChange(() => {
    jumps.forEach((jump, index) => {
      jump.ariaCurrent = game.rounds[index] === replay.step.round ? "step" : null;
    });
  });
}

/** @param {GameRecord} game @param {number} seat */
function row({ seats, rounds, rules }, seat) {
  const { final_place: place, rating_change: change, profile } = seats[seat];
  const signed = new Intl.NumberFormat(document.documentElement.lang, { signDisplay: "always" });
  const result = [
    gettext("Place %(place)s", { place }),
    change !== null && gettext("rating %(change)s", { change: signed.format(Math.round(change)) }),
  ];
  const atEnd = rules.start_cards + rounds.filter(({ loser }) => loser === seat).length;
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row" },
      profile
        ? el("a", { class: "name-link", href: profile }, nameTag(seats[seat]))
        : nameTag(seats[seat]),
      el("small", {}, listed(result.filter((part) => part !== false))),
    ),
    ...rounds.map(({ hands, loser }) => bar(hands[seat].length, rules.lose_at, loser === seat)),
    bar(atEnd, rules.lose_at, false),
  );
}

/** @param {number} cards @param {number} limit @param {boolean} isLost */
function bar(cards, limit, isLost) {
  const cell = el("td", { "data-lost": isLost, dir: "ltr" }, cards ? String(cards) : "–");
  if (isLost) cell.append(el("sup", { "aria-hidden": "true" }, "+1"), spoken(gettext("and lost")));
  cell.style.setProperty("--share", String(cards / limit));
  return cell;
}
