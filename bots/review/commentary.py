"""A review in words: a comment on each move, and the moments that mattered."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from bots.review.judgement import Judgement, ReviewedMove, Verdict
from game.rules import CALL, Bid, bid_phrase
from game.wording import in_words

MOMENTS = 3


def describe(moves: Sequence[ReviewedMove]) -> dict[str, Any]:
    return {
        "moves": [_describe_move(move) for move in moves],
        "moments": [
            {"round": move.round, "index": move.index, "sentence": _moment(move)}
            for move in _moments(moves)
        ],
    }


def _describe_move(move: ReviewedMove) -> dict[str, Any]:
    judgement = move.judgement
    return {
        "round": move.round,
        "index": move.index,
        "move": str(judgement.move),
        "bid": str(judgement.bid),
        "chance": judgement.chance,
        "was_true": move.was_true,
        "verdict": judgement.verdict,
        "comment": _comment(judgement),
        "hard": [{"move": str(option), "probability": share} for option, share in judgement.hard],
    }


def _moments(moves: Sequence[ReviewedMove]) -> list[ReviewedMove]:
    """The worst mistakes, and then the closest decisions that settled a round. One a round."""

    def weight(move: ReviewedMove) -> tuple[float, bool, float]:
        judgement = move.judgement
        fault = judgement.needless_risk if judgement.verdict is Verdict.MISTAKE else 0
        return fault, move.ended_round, -abs(judgement.belief - 0.5)

    weightiest = {move.round: move for move in sorted(moves, key=weight)}
    chosen = sorted(weightiest.values(), key=weight)[-MOMENTS:]
    return sorted(chosen, key=lambda move: move.round)


def _comment(judgement: Judgement) -> str:
    is_call = judgement.move == CALL
    if judgement.verdict is Verdict.BLUFF:
        sentence = _("A sound bluff: going by the bidding, it was %(odds)s likely.")
    elif judgement.verdict is Verdict.SOUND and is_call:
        sentence = _("A sound call: going by the bidding, the bid was %(odds)s likely.")
    elif judgement.verdict is Verdict.SOUND:
        sentence = _("A sound bid: going by the bidding, it was %(odds)s likely.")
    elif is_call:
        sentence = _("Going by the bidding, the bid was %(odds)s likely, so %(better)s was safer.")
    else:
        sentence = _("Going by the bidding, it was %(odds)s likely, so %(better)s was safer.")
    return sentence % _details(judgement)


def _moment(move: ReviewedMove) -> str:
    judgement = move.judgement
    is_call = judgement.move == CALL
    if judgement.verdict is Verdict.MISTAKE and is_call:
        sentence = _("“%(bid)s” looked %(odds)s likely, so %(better)s was safer than calling it.")
    elif judgement.verdict is Verdict.MISTAKE:
        sentence = _("“%(bid)s” looked only %(odds)s likely, so %(better)s was safer.")
    elif is_call and move.was_true:
        sentence = _("Calling “%(bid)s” was sound at %(odds)s, though the cards were there.")
    elif is_call:
        sentence = _("Calling “%(bid)s” was sound at %(odds)s, and caught a false bid.")
    elif not move.ended_round:
        sentence = _("“%(bid)s” was a sound bid at %(odds)s, and nobody called it.")
    elif move.was_true:
        sentence = _("“%(bid)s” was a sound bid at %(odds)s, and cost its caller a card.")
    else:
        sentence = _("“%(bid)s” was a fair risk at %(odds)s, though it was called and fell short.")
    return sentence % _details(judgement)


def _details(judgement: Judgement) -> dict[str, str]:
    if isinstance(safest := judgement.safest, Bid):
        better = _("bidding “%s”") % _name(safest)
    else:
        better = _("calling BS") if safest == CALL else _("waiting")
    return {"bid": _name(judgement.bid), "odds": f"{judgement.belief:.0%}", "better": better}


def _name(bid: Bid) -> str:
    return in_words(bid_phrase(bid))
