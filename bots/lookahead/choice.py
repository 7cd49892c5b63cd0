"""From the risks of a position's moves to how often `hard` makes each."""

from zlib import crc32

import numpy as np

from bots.lookahead.risks import Lookahead
from bots.tables import Floats
from game.rules import CALL, View

# A move that risks this much more than another is made 1/e as often, so that its play is mixed.
TEMPERATURE = 0.03


def look_ahead(view: View) -> Lookahead:
    return Lookahead(view, np.random.default_rng(seed_of(view)))


def seed_of(view: View) -> int:
    """A seed from the position, so that the same view always gets the same answer."""
    position = repr([view["hand"], view["card_counts"], [made["bid"] for made in view["bids"]]])
    return crc32(position.encode())


def weigh_moves(lookahead: Lookahead) -> tuple[list[str], Floats]:
    """Some moves and one row of their logits. It never calls a bid that its cards prove."""
    risks, situation = lookahead.risks(), lookahead.situation
    if situation.raises and not situation.can_doubt:
        risks.pop(CALL, None)
    return list(map(str, risks)), np.array([list(risks.values())]) / -TEMPERATURE
