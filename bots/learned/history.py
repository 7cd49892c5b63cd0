"""Reading a view's `history` into dossiers: the numbers that describe a seat's earlier play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bots.exact import exact_chances
from bots.learned.tells import DOSSIER_SIZE, dossier, tally
from bots.situation import parse_seat_bids
from bots.tables import BID_INDEX, CALL_INDEX, NO_BID, Floats, best_raise, card_row
from game.rules import parse_cards
from game.rules.view import ViewRound


class _PastMove(NamedTuple):
    seat: int
    hand: Floats
    unseen: int
    in_play: int
    last_bid: int
    move: int


def dossiers(history: Sequence[ViewRound], seats: Sequence[int]) -> Floats:
    """[seat, DOSSIER_SIZE]"""
    try:
        past = [move for round_ in history for move in _moves(round_, seats)]
    except (KeyError, IndexError, TypeError) as error:
        raise ValueError(f"The view's history is malformed: {error!r}.") from error
    if not past:
        return np.zeros((len(seats), DOSSIER_SIZE), np.float32)
    movers, hands, unseen, in_play, last_bids, moves = map(np.array, zip(*past, strict=True))
    chances = exact_chances(hands, unseen)
    tallies = tally(chances, best_raise(chances), in_play, last_bids, moves)
    return dossier(np.array([tallies[movers == seat].sum(axis=0) for seat in seats]))


def _moves(round_: ViewRound, seats: Sequence[int]) -> Iterator[_PastMove]:
    """The moves that these seats made in the round."""
    hands = round_["hands"]
    rows = {seat: card_row(parse_cards(hands[seat])) for seat in set(seats)}
    in_play = sum(map(len, hands))
    bids = [(seat, BID_INDEX[bid]) for seat, bid in parse_seat_bids(round_["bids"])]
    last_bid = NO_BID
    for seat, move in [*bids, (round_["caller"], CALL_INDEX)]:
        if seat in rows:
            yield _PastMove(seat, rows[seat], in_play - len(hands[seat]), in_play, last_bid, move)
        last_bid = move
