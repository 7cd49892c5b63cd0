"""The page about a room, one step behind its table: standings, members, and the host's settings."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.identity import current_player
from accounts.lib.refusals import Refusal, Unauthenticated
from accounts.models import Player
from accounts.players.locks import locked_player
from accounts.web.middleware import with_refusal_status
from rooms.core.actions import naming
from rooms.core.store.changes import locked_table, read_table
from rooms.core.table.table import Table, not_host
from rooms.core.web.access import invite_url, requested_code, requested_season, whole_number
from rooms.standing import links, ownership, policy, regulars, standings
from rooms.views.entering import refusal_of

GAMES_PER_PAGE = 10

# What a form does to the locked table. It gives the sentence that says so.
Act = Callable[[HttpRequest, Table, Player], str]


class SettingsForm(forms.Form):
    name = forms.CharField(required=False)
    listed = forms.BooleanField(required=False)
    standing = forms.BooleanField(required=False)


@require_safe
@never_cache
def about(request: HttpRequest, code: str) -> HttpResponse:
    table, player = read_table(requested_code(request, code)), current_player(request)
    if regulars.is_regular(table.room.moved_to, player):
        return redirect("room-about", table.room.moved_to)
    return _render(request, table)


def _form_view(act: Act) -> Callable[..., HttpResponse]:
    """A refusal is shown on the page, with what was typed."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        code, player = requested_code(request, code), current_player(request)
        if player is None:
            raise Unauthenticated
        try:
            with locked_player(player, _subject(request)) as player, locked_table(code) as table:
                table.check_open_to(player)
                outcome = act(request, table, player)
        except Refusal as refusal:
            return with_refusal_status(_render(request, read_table(code), refusal), refusal)
        messages.success(request, outcome)
        table = read_table(table.room.moved_to or code)
        is_shut_out = refusal_of(_check_may_see, table, player)
        return redirect("home") if is_shut_out else redirect("room-about", table.room.code)

    return view


@_form_view
def save_settings(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.check_in_charge(table, player)
    sent = SettingsForm(request.POST)
    naming.name_room(table, player, sent["name"].data or "")
    naming.list_room(table, player, is_listed=sent["listed"].data)
    if sent["standing"].data:
        ownership.keep(table, player)
    return _("Saved.")


@_form_view
def restart_season(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.check_keeper(table, player)
    ownership.restart_season(table)
    return _("Season %(season)d has begun.") % {"season": table.room.season}


@_form_view
def pass_on(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.check_keeper(table, player)
    heir = ownership.pass_on(table, _subject(request))
    return _("%(name)s is now the host.") % {"name": heir.name}


@_form_view
def remove(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.check_keeper(table, player)
    removed = ownership.remove_regular(table, _subject(request))
    return _("%(name)s has been removed.") % {"name": removed.name}


@_form_view
def replace_link(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.check_keeper(table, player)
    links.replace_link(table)
    return _("The table has a new link. The old one lets nobody new in.")


@_form_view
def close(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.check_keeper(table, player)
    ownership.close(table)
    return _("The table is closed.")


@_form_view
def withdraw(request: HttpRequest, table: Table, player: Player) -> str:
    ownership.withdraw(table, player)
    return _("You are no longer a member of that table.")


def _subject(request: HttpRequest) -> int:
    """The id of the player whom the form is about, or 0."""
    return whole_number(request.POST.get("player", ""))


def _check_may_see(table: Table, player: Player | None) -> None:
    table.check_open_to(player)
    if table.room.standing:
        standings.check_may_see(table, player)
    elif not ownership.is_in_charge(table, player):
        raise not_host()


def _render(request: HttpRequest, table: Table, refusal: Refusal | None = None) -> HttpResponse:
    room, player = table.room, current_player(request)
    _check_may_see(table, player)
    sent = request.POST if "name" in request.POST else None
    context: dict[str, Any] = {
        "room": room,
        "refusal": refusal,
        "is_in_charge": ownership.is_in_charge(table, player),
        "form": SettingsForm(sent, initial={"name": room.name, "listed": room.listed}),
        "most_tables": ownership.MOST_TABLES_KEPT,
    }
    if room.standing:
        season = requested_season(request, room)
        games = Paginator(standings.games_of(room, season), GAMES_PER_PAGE)
        context |= {
            "standings": standings.standings_of(room, season),
            "games": games.get_page(request.GET.get("page")),
            "invite_url": invite_url(request, room),
            "days_left": max(0, (policy.closes_at(table) - table.now).days) + 1,
        }
    return render(request, "rooms/about/page.html", context)
