"""Carrying a guest from one browser to another, as from a chat app's to the real one."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.auth.identity import current_player, remember_guest
from accounts.auth.tokens import token_holder, use_up
from accounts.models import Player, Token
from accounts.players import merging
from accounts.players.locks import lock_players
from rooms.codes import read_code


@require_http_methods(["GET", "HEAD", "POST"])
def carry(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, so a chat app's preview does not."""
    code, _dot, secret = token.partition(".")
    guest, present = token_holder(secret, Token.Purpose.CARRY), current_player(request)
    error = ""
    if guest and present and present.user_id:
        error = _(
            "This browser is signed in to an account. Sign out first, then open the link again."
        )
    elif guest and request.method == "POST" and _move_in(request, guest, present, secret):
        return redirect("room", code) if read_code(code) == code else redirect("home")
    context = {"guest": guest, "error": error}
    return render(request, "rooms/carry.html", context, status=200 if guest else 410)


@transaction.atomic
def _move_in(request: HttpRequest, guest: Player, present: Player | None, secret: str) -> bool:
    lock_players(guest, present)
    if not use_up(secret, Token.Purpose.CARRY):
        return False
    merging.carry(guest=guest, present=present)
    remember_guest(request, guest)
    return True
