"""`hard` plays by its network where that knows the game, and elsewhere by looking ahead."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from bots.exact import exact_chances
from bots.learned.belief import believe
from bots.learned.bidding import Bidding
from bots.learned.history import dossiers
from bots.learned.network import Network
from bots.learned.observation import Observation, Private, observe
from bots.learned.policy import SHIPPED_MODEL, as_played, decide, load_network
from bots.lookahead.choice import look_ahead, weigh_moves
from bots.situation import Situation
from bots.tables import BID_INDEX, STANDARD_TABLES, card_row
from game.rules import ALL_BIDS, CALL, MAX_PLAYERS, Bid, View

# In the order of the move numbers.
_NOTATION = (*map(str, ALL_BIDS), CALL)
# Calling out of turn gains little, so it does so only where a bid is less likely than this.
FAR_FETCHED = 0.03


class Advice(NamedTuple):
    """`move_probabilities` and `bid_beliefs`, for the price of one."""

    moves: dict[str, float]
    beliefs: dict[Bid, float]


def hard(view: View, rng: Random) -> str:
    moves = move_probabilities(view)
    return rng.choices(list(moves), list(moves.values()))[0]


def hard_out_of_turn(view: View, rng: Random) -> bool:
    situation = Situation.of(view)
    if situation.last_bid_chance >= FAR_FETCHED:
        return False
    return look_ahead(view).risk(CALL) < FAR_FETCHED


def move_probabilities(view: View) -> dict[str, float]:
    """The moves that `hard` may make here, likeliest first. Their probabilities add up to 1."""
    return advice(view).moves


def bid_beliefs(view: View) -> dict[Bid, float]:
    """How likely `hard` takes each bid to be, going by its hand and by what the others have bid."""
    return advice(view).beliefs


def advice(view: View) -> Advice:
    situation = Situation.of(view)
    if _network_knows(situation):
        seen = observation(view)
        options, logits, shifts = decide(_shipped_network(), seen)
        moves = [_NOTATION[move] for move in options.moves[0]]
        belief = believe(seen.chances, shifts)[0]
    else:
        lookahead = look_ahead(view)
        moves, logits = weigh_moves(lookahead)
        belief = lookahead.belief
    shares = as_played(logits)[0]
    order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    return Advice(
        moves={moves[column]: float(shares[column]) for column in order},
        beliefs=dict(zip(situation.rules.bids, belief.tolist(), strict=True)),
    )


def observation(view: View) -> Observation:
    """The view as the network meets it in training: a batch, here of one table."""
    situation = Situation.of(view)
    players, row = len(situation.card_counts), np.zeros(1, np.int64)
    counts = np.zeros((1, MAX_PLAYERS), np.int64)
    counts[0, :players] = situation.card_counts
    bidding = Bidding(tables=1)
    bidding.open(row, counts, opener=np.array([(situation.seat - len(situation.bids)) % players]))
    for _, bid in situation.bids:
        bidding.bid(row, np.array([BID_INDEX[bid]]))

    hand = card_row(situation.hand)[None]
    neighbours = [(situation.seat + offset) % players for offset in (-1, +1)]
    private = Private(
        hand=hand,
        chances=exact_chances(hand, np.array([situation.unseen])),
        dossiers=dossiers(view.get("history") or [], neighbours).reshape(1, -1),
    )
    return observe(bidding, row, private)


def _network_knows(situation: Situation) -> bool:
    is_standard_deal = situation.tables is STANDARD_TABLES and not situation.common
    return is_standard_deal and len(situation.card_counts) <= MAX_PLAYERS


@cache
def _shipped_network() -> Network:
    return load_network(SHIPPED_MODEL)
