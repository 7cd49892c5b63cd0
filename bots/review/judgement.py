"""Judging a move by what its player knew. The other hands play no part in the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bots.hard import bid_beliefs, move_probabilities
from bots.situation import Situation
from game.rules import (
    CALL,
    Bid,
    Move,
    Reveal,
    Rules,
    View,
    can_make,
    chance,
    parse_move,
    replay,
    seat_view,
)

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
    # Its exact chance given the hand; and its chance as `hard` reads it, given the bidding too.
    chance: float
    belief: float
    verdict: Verdict
    needless_risk: float
    safest: Move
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
    reviewed = []
    for before, mover, move, _after in replay(rules, rounds):
        if mover == seat:
            played, index = rounds[before.round - 1], len(before.bids)
            judgement = judge(seat_view(before, seat, rounds[: before.round - 1]), move)
            was_true = can_make(judgement.bid, played.pool)
            ended_round = index >= len(played.bids) - 1
            reviewed.append(ReviewedMove(before.round, index, judgement, was_true, ended_round))
    return reviewed


def judge(view: View, move: Move) -> Judgement:
    """A mistake must look bad even when the move is given every benefit of the doubt.

    The safest move is charged in full, as if it were sure to be called. The move made is charged
    only as often as it would look false to someone who held no cards, which spares a sound bluff.
    """
    situation, belief = Situation.of(view), bid_beliefs(view)
    hard = {parse_move(option): share for option, share in move_probabilities(view).items()}
    risks: dict[Move, float] = {bid: 1 - belief[bid] for bid in situation.raises}
    if situation.last_bid:
        risks[CALL] = belief[situation.last_bid]
    # Of equally safe moves, the one that `hard` likes best.
    safest = min(risks, key=lambda option: (round(risks[option], 2), -hard.get(option, 0)))

    def exposure(bid: Bid) -> float:
        return risks[bid] * (1 - chance(bid, (), unseen=sum(situation.card_counts)))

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
    exact = chance(bid, situation.hand, situation.unseen)
    return Judgement(
        move, bid, exact, belief[bid], verdict, needless_risk, safest, list(hard.items())[:3]
    )
