"""`medium` reads the table: it imagines deals, and believes those that explain the bids."""

from random import Random

import numpy as np

from bots.situation import Situation
from bots.tables import BID_INDEX, Floats, bids_made, card_row
from game.rules import ALL_BIDS, CALL, DECK, Bid, View

IMAGINED_DEALS = 600
# Each card that backs a bid makes its bidder this many times likelier to have made it.
BACKING = 5.0
# The share of bids that it takes to say nothing about the bidder's hand.
SUSPICION = 0.2
BLUFF_RATE = 0.15
# A bluff must still be this likely, beside the best raise.
BLUFF_FLOOR = 0.5


def medium(view: View, rng: Random) -> str:
    situation = Situation.of(view)
    if not situation.raises:
        return CALL
    belief = _belief(situation, np.random.default_rng(rng.getrandbits(64)))
    first = len(ALL_BIDS) - len(situation.raises)
    raises = belief[first:]
    last = situation.last_bid
    if last and situation.can_doubt and 1 - belief[BID_INDEX[last]] >= raises.max():
        return CALL
    if rng.random() < BLUFF_RATE:
        return str(
            situation.raises[
                rng.choice(np.flatnonzero(raises >= raises.max() * BLUFF_FLOOR).tolist())
            ]
        )
    return str(situation.raises[np.flatnonzero(raises >= raises.max() * 0.9)[-1]])


def _belief(situation: Situation, rng: np.random.Generator) -> Floats:
    """The chance of every bid, given the hand and what the others have bid."""
    own = card_row(situation.hand)
    shuffled = rng.permuted(np.tile(np.flatnonzero(own == 0), (IMAGINED_DEALS, 1)), axis=1)
    pools = np.tile(own, (IMAGINED_DEALS, 1))
    weights = np.ones(IMAGINED_DEALS, np.float32)
    for seat, count in enumerate(situation.card_counts):
        if seat == situation.seat:
            continue
        hands = np.zeros((IMAGINED_DEALS, len(DECK)), np.float32)
        np.put_along_axis(hands, shuffled[:, :count], 1, axis=1)
        shuffled = shuffled[:, count:]
        pools += hands
        for bid in [bid for bidder, bid in situation.bids if bidder == seat][-2:]:
            weights *= _likelihood(bid, hands)
    belief: Floats = weights @ bids_made(pools).astype(np.float32) / weights.sum()
    return belief


def _likelihood(bid: Bid, hands: Floats) -> Floats:
    """How well each hand would explain this bid, where an average hand scores 1."""
    backing = np.zeros(len(hands), np.float32)
    for need in bid.needs:
        backing += np.minimum(hands @ card_row(need.cards), need.count)
    honest = BACKING**backing
    likelihood: Floats = SUSPICION + (1 - SUSPICION) * honest / honest.mean()
    return likelihood
