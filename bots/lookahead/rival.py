"""A model of any player: how likely each of their moves is, given their hand and their style."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from bots.lookahead.auction import Auction
from bots.tables import Floats

# How sharply a player turns from raising to calling, as the call becomes the safer move.
DECISIVENESS = 6
BLIND_BIDS = 0.15
_TINY = 1e-6
# A floor for logarithms, as numbers too small for a float32 slow every sum that they are in.
_NEGLIGIBLE = -30


class Style(NamedTuple):
    """The fields may be arrays, to try many styles at once by broadcasting."""

    # From 0 to 1: how far they take the others to hold what they bid.
    trust: Floats
    # How strongly they prefer a likelier raise.
    care: Floats
    # How strongly they prefer a raise that leaves nothing likely above it.
    pressure: Floats
    # Above 0, they call even where a raise looks safer.
    suspicion: Floats


class Reaction(NamedTuple):
    calls: Floats  # [..., hand]
    # [..., hand, raise]: each raise's share of the times that they do not call.
    raises: Floats


class Rivals(Protocol):
    """A model of the other players."""

    @property
    def blind_bids(self) -> float:
        """The share of their bids that say nothing of the hand."""

    def react(self, auction: Auction, seat: int, hands: Floats) -> Reaction:
        """What the seat to move would do with each of these hands."""


@dataclass(frozen=True)
class StyledRivals:
    styles: Sequence[Style]  # By seat.
    blind_bids: float = BLIND_BIDS

    def react(self, auction: Auction, seat: int, hands: Floats) -> Reaction:
        return react(auction, seat, hands, self.styles[seat])


def react(auction: Auction, seat: int, hands: Floats, style: Style) -> Reaction:
    wary, trusting = auction.outlook(seat, hands)
    belief = wary + style.trust * (trusting - wary)
    doubt = np.maximum(1 - belief[..., :1], 0)
    belief = belief[..., belief.shape[-1] - len(auction.raises) :]
    # The chance of the likeliest raise from each one up. Past the last there is none.
    best_from = np.zeros((*belief.shape[:-1], belief.shape[-1] + 1), np.float32)
    np.maximum.accumulate(belief[..., ::-1], axis=-1, out=best_from[..., -2::-1])
    best = best_from[..., :1] + _TINY

    case_for_calling = (doubt - best) / (doubt + best) + style.suspicion
    calls = bool(auction.bids) / (1 + np.exp(-DECISIVENESS * case_for_calling[..., 0]))

    room_left = best_from.take(auction.next_raise, axis=-1) / best
    appeal = style.care * np.log((belief + _TINY) / best) + style.pressure * np.log(1.1 - room_left)
    raises = np.exp(np.maximum(appeal, _NEGLIGIBLE))
    raises /= raises.sum(axis=-1, keepdims=True)
    return Reaction(calls, raises)
