"""A room's page: its table for those in it, and its invitation for everyone else."""

from collections.abc import Callable
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import NameForm
from accounts.identity import acting_player, client_address, current_player
from accounts.middleware import with_refusal_status
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.standing import check_may_play
from rooms import seating
from rooms.changes import locked_table, read_table
from rooms.models import Member, Room
from rooms.table import Table
from rooms.views.access import invite_url, requested_code

# The invitation is still good for watching, and so is no error.
WATCHABLE = ("room_full", "room_started")


@require_safe
@never_cache
@ensure_csrf_cookie
def room(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    try:
        table = read_table(requested_code(request, code))
    except Refusal as refusal:
        return _invitation(request, None, refusal)
    if code != table.room.code:
        return redirect(table.room)
    try:
        table.check_open_to(player)
        if not (player and table.find(player.pk)):
            seating.check_may_join(table, player)
            return _invitation(request, table)
    except Refusal as refusal:
        return _invitation(request, table, refusal)
    check_may_play(player, client_address(request))
    context = {
        "room": table.room,
        "invite_url": invite_url(request, table.room),
        "socket_path": f"{settings.PATH_PREFIX}/ws/rooms/{code}/",
    }
    return render(request, "rooms/table.html", context)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    return _enter(request, code, seating.join)


@require_POST
def watch(request: HttpRequest, code: str) -> HttpResponse:
    return _enter(request, code, seating.watch)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    if player := current_player(request):
        with locked_table(requested_code(request, code)) as table:
            if (member := table.find(player.pk)) and not member.is_gone:
                seating.leave(table, member)
    return redirect("home")


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = invite_url(request, Room(code=requested_code(request, code)))
    response = HttpResponse(content_type="image/svg+xml")
    segno.make(link, error="m").save(response, kind="svg", light="#fff", border=3, omitsize=True)  # type: ignore[arg-type]
    return response


def _enter(
    request: HttpRequest, typed: str, enter: Callable[[Table, Player], Member]
) -> HttpResponse:
    table = None
    try:
        table = read_table(requested_code(request, typed))
        player = acting_player(request, request.POST.get("name", "").strip())
        with locked_table(table.room.code) as locked:
            enter(locked, player)
    except Refusal as refusal:
        if refusal.code == "banned":
            raise
        return _invitation(request, table, refusal)
    return redirect(table.room)


def _invitation(
    request: HttpRequest, table: Table | None, refusal: Refusal | None = None
) -> HttpResponse:
    player = current_player(request)
    name_form = NameForm(request.POST or None, initial={"name": player.name if player else ""})
    is_about_name = refusal is not None and refusal.code in ("invalid_name", "name_locked")
    if refusal and is_about_name:
        name_form.is_valid()
        name_form.add_error("name", refusal.message)
    shown = _seat_refusal(table, player) if table and is_about_name else refusal
    context: dict[str, Any] = {
        "room": table.room if table else None,
        "name_form": name_form,
        "refusal": shown,
        "can_watch": table is not None and (shown is None or shown.code in WATCHABLE),
    }
    if table:
        context["host_name"] = table.host.name if table.host else ""
        context["seat_count"] = len(table.seats)
        context["invite_url"] = invite_url(request, table.room)
    response = render(request, "rooms/invite.html", context)
    if refusal is None or (refusal.code in WATCHABLE and request.method != "POST"):
        return response
    return with_refusal_status(response, refusal)


def _seat_refusal(table: Table, player: Player | None) -> Refusal | None:
    try:
        seating.check_may_join(table, player)
    except Refusal as refusal:
        return refusal
    return None
