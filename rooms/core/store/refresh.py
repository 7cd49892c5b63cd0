"""Showing rooms afresh after a change that is stored elsewhere, such as a player's name.

This loads only a few rooms, however many it is given, and is not activity in any of them.
"""

from django.db.models import F, QuerySet

from accounts.models import Player
from rooms.core.models import Connection, Room
from rooms.core.protocol.snapshots import table_snapshot
from rooms.core.store.broadcast import publish_on_commit
from rooms.core.store.changes import read_tables


def lock_rooms(rooms: QuerySet[Room], *, skip_locked: bool = False) -> list[str]:
    """Their ids. Always in one order, so that two such changes cannot deadlock."""
    locked = rooms.order_by("pk").select_for_update(no_key=True, skip_locked=skip_locked)
    return list(locked.values_list("pk", flat=True))


def refresh(room_ids: list[str], *, at_once_for: Player | None = None) -> None:
    """The rooms must be locked. Workers find a raised version within a second.

    A room with no socket is left alone, as its next socket reads it anyway.
    """
    sockets = Connection.objects.filter(member__room__in=room_ids)
    Room.objects.filter(pk__in=sockets.values("member__room")).update(version=F("version") + 1)
    if at_once_for is None:
        return
    own = sockets.filter(member__player=at_once_for).values_list("member__room", flat=True)
    if own_room_ids := list(own.distinct()):
        publish_on_commit(*map(table_snapshot, read_tables(own_room_ids)))
