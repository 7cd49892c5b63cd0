"""How a game ended for each seat, as its result screen shows it."""

import msgspec

from game.models import Participant, Rating
from game.ratings import Unrated, why_unrated
from rooms.core.table.table import Table


class SeatResult(msgspec.Struct):
    # The place by cards, but with those who forfeited last.
    final_place: int
    # They left, or the stand-in made most of their moves.
    forfeited: bool
    rating: int | None
    rating_change: int | None
    unrated: Unrated | None
    provisional: bool = False


def keep_result(table: Table, loser: int) -> None:
    """Copies it from the game's record to the room, and adds it to the running score."""
    seats = list(Participant.objects.filter(game_id=table.room.game_id))
    reason = why_unrated(seats, is_rated_room=table.kind.is_rated or table.room.rated)
    ratings = Rating.objects.filter(pk__in=[s.player_id for s in seats if s.rating is not None])
    provisional = {rating.pk for rating in ratings if rating.is_provisional}
    results = [
        SeatResult(
            final_place=seat.place_among(seats),
            forfeited=seat.forfeited,
            rating=seat.rating,
            rating_change=seat.rating_change,
            unrated=reason if seat.rating is None else None,
            provisional=seat.player_id in provisional,
        )
        for seat in seats
    ]
    table.room.result = {"game": table.room.game_id, "seats": msgspec.to_builtins(results)}
    for member, result in zip(table.seats, results, strict=True):
        member.wins += result.final_place == 1
        member.losses += result.forfeited or (member.seat == loser and result.final_place > 1)


def kept_result(table: Table) -> list[SeatResult]:
    """Empty if a worker of release f9700ea ended the game, as it keeps none."""
    kept = table.room.result
    is_of_this_game = kept and kept["game"] == table.room.game_id
    return msgspec.convert(kept["seats"], list[SeatResult]) if is_of_this_game else []
