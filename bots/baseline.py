"""`odds`, the yardstick for every other bot. It never changes."""

from random import Random

from bots.situation import Situation
from game.rules import ALL_BIDS, CALL, View, chance, chances


def odds(view: View, rng: Random) -> str:
    """Make the likeliest raise, unless the last bid is at least as likely to be false."""
    situation = Situation.of(view)
    if not situation.raises:
        return CALL
    exact = chances(situation.hand, situation.unseen)
    # Indexes rise with the bids, so a tie goes to the highest.
    raises = range(len(ALL_BIDS) - len(situation.raises), len(ALL_BIDS))
    best = max(raises, key=lambda index: (exact[index], index))
    last = situation.last_bid
    if last and 1 - chance(last, situation.hand, situation.unseen) >= exact[best]:
        return CALL
    return str(ALL_BIDS[best])
