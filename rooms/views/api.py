"""The JSON endpoints about rooms. See docs/protocol.md."""

from collections.abc import Callable

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.auth.tokens import CARRY_LIFETIME, issue_token
from accounts.lib.refusals import Refusal
from accounts.models import Player, Token
from accounts.players.locks import locked_player
from accounts.web.api import api_player, endpoint, read_body
from accounts.web.context import site_origin
from game.learn.api import catalog_response
from game.rules import chances
from rooms.actions import lobby
from rooms.models import Member, Phase
from rooms.protocol.rules import RuleChanges
from rooms.protocol.table_view import own_hand
from rooms.sockets.schema import frame_schema
from rooms.store.changes import locked_table, read_table
from rooms.table import seating
from rooms.table.table import Table
from rooms.views.access import invite_url, requested_code


class NewRoom(msgspec.Struct):
    bots: list[str] | None = None
    rules: RuleChanges | None = None
    name: str | None = None
    listed: bool = False
    standing: bool = False


@endpoint("POST")
def rooms(request: HttpRequest) -> HttpResponse:
    player = api_player(request)
    body = read_body(request, NewRoom)
    room = lobby.create_room(
        host=player,
        bots=body.bots or (),
        rules=body.rules,
        name=body.name or "",
        listed=body.listed,
        standing=body.standing,
    )
    return JsonResponse({"code": room.code, "url": invite_url(request, room)}, status=201)


@endpoint("POST")
def join(request: HttpRequest, code: str) -> HttpResponse:
    return _enter(request, code, seating.join)


@endpoint("POST")
def watch(request: HttpRequest, code: str) -> HttpResponse:
    return _enter(request, code, seating.watch)


@endpoint("POST")
def carry(request: HttpRequest, code: str) -> HttpResponse:
    player = api_player(request)
    if player.kind != "guest":
        raise Refusal("not_a_guest", _("Sign in with the other browser: your seat is there."), 409)
    token = f"{requested_code(request, code)}.{issue_token(player, Token.Purpose.CARRY)}"
    url = site_origin(request) + reverse("carry", args=[token])
    return JsonResponse({"url": url, "expires_in": CARRY_LIFETIME.seconds}, status=201)


@endpoint("GET", "HEAD")
def bids(request: HttpRequest, code: str) -> HttpResponse:
    return catalog_response(request, read_table(requested_code(request, code)).rules)


@endpoint("GET")
def odds(request: HttpRequest, code: str) -> HttpResponse:
    player = api_player(request)
    with locked_table(requested_code(request, code)) as table:
        hand = own_hand(table, table.member_of(player))
        table.check_phase(Phase.BIDDING, Phase.REVEAL)
    if not (table.shows_odds and table.state):
        raise Refusal("odds_hidden", _("The host has not turned the odds on."), 403)
    unseen = sum(map(len, table.state.hands)) - len(hand)
    odds = chances(hand + table.state.common, unseen, table.rules)
    by_bid = dict(zip(map(str, table.rules.bids), odds, strict=True))
    return JsonResponse({"round": table.state.round, "chances": by_bid})


@endpoint("GET", "HEAD")
def schema(request: HttpRequest, direction: str) -> HttpResponse:
    return JsonResponse(frame_schema(direction), json_dumps_params={"indent": 1})


def _enter(
    request: HttpRequest, typed: str, enter: Callable[[Table, Player], Member]
) -> HttpResponse:
    player, code = api_player(request), requested_code(request, typed)
    with locked_player(player) as player, locked_table(code) as table:
        member = enter(table, player)
    url = invite_url(request, table.room)
    return JsonResponse({"code": table.room.code, "url": url, "seat": member.seat})
