"""What the views about one room share."""

from django.http import HttpRequest

from accounts.auth.identity import client_address, current_player
from accounts.web.context import site_origin
from rooms.actions.lookup import find_code
from rooms.models import Room


def requested_code(request: HttpRequest, typed: str) -> str:
    return find_code(typed, player=current_player(request), address=client_address(request))


def invite_url(request: HttpRequest, room: Room) -> str:
    return site_origin(request) + room.get_absolute_url()
