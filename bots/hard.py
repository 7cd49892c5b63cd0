"""`hard`, the learned bot: it puts a view through the network, and draws one of its moves."""

from functools import cache
from random import Random

import numpy as np

from bots.exact import exact_chances
from bots.learned.belief import believe
from bots.learned.bidding import Bidding
from bots.learned.history import dossiers
from bots.learned.network import Network
from bots.learned.observation import Observation, Private, observe
from bots.learned.policy import SHIPPED_MODEL, as_played, decide, load_network
from bots.medium import medium, medium_out_of_turn
from bots.situation import Situation
from bots.tables import BID_INDEX, STANDARD_TABLES, card_row
from game.rules import ALL_BIDS, CALL, MAX_PLAYERS, Bid, View

# In the order of the move numbers.
_NOTATION = (*map(str, ALL_BIDS), CALL)


def hard(view: View, rng: Random) -> str:
    if not _network_knows(Situation.of(view)):
        return medium(view, rng)
    moves = move_probabilities(view)
    return rng.choices(list(moves), list(moves.values()))[0]


def hard_out_of_turn(view: View, rng: Random) -> bool:
    return medium_out_of_turn(view, rng)


def move_probabilities(view: View) -> dict[str, float]:
    """The moves that `hard` may make here, likeliest first. Their probabilities add up to 1."""
    options, logits, _ = decide(_shipped_network(), observation(view))
    shares = as_played(logits)[0]
    order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    return {_NOTATION[options.moves[0, column]]: float(shares[column]) for column in order}


def bid_beliefs(view: View) -> dict[Bid, float]:
    """How likely `hard` takes each bid to be, going by its hand and by what the others have bid."""
    seen = observation(view)
    belief = believe(seen.chances, decide(_shipped_network(), seen).shifts)[0]
    return dict(zip(ALL_BIDS, belief.tolist(), strict=True))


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
