"""Judging a move by what its player knew. The other hands play no part in the verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bots.hard import advice, hard_out_of_turn
from bots.lookahead.choice import look_ahead
from bots.review.positions import Position, positions
from bots.situation import Situation
from game.rules import CALL, Bid, Move, Reveal, Rules, View, can_make, chance, parse_move

# A move is sound, whatever it risks, if `hard` makes one like it at least this often.
PLAYABLE = 0.05
ALIKE = 0.1
# How much more likely a move must be to cost a card than the safest, to be a mistake.
NEEDLESS_RISK = 0.2
# The most that a raise is taken to risk where `hard` would raise: it may well go uncalled.
PLAYING_ON = 0.4
# A bid that its bidder should think less likely than this is a bluff.
BLUFF_BELOW = 0.35


class Verdict(StrEnum):
    SOUND = "sound"
    BLUFF = "bluff"
    MISTAKE = "mistake"


@dataclass(frozen=True)
class Judgement:
    move: Move
    # The bid that was made, or called.
    bid: Bid
    # Its exact chance given the hand and the common cards;
    # and its chance as `hard` reads it, given the bidding too.
    chance: float
    belief: float
    verdict: Verdict
    needless_risk: float
    # Out of turn, this is None and `hard` is empty where they stand for waiting.
    safest: Move | None
    hard: list[tuple[Move, float]]


@dataclass(frozen=True)
class ReviewedMove:
    round: int
    index: int
    judgement: Judgement
    # Hindsight, which is shown but never judged by.
    was_true: bool
    ended_round: bool


def review(rules: Rules, rounds: Sequence[Reveal], seat: int) -> list[ReviewedMove]:
    return review_positions(positions(rules, rounds, seat))


def review_positions(wanted: Iterable[Position]) -> list[ReviewedMove]:
    reviewed = []
    for position in wanted:
        played, index = position.played, position.turn
        judgement = judge(position.view, position.move)
        was_true = can_make(judgement.bid, played.pool, position.rules)
        ended_round = index >= len(played.bids) - 1
        reviewed.append(ReviewedMove(played.round, index, judgement, was_true, ended_round))
    return reviewed


def judge(view: View, move: Move) -> Judgement:
    """A mistake must look bad even when the move is given every benefit of the doubt.

    The safest move is charged in full, as if it were sure to be called. The move made is charged
    only as often as it would look false to someone who held no cards, which spares a sound bluff.
    """
    situation = Situation.of(view)
    if situation.is_out_of_turn:
        return _judge_call_out_of_turn(view, situation)
    rules, (shares, belief) = situation.rules, advice(view)
    hard = {parse_move(option, rules): share for option, share in shares.items()}
    risks: dict[Move, float] = {bid: 1 - belief[bid] for bid in situation.raises}
    if situation.last_bid:
        risks[CALL] = belief[situation.last_bid]
    # Of equally safe moves, the one that `hard` likes best.
    safest = min(risks, key=lambda option: (round(risks[option], 2), -hard.get(option, 0)))

    def exposure(bid: Bid) -> float:
        return risks[bid] * (1 - chance(bid, situation.common, sum(situation.card_counts), rules))

    if isinstance(move, Bid):
        bid, risk = move, exposure(move)
        # `hard` spreads its bluffs thinly over many bids, so count all that dare as much.
        alike = [
            other for other in hard if isinstance(other, Bid) and exposure(other) > risk - ALIKE
        ]
        playable = sum(hard[other] for other in alike)
    else:
        bid, risk, playable = situation.bids[-1].bid, risks[move], hard.get(move, 0)
        if (favourite := next(iter(hard))) != CALL and risks[safest] > PLAYING_ON:
            safest, risks[favourite] = favourite, PLAYING_ON
    needless_risk = risk - risks[safest]
    if needless_risk >= NEEDLESS_RISK and playable < PLAYABLE:
        verdict = Verdict.MISTAKE
    elif move != CALL and belief[bid] < BLUFF_BELOW:
        verdict = Verdict.BLUFF
    else:
        verdict = Verdict.SOUND
    exact = chance(bid, situation.known, situation.unseen, rules)
    return Judgement(
        move, bid, exact, belief[bid], verdict, needless_risk, safest, list(hard.items())[:3]
    )


def _judge_call_out_of_turn(view: View, situation: Situation) -> Judgement:
    """The only other choice was to wait, which is taken to risk an equal share of the card."""
    belief = look_ahead(view).risk(CALL)
    needless_risk = max(belief - 1 / len(situation.card_counts), 0)
    return Judgement(
        move=CALL,
        bid=situation.bids[-1].bid,
        chance=situation.last_bid_chance,
        belief=belief,
        verdict=Verdict.MISTAKE if needless_risk >= NEEDLESS_RISK else Verdict.SOUND,
        needless_risk=needless_risk,
        safest=None if needless_risk else CALL,
        hard=[(CALL, 1.0)] if hard_out_of_turn(view, Random(0)) else [],
    )
