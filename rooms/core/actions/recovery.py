"""Setting aside a room that cannot be loaded, or whose deadline fails, and taking it back.

Such a room refuses every change, and its sockets are closed. Its `due_at` is its next try.
"""

import logging
import traceback
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from rooms.core.actions import presence
from rooms.core.models import Connection, Room
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.store.broadcast import publish_on_commit
from rooms.core.store.changes import locked_table
from rooms.core.store.outages import uptime_since
from rooms.core.store.refusals import RoomUnloadable
from rooms.core.table import phases, seating
from rooms.core.table.table import Table, room_unknown

logger = logging.getLogger(__name__)

FIRST_PAUSE = timedelta(seconds=2)
LONGEST_PAUSE = timedelta(minutes=1)
CLOSED_AFTER = timedelta(days=7)


@transaction.atomic
def set_aside(room_id: str, error: BaseException) -> None:
    """Each pause is as long as all before it, within limits. Only the first failure is logged."""
    room = (
        Room.objects.select_for_update(no_key=True).only("set_aside_at", "version").get(pk=room_id)
    )
    now = timezone.now()
    if room.set_aside_at is None:
        logger.error("Room %s is set aside, after %s", room_id, _describe(error))
        room.set_aside_at = now
        room.version += 1
        Connection.objects.filter(member__room=room_id).delete()
    closes_at = uptime_since(room.set_aside_at, now).after(room.set_aside_at, CLOSED_AFTER)
    if now > closes_at and _try_to_close(room_id):
        return
    room.due_at = now + min(max(now - room.set_aside_at, FIRST_PAUSE), LONGEST_PAUSE)
    room.save(update_fields=["set_aside_at", "version", "due_at"])
    publish_on_commit(Snapshot(room_id, room.version, room.due_at, public=b"", private={}))


def empty_snapshot(room_id: str) -> Snapshot:
    """It names no player, so each socket asks why, and is told that the room is set aside."""
    for version in Room.objects.filter(pk=room_id).values_list("version", flat=True):
        return Snapshot(room_id, version, None, public=b"", private={})
    raise room_unknown()


def take_back(table: Table) -> None:
    """For a room that has just loaded, and acted on its deadline, again."""
    table.room.set_aside_at, table.room.resumed_at = None, table.now
    presence.mark_unconnected_offline(table)
    for member in table.seats:
        if not (member.player or member.is_bot or member.is_gone):  # Deleted in the meantime.
            seating.vacate(table, member)
    table.queued_writes.append(lambda: logger.warning("Room %s is back.", table.room.pk))


@transaction.atomic
def close_unloaded(room_id: str) -> None:
    """Closes a room without reading its game or its rules."""
    Room.objects.filter(pk=room_id).update(set_aside_at=None, state=None, house_rules={})
    with locked_table(room_id) as table:
        phases.close(table)


def _try_to_close(room_id: str) -> bool:
    try:
        close_unloaded(room_id)
    except Exception:
        return False  # What is broken is not its game. It stays set aside, for the operator.
    return True


def _describe(error: BaseException) -> str:
    """Its type and where it came from, without its own text, which may quote a hand."""
    if isinstance(error, RoomUnloadable) and error.__cause__:
        error = error.__cause__
    places = [
        f"{frame.f_globals['__name__']}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals["__name__"].startswith(("rooms.", "game.", "bots."))
    ]
    return f"{type(error).__name__} at {', from '.join(reversed(places[-3:]))}"
