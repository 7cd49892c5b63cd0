"""What puzzles and mistakes share: reading a try, judging it, and the position's two pages."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.lib import rate_limits
from accounts.lib.refusals import Refusal
from bots.coach.background import in_background
from bots.coach.reviews.commentary import explain
from bots.review.judgement import Judgement, judge
from bots.review.positions import Position
from game.reveals import bid_views
from game.rules import (
    CALL,
    Bid,
    Move,
    RuleError,
    Rules,
    apply_move,
    bid_phrase,
    can_make,
    legal_raises,
    may_call,
    notate,
    parse_move,
)
from game.wording import in_words, rules_difference

# Beside the call and the move that was tried.
RAISES_SHOWN = 3

# A seat's `name`, `label`, `kind` and `face`, as in a game's record.
Sitter = dict[str, Any]


def legal_move(position: Position, text: str) -> Move:
    try:
        move = parse_move(text, position.rules)
        apply_move(position.state, position.seat, move)
    except RuleError as error:
        raise Refusal(error.code, in_words(error.phrase)) from None
    return move


def judge_try(position: Position, move: Move, *, asker: str) -> Judgement:
    """Raises `TimeoutError` if the server is too busy."""
    rate_limits.spend("puzzles", asker)
    return in_background(judge, position.view, move)


def question_context(position: Position, sitters: Sequence[Sitter]) -> dict[str, Any]:
    """All that the page is given before the answer. It holds no other seat's cards."""
    state, seat = position.state, position.seat
    raises = legal_raises(state, seat)
    shown = {
        "rules": state.rules.as_dict(),
        "round": state.round,
        "to_move": state.to_move,
        "seats": [
            sitter | {"cards": cards or state.rules.lose_at, "out": not cards}
            for sitter, cards in zip(sitters, state.card_counts, strict=True)
        ],
        "bids": msgspec.to_builtins(bid_views(state.bids)),
        "common": notate(state.common),
        "you": {
            "seat": seat,
            "hand": notate(state.hands[seat]),
            "can_call": may_call(state, seat),
            "lowest_raise": str(raises[0]) if raises else None,
        },
    }
    return {
        "position": shown,
        "cards_in_play": len(position.played.pool),
        "rules_difference": rules_difference(state.rules),
    }


def answer_context(
    position: Position, sitters: Sequence[Sitter], judgement: Judgement
) -> dict[str, Any]:
    context, rules = question_context(position, sitters), position.rules
    context["position"]["hands"] = [notate(hand) for hand in position.played.hands]
    bids = [position.state.last_bid, parse_move(judgement.move, rules)]
    return context | {
        "judgement": judgement,
        "reason": explain(judgement, rules),
        "risks": [
            {"move": move, "name": move_name(move, rules), "percent": round(100 * risk)}
            for move, risk in _risks_shown(judgement)
        ],
        "truths": [
            (move_name(str(bid), rules), can_make(bid, position.played.pool, rules))
            for bid in bids
            if isinstance(bid, Bid)
        ],
    }


def move_name(notation: str, rules: Rules) -> str:
    move = parse_move(notation, rules)
    return in_words(bid_phrase(move)) if isinstance(move, Bid) else _("Call BS")


def _risks_shown(judgement: Judgement) -> list[tuple[str, float]]:
    """Lowest first. A stored judgement's order is lost, as PostgreSQL sorts JSON's keys."""
    risks = sorted(
        judgement.risks.items(), key=lambda each: (each[1], each[0] != judgement.best, each[0])
    )
    raises = [move for move, _risk in risks if move != CALL][:RAISES_SHOWN]
    return [(move, risk) for move, risk in risks if move in (*raises, CALL, judgement.move)]
