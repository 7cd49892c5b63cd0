"""What is written as a game ends: places, each seat's tally, and ratings."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from game import ratings
from game.models import Game, Participant, PlayedMove
from game.records import past_reveals
from game.rules import Bid, GameState, Step, can_make, replay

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
    steps = replay(state.rules, past_reveals(game_id))
    stand_in_lead = _tally(seats, list(zip(game.moves.all(), steps, strict=True)))
    for seat in seats:
        seat.finished_at, seat.place = now, state.outcome.places[seat.seat]
        seat.forfeited = seat.seat in leavers or stand_in_lead[seat.seat] > 0
        seat.survived = seat.seat not in state.out and not seat.forfeited
    if is_rated:
        ratings.rate(seats, now)
    game.save(update_fields=["finished_at", "loser"])
    for seat in seats:
        seat.save(update_fields=FILLED_IN.split())


def _tally(seats: Sequence[Participant], moves: list[tuple[PlayedMove, Step]]) -> Counter[int]:
    """Count each seat's own moves. Returns by how many the stand-in's outnumber them."""
    stand_in_lead: Counter[int] = Counter()
    for played, step in moves:
        seat = seats[step.seat]
        if played.turn < seat.from_turn:
            continue
        stand_in_lead[step.seat] += 1 if played.by_stand_in else -1
        if played.by_stand_in:
            continue
        if isinstance(step.move, Bid):
            seat.bids += 1
            seat.false_bids += not can_make(step.move, sum(step.before.hands, ()))
        elif step.after.reveal:
            seat.calls += 1
            seat.right_calls += not step.after.reveal.made
    return stand_in_lead
