"""What the views about one room share."""

from django.http import HttpRequest

from accounts.auth.identity import client_address, current_player
from accounts.web.context import site_origin
from rooms.core.actions.lookup import find_code
from rooms.core.models import Room


def requested_code(request: HttpRequest, typed: str) -> str:
    return find_code(typed, player=current_player(request), address=client_address(request))


def whole_number(text: str) -> int:
    """0 for anything that is not one."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0


def requested_season(request: HttpRequest, room: Room) -> int:
    return whole_number(request.GET["season"]) if "season" in request.GET else room.season


def invite_url(request: HttpRequest, room: Room) -> str:
    return site_origin(request) + room.get_absolute_url()
