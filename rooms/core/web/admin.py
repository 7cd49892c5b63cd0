from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.admin.base import moderator_of
from accounts.players import moderation_log
from rooms.core.actions import naming
from rooms.core.models import Room


class FilterWithDefault(admin.SimpleListFilter):
    """Starts on its first choice, where the admin's own filters start on "All"."""

    def value(self) -> str:
        return super().value() or str(self.lookup_choices[0][0])

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *choices = super().choices(changelist)
        return iter(choices)


def take_down_room(model_admin: "admin.ModelAdmin[Any]", request: HttpRequest, room: Room) -> None:
    with transaction.atomic():
        naming.take_down(room.pk)
        moderation_log.record(moderator_of(request), "Unlisted and unnamed", f"room: {room}")
    model_admin.message_user(request, gettext("Unlisted, and its name removed: %s") % room)
