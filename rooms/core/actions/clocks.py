"""Putting rooms' clocks right, after time in which their players could not move."""

from datetime import datetime

from django.db.models import F, Q, QuerySet

from rooms.core.models import Connection, Heartbeat, Outage, Room
from rooms.core.store.changes import Change
from rooms.core.table.table import Table


def restart_clocks(connections: QuerySet[Connection], now: datetime) -> list[str]:
    """In the rooms of these sockets. Returns the rooms that were skipped as locked."""
    rooms = Room.objects.filter(pk__in=connections.values("member__room"))
    return _update_unlocked(rooms, resumed_at=now, version=F("version") + 1)


def restarting_clocks(room_id: str) -> Change[None]:
    def restart(table: Table) -> None:
        table.room.resumed_at = table.now

    return Change(room_id, restart)


def adopt_earlier_time(now: datetime) -> list[str]:
    """After the wall clock was put back. Returns the rooms that were skipped as locked.

    Rooms need only be made due, as loading one brings its times back from the future.
    """
    ahead = Heartbeat.objects.filter(beat_at__gt=now)
    ahead = ahead.select_for_update(no_key=True, skip_locked=True)
    Heartbeat.objects.filter(pk__in=[each.pk for each in ahead]).update(beat_at=now)
    Outage.objects.filter(ended_at__gt=now).delete()  # The clock had jumped ahead.
    rooms = Room.objects.filter(Q(active_at__gt=now) | Q(resumed_at__gt=now))
    return _update_unlocked(rooms, due_at=now)


def _update_unlocked(rooms: QuerySet[Room], **values: object) -> list[str]:
    """One locked room must not hold up the heartbeat, in whose transaction this runs."""
    room_ids = rooms.values_list("pk", flat=True)
    unlocked = set(room_ids.select_for_update(no_key=True, skip_locked=True))
    skipped = list(set(room_ids) - unlocked)
    Room.objects.filter(pk__in=unlocked).update(**values)
    return skipped
