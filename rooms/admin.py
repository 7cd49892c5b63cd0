"""Rooms in the Django admin. No page here reads a room's `state`."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import RecordAdmin, moderator_of
from accounts.admin.players import PlayerFilter, player_link
from accounts.players import moderation_log
from rooms import FEATURES
from rooms.codes import read_code
from rooms.core.actions import recovery
from rooms.core.features import features
from rooms.core.models import Member, Phase, Room
from rooms.core.store.changes import locked_table
from rooms.core.store.refresh import lock_rooms
from rooms.core.store.refusals import RoomSetAside
from rooms.core.store.storage import with_extras
from rooms.core.table import phases
from rooms.core.web.admin import FilterWithDefault, take_down_room


class PhaseFilter(FilterWithDefault):
    title = _("phase")
    parameter_name = "phase"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [
            ("live", gettext("Live")),
            *Phase.choices,
            ("set_aside", gettext("Set aside by a fault")),
            ("all", gettext("All")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room]:
        if self.value() == "live":
            return queryset.exclude(phase=Phase.CLOSED)
        if self.value() == "set_aside":
            return queryset.exclude(set_aside_at=None)
        return queryset if self.value() == "all" else queryset.filter(phase=self.value())


class MemberFilter(PlayerFilter):
    relation = "members__player"


@admin.register(Room)
class RoomAdmin(RecordAdmin[Room]):
    actions = ["close", "take_down"]
    list_display = [
        "__str__",
        "name",
        "listed",
        "phase",
        "kind",
        "names",
        "active_at",
        "set_aside_at",
    ]
    list_filter = [
        PhaseFilter,
        "kind",
        MemberFilter,
        *(f for each in features for f in each.room_admin_filters),
    ]
    search_fields = ["name", "members__player__name"]
    search_help_text = _("By the room's code, link or name, or a player's name.")
    ordering = ["-active_at"]
    fields = [
        "code",
        "name",
        "listed",
        "phase",
        "kind",
        "people",
        *(["lines_said"] if "chat" in FEATURES else []),
        "game",
        "created_at",
        "active_at",
        "set_aside_at",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        members = Member.objects.select_related("player").order_by("seat")
        rooms = with_extras(super().get_queryset(request).defer("state"))
        return rooms.prefetch_related(Prefetch("members", members))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        if (code := read_code(search_term)) and (
            found := queryset.filter(Q(code=code) | Q(pk=code))
        ):
            return found, False
        return super().get_search_results(request, queryset, search_term)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.close_room")

    @admin.action(description=_("Close, ending any game in it"), permissions=["close"])
    def close(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        for room in queryset:
            with transaction.atomic():
                if lock_rooms(Room.objects.filter(pk=room.pk).exclude(phase=Phase.CLOSED)):
                    _close(room)
                    moderation_log.record(moderator_of(request), "Closed", f"room: {room}")
            self.message_user(request, gettext("Closed: %s") % room)

    @admin.action(description=_("Unlist, and remove its name"), permissions=["close"])
    def take_down(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        for room in queryset:
            take_down_room(room, moderator_of(request))
            self.message_user(request, gettext("Unlisted, and its name removed: %s") % room)

    @admin.display(boolean=True)
    def listed(self, room: Room) -> bool:
        return getattr(room, "listed", False)

    def names(self, room: Room) -> str:
        return ", ".join(member.name for member in room.members.all())

    def people(self, room: Room) -> str:
        rows = (
            (f"{m.name} (bot)" if m.is_bot else player_link(m.player), m.away)
            for m in room.members.all()
        )
        return format_html_join("", "<div>{} {}</div>", rows)

    @admin.display(description=_("Chat"))
    def lines_said(self, room: Room) -> str:
        address = reverse("admin:rooms_chatline_changelist")
        return format_html('<a href="{}?room={}">{}</a>', address, room.pk, gettext("Read it"))


def _close(room: Room) -> None:
    try:
        with locked_table(room.pk) as table:
            phases.close(table)
    except RoomSetAside:
        recovery.close_unloaded(room.pk)
