// What the review says of the move on show, and the moments that mattered.

/** @import { Catalog } from "../components/catalog.js" */
/** @import { Review, ReviewedMove } from "../protocol" */
/** @import { Replay } from "./replay.js" */

import { bidSentence, callSentence } from "../components/bids.js";
import { button, el, find, redraw } from "../lib/dom.js";
import { gettext, ngettext, percent } from "../lib/i18n.js";
import { DEAL } from "./replay.js";

/** @param {Replay} replay */
export function mountReview(replay) {
  replay.onChange(() => {
    const move = reviewedMove(replay);
    redraw(find("#commentary"), [replay.position, move, aside(replay)], () => [
      el("h2", {}, headline(replay)),
      ...(move ? judgement(move, replay.catalog) : [el("p", {}, aside(replay))]),
    ]);
    const review = replay.reviewOf(replay.seat);
    redraw(find("#moments"), [replay.seat, review], () => moments(replay));
  });
}

/** Another seat's chances would give its hidden cards away. @param {Replay} replay */
function moversReview(replay) {
  const { index } = replay.step;
  const mover = replay.moverOf(index);
  if (index === DEAL || !(mover === replay.seat || replay.areCardsUp)) return undefined;
  const review = replay.reviewOf(mover);
  return !review || review instanceof Error ? undefined : review;
}

/** @param {Replay} replay */
function reviewedMove(replay) {
  const { round, index } = replay.step;
  const moves = moversReview(replay)?.moves;
  return moves?.find((move) => move.round === round.round && move.index === index);
}

/** Whether the move on show was made before its seat last changed hands. @param {Replay} replay */
function isBeforeHandOver(replay) {
  return replay.step.round.round < (moversReview(replay)?.from_round ?? 0);
}

/** @param {Replay} replay */
function headline(replay) {
  const { round, index } = replay.step;
  if (index === DEAL) {
    const inPlay = round.hands.flat().length + round.common.length;
    return ngettext("%(count)s card in play", "%(count)s cards in play", inPlay);
  }
  const mover = replay.moverOf(index);
  const bid = replay.catalog.bid(round.bids[index]?.bid ?? round.bid);
  const holder = mover === replay.viewer ? null : replay.game.seats[mover];
  const other = isBeforeHandOver(replay) ? { label: gettext("This seat") } : holder;
  return replay.isCall ? callSentence(bid, other) : bidSentence(bid, other);
}

/** What to say of a step that has no review. @param {Replay} replay */
function aside(replay) {
  const { round, index } = replay.step;
  if (index === DEAL) return gettext("Step through the round with the buttons or the arrow keys.");
  if (round.stand_in.includes(index)) return gettext("A bot made this move while they were away.");
  if (isBeforeHandOver(replay)) {
    return gettext("The seat changed hands after this move, so it is not reviewed.");
  }
  const review = moversReview(replay);
  if (review?.unreviewed) return limitNote(review);
  if (replay.areCardsUp || replay.moverOf(index) === replay.seat) return "";
  return gettext("Turn all cards up to see this move reviewed.");
}

/** @param {Review} review */
function limitNote({ moves }) {
  return ngettext(
    "This game is very long, so only this seat’s first %(count)s move is reviewed.",
    "This game is very long, so only this seat’s first %(count)s moves are reviewed.",
    moves.length,
  );
}

/** @param {ReviewedMove} move @param {Catalog} catalog */
function judgement({ verdict, comment, chance, was_true, hard }, catalog) {
  const verdicts = {
    sound: gettext("Sound"),
    bluff: gettext("Sound bluff"),
    mistake: gettext("Mistake"),
  };
  const choices = hard.map(({ move, probability }) => {
    const name = move === "bs" ? gettext("Call BS") : catalog.bid(move).name;
    const choice = el("li", {}, el("span", {}, name), el("b", {}, percent(probability)));
    choice.style.setProperty("--share", String(probability));
    return choice;
  });
  return [
    el(
      "p",
      {},
      el("span", { class: "tag", "data-verdict": verdict }, verdicts[verdict]),
      " ",
      comment,
    ),
    el(
      "dl",
      { class: "facts" },
      fact(gettext("The bid’s chance, from this hand"), percent(chance)),
      fact(gettext("As the cards fell"), was_true ? gettext("True") : gettext("False")),
    ),
    el("h3", {}, gettext("What the hard bot would do")),
    choices.length
      ? el("ul", { class: "choices" }, ...choices)
      : el("p", {}, gettext("It would not call this out of turn.")),
  ];
}

/** @param {string} label @param {string} value */
function fact(label, value) {
  return el("div", {}, el("dt", {}, label), el("dd", {}, value));
}

/** @param {Replay} replay */
function moments(replay) {
  const review = replay.reviewOf(replay.seat);
  if (!review) return [el("p", {}, gettext("Reviewing…"))];
  if (review instanceof Error) {
    return [
      el("p", {}, review.message),
      button(gettext("Try again"), () => replay.forgetFailures()),
    ];
  }
  if (!review.moments.length) return [el("p", {}, gettext("Nothing stands out for this seat."))];
  const buttons = review.moments.map(({ round, index, sentence }) => {
    const jump = () => {
      replay.goTo(round, index);
      find("#stage").scrollIntoView({ block: "nearest" });
    };
    return button(sentence, jump, { class: "button moment" });
  });
  return review.unreviewed ? [el("p", {}, limitNote(review)), ...buttons] : buttons;
}
