"""The home page and its forms."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.auth.forms import NameForm
from accounts.auth.identity import acting_player, current_player
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players import standing
from accounts.text.names import clean_name
from accounts.web.middleware import with_refusal_status
from rooms.actions import lobby, matchmaking
from rooms.models import GONE, Member, Phase, Room
from rooms.store.changes import read_table
from rooms.views.access import requested_code
from rooms.views.entering import JOINING, try_to_enter
from rooms.views.forms import LEVEL_CHOICES, BotGameForm, JoinForm, rules_of

BOT_CHOICE_KEY = "bot_choice"
MOST_ROOMS_LISTED = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if player := current_player(request):
        for sanction in standing.tell(player):
            messages.warning(request, standing.explain(sanction))
    return _render_home(request)


@require_POST
def play_bots(request: HttpRequest) -> HttpResponse:
    form = BotGameForm(request.POST, initial=_last_bot_choice(request))
    if not form.is_valid():
        return _render_home(request, {"bot_form": form}, status=400)
    choice, player = form.choice(), acting_player(request)
    try:
        bots = [choice["level"]] * choice["bots"]
        room = lobby.create_room(host=player, bots=bots, rules=rules_of(choice), start=True)
    except Refusal as refusal:
        return _refuse(request, refusal, "bot_form", form)
    request.session[BOT_CHOICE_KEY] = choice
    return redirect(room)


@require_POST
def create_room(request: HttpRequest) -> HttpResponse:
    return redirect(lobby.create_room(host=acting_player(request)))


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _render_home(request, {"join_form": form}, status=400)
    try:
        table = read_table(requested_code(request, form.cleaned_data["code"]))
    except Refusal as refusal:
        return _refuse(request, refusal, "join_form", form, "code")
    # Where there is no seat, the room's own page says why and offers a next step.
    try_to_enter(request, table, JOINING)
    return redirect(table.room)


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST)
    name = request.POST.get("name", "")
    try:
        # To `acting_player` no name means no change, but here it is to be refused.
        acting_player(request, name or clean_name(name))
    except Refusal as refusal:
        return _refuse(request, refusal, "name_form", form, "name")
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def quick_match(request: HttpRequest) -> HttpResponse:
    matchmaking.check_is_offered()
    if request.method == "POST":
        acting_player(request)
        return redirect("quick-match")
    return render(request, "rooms/queue.html", {"socket_path": f"{settings.PATH_PREFIX}/ws/queue/"})


def _refuse(
    request: HttpRequest, refusal: Refusal, name: str, form: forms.Form, field: str | None = None
) -> HttpResponse:
    form.add_error(field, refusal.message)
    return with_refusal_status(_render_home(request, {name: form}), refusal)


def _render_home(
    request: HttpRequest, sent_form: dict[str, forms.Form] | None = None, status: int = 200
) -> HttpResponse:
    player = current_player(request)
    context = {
        "bot_form": BotGameForm(initial=_last_bot_choice(request)),
        "join_form": JoinForm(),
        "name_form": NameForm(),
        "levels": LEVEL_CHOICES,
        "seated_rooms": _seated_rooms(player) if player else [],
    }
    return render(request, "rooms/home.html", context | (sent_form or {}), status=status)


def _last_bot_choice(request: HttpRequest) -> dict[str, Any]:
    return {**BotGameForm.DEFAULTS, **request.session.get(BOT_CHOICE_KEY, {})}


def _seated_rooms(player: Player) -> list[Room]:
    seats = Member.objects.filter(player=player, seat__isnull=False).exclude(away__in=GONE)
    rooms = Room.objects.filter(members__in=seats).exclude(phase__in=(Phase.CLOSED, Phase.FINISHED))
    return list(rooms.defer("state").order_by("-active_at")[:MOST_ROOMS_LISTED])
