"""The styles that best explain how a seat's two neighbours moved in the game's latest reveals."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from bots.lookahead.auction import Auction
from bots.lookahead.rival import Style, react
from bots.situation import Situation, parse_seat_bids
from bots.tables import Floats
from game.rules import Hand, parse_cards
from game.rules.view import ViewRound

MOVES_READ = 20
# Added to a move's chance, so that one odd move cannot rule a style out.
ODD_CALL, ODD_RAISE = 0.04, 0.002

_TRIED = {
    "trust": (0.15, 0.5, 0.8),
    "care": (1.5, 5, 12),
    "pressure": (0, 0.7, 2),
    "suspicion": (-0.25, 0, 0.25),
}
# Every mix of those values: each field has an axis of its own.
_STYLES = Style(*(axis.astype(np.float32) for axis in np.ix_(*_TRIED.values())))
_GRID = tuple(map(len, _TRIED.values()))


class _PastMove(NamedTuple):
    auction: Auction
    seat: int
    hand: Hand
    # The bid's number, or None for a call.
    bid: int | None


def read_styles(situation: Situation, history: Sequence[ViewRound]) -> list[Style]:
    """By seat. One with no moves read gets the average of all the styles."""
    players = len(situation.card_counts)
    neighbours = {(situation.seat + offset) % players for offset in (-1, +1)}
    try:
        moves = list(islice(_latest_moves(situation, history, neighbours), MOVES_READ))
    except (KeyError, IndexError, TypeError) as error:
        raise ValueError(f"The view's history is malformed: {error!r}.") from error
    fits = np.zeros((players, *_GRID), np.float32)
    for move in moves:
        fits[move.seat] += _fit(move)
    styles = tuple(range(1, fits.ndim))
    weights = np.exp(fits - fits.max(axis=styles, keepdims=True))
    weights /= weights.sum(axis=styles, keepdims=True)
    return list(map(Style, *((weights * field).sum(axis=styles) for field in _STYLES)))


def _latest_moves(
    situation: Situation, history: Sequence[ViewRound], seats: Collection[int]
) -> Iterator[_PastMove]:
    rules, tables = situation.rules, situation.tables
    for round_ in reversed(history):
        hands, bids = round_["hands"], parse_seat_bids(round_["bids"], rules)
        common = parse_cards(round_.get("common", []), rules)
        auction = Auction(tables, tuple(map(len, hands)), common, bids)
        moves = [*((seat, tables.bid_index[bid]) for seat, bid in bids), (round_["caller"], None)]
        for turn, (seat, bid) in reversed(list(enumerate(moves))):
            if seat in seats:
                yield _PastMove(auction.before(turn), seat, parse_cards(hands[seat], rules), bid)


@lru_cache(maxsize=4096)
def _fit(move: _PastMove) -> Floats:
    """For each style, the log of its chance of making this move."""
    outlook = move.auction.outlook(move.seat, move.auction.tables.card_row(move.hand)[None])
    calls, raises = react(outlook, Style(*(field[..., None, None] for field in _STYLES)))
    if move.bid is None:
        chance = calls + ODD_CALL
    else:
        chosen = raises[..., outlook.raises == move.bid].sum(axis=-1)
        chance = (1 - calls + ODD_CALL) * (chosen + ODD_RAISE)
    fit: Floats = np.log(chance[..., 0])
    return fit
