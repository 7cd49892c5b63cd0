"""The JSON endpoints about players. See docs/protocol.md."""

from django.http import HttpRequest
from msgspec import Struct

from accounts.auth.identity import new_guest
from accounts.auth.tokens import issue_token
from accounts.models import Player, Token
from accounts.players.players import rename
from accounts.web.api import by_method, endpoint


class NewGuest(Struct):
    name: str | None = None


class NewName(Struct):
    name: str


class Me(Struct):
    id: int
    name: str


class GuestToken(Struct):
    token: str
    player: Me


@endpoint("POST", status=201)
def guests(request: HttpRequest, body: NewGuest) -> GuestToken:
    """Make a guest program, and get its token."""
    player = new_guest(request, name=body.name, is_program=True)
    player.save()
    return GuestToken(issue_token(player, Token.Purpose.PROGRAM), Me(player.pk, player.name))


@endpoint("GET")
def _show_me(request: HttpRequest, player: Player) -> Me:
    """Say who you are."""
    return Me(player.pk, player.name)


@endpoint("POST")
def _rename_me(request: HttpRequest, body: NewName, player: Player) -> Me:
    """Change your name, at every table."""
    rename(player=player, name=body.name)
    return Me(player.pk, player.name)


me = by_method(_show_me, _rename_me)
