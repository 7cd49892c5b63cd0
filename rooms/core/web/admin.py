from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db import transaction

from accounts.players import moderation_log
from rooms.core.actions import naming
from rooms.core.models import Room
from rooms.core.store.refresh import lock_rooms
from rooms.core.store.storage import with_extras


class FilterWithDefault(admin.SimpleListFilter):
    """Starts on its first choice, where the admin's own filters start on "All"."""

    def value(self) -> str:
        return super().value() or str(self.lookup_choices[0][0])

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *choices = super().choices(changelist)
        return iter(choices)


@transaction.atomic
def take_down_room(room: Room, moderator: User) -> None:
    """One that is unlisted and has no name is left as it is."""
    rooms = Room.objects.filter(pk=room.pk)
    lock_rooms(rooms)
    for locked in with_extras(rooms.defer("state")):
        if locked.name or getattr(locked, "listed", False):
            naming.take_down(room.pk)
            moderation_log.record(moderator, "Unlisted and unnamed", f"room: {room}")
