"""What `hard` makes of the bidding."""

from bots.hard import _shipped_network, observation
from bots.learned.belief import believe
from bots.learned.policy import decide
from game.rules import ALL_BIDS, Bid, View


def beliefs(view: View) -> dict[Bid, float]:
    seen = observation(view)
    shifts = decide(_shipped_network(), seen).shifts
    return dict(zip(ALL_BIDS, believe(seen.chances, shifts)[0].tolist(), strict=True))
