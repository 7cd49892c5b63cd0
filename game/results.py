"""What is written as a game ends: places, each seat's tally, and ratings."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import chain

from game import ratings
from game.models import Game, Participant
from game.records import past_reveals
from game.rules import GameState, Reveal, Rules, can_make

FILLED_IN = (
    "finished_at place survived forfeited calls right_calls bids false_bids rating rating_change"
)


def record_result(
    *, game_id: str, state: GameState, leavers: set[int], is_rated: bool, now: datetime
) -> None:
    """Runs in the transaction of the last move, and so exactly once."""
    assert state.outcome is not None
    game = Game.objects.get(pk=game_id)
    game.finished_at, game.loser = now, state.outcome.loser
    seats = list(game.participants.all())
    stand_in_lead = _tally(game, seats, state.rules)
    for seat in seats:
        seat.finished_at, seat.place = now, state.outcome.places[seat.seat]
        seat.forfeited = seat.seat in leavers or stand_in_lead[seat.seat] > 0
        seat.survived = seat.seat not in state.out and not seat.forfeited
    if is_rated:
        ratings.rate(seats, now)
    game.save(update_fields=["finished_at", "loser"])
    for seat in seats:
        seat.save(update_fields=FILLED_IN.split())


def _tally(game: Game, seats: Sequence[Participant], rules: Rules) -> Counter[int]:
    """Count each seat's own moves. Returns by how many the stand-in's outnumber them."""
    stand_in_lead: Counter[int] = Counter()
    stored = game.moves.values_list("turn", "seat", "by_stand_in")
    judged = chain.from_iterable(_judged_moves(each, rules) for each in past_reveals(game.pk))
    for (turn, number, by_stand_in), (is_call, is_true) in zip(stored, judged, strict=True):
        seat = seats[number]
        if turn < seat.from_turn:
            continue
        stand_in_lead[number] += 1 if by_stand_in else -1
        if by_stand_in:
            continue
        if is_call:
            seat.calls += 1
            seat.right_calls += not is_true
        else:
            seat.bids += 1
            seat.false_bids += not is_true
    return stand_in_lead


def _judged_moves(reveal: Reveal, rules: Rules) -> list[tuple[bool, bool]]:
    """For each move of a round: whether it is the call, and whether its bid is true."""
    pool = frozenset(reveal.pool)
    return [*((False, can_make(bid, pool, rules)) for _, bid in reveal.bids), (True, reveal.made)]
