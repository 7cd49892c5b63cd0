"""The JSON endpoints about players. See docs/protocol.md."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.auth.identity import create_guest
from accounts.auth.tokens import issue_token
from accounts.models import Player, Token
from accounts.players.players import rename
from accounts.web.api import api_player, endpoint, read_body


class NewGuest(msgspec.Struct):
    name: str | None = None


class NewName(msgspec.Struct):
    name: str


@endpoint("POST")
def guests(request: HttpRequest) -> HttpResponse:
    player = create_guest(request, name=read_body(request, NewGuest).name, is_program=True)
    token = issue_token(player, Token.Purpose.PROGRAM)
    return JsonResponse({"token": token, "player": _describe(player)}, status=201)


@endpoint("GET", "POST")
def me(request: HttpRequest) -> HttpResponse:
    name = read_body(request, NewName).name if request.method == "POST" else None
    player = api_player(request)
    if name is not None:
        rename(player=player, name=name)
    return JsonResponse(_describe(player))


def _describe(player: Player) -> dict[str, Any]:
    return {"id": player.pk, "name": player.name}
