"""The JSON endpoints by which hosts find and seat programs, and programs catch up on a game."""

from typing import Annotated

from django.http import HttpRequest
from django.urls import reverse
from msgspec import Meta, Struct

from accounts.models import Player
from accounts.web.api import endpoint
from accounts.web.context import site_origin
from game.records import past_reveals
from game.reveals import RevealView, reveal_view
from rooms.core.sockets.requests import RowId
from rooms.core.store.changes import read_table
from rooms.core.web.access import requested_code
from rooms.programs import availability


class OfferedProgram(Struct):
    id: int
    name: str
    owner: Annotated[str, Meta(description="The name of the player who made it.")]
    url: Annotated[str, Meta(description="Its profile.")]


class OfferedPrograms(Struct):
    programs: list[OfferedProgram]


class ChosenProgram(Struct):
    program: RowId


class ProgramSeat(Struct):
    seat: int | None


class Rounds(Struct):
    game: str | None
    rounds: list[RevealView]


@endpoint("GET")
def offered(request: HttpRequest) -> OfferedPrograms:
    """List the programs that a host can seat now, oldest first."""
    programs = availability.offered_programs().order_by("pk")[: availability.MOST_LISTED]
    return OfferedPrograms(
        [
            OfferedProgram(pk, name, owner, site_origin(request) + reverse("profile", args=[pk]))
            for pk, name, owner in programs.values_list("pk", "name", "owner__name")
        ]
    )


@endpoint("POST")
def seat(request: HttpRequest, player: Player, body: ChosenProgram, code: str) -> ProgramSeat:
    """Seat one of those programs, as the host, in the lobby. Asking again gives the same seat."""
    code = requested_code(request, code)
    member = availability.seat_program(code=code, host=player, program_id=body.program)
    return ProgramSeat(member.seat)


@endpoint("GET")
def rounds(request: HttpRequest, player: Player, code: str) -> Rounds:
    """List the rounds of your room's game that have been revealed, oldest first."""
    table = read_table(requested_code(request, code))
    table.member_of(player)
    game_id = table.room.game_id
    return Rounds(game_id, [reveal_view(each) for each in past_reveals(game_id)] if game_id else [])
