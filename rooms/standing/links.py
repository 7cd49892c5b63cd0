"""Replacing a standing table's link. A code is its room's key, so the table moves to a new room."""

from copy import copy
from functools import partial

from rooms import codes
from rooms.core.models import Connection, Phase, Room
from rooms.core.table import phases, seating
from rooms.core.table.table import Table


def replace_link(table: Table) -> str:
    """Returns the new code. The old room closes, and leads only the regulars there."""
    table.check_phase(Phase.LOBBY, Phase.FINISHED)
    old = table.room
    regular_ids = set(old.regulars.values_list("player", flat=True))
    strangers = [watcher for watcher in table.watchers if watcher.player_id not in regular_ids]
    for member in (*strangers, *(seat for seat in table.seats if seat.is_invited)):
        seating.leave(table, member)
    for member in table.members:
        if not member.is_bot:  # Their sockets close with the old room.
            member.offline_since = member.offline_since or table.now
    new = copy(old)
    new.code, new.active_at, new.due_at = codes.new_code(), table.now, table.now
    table.queued_writes.append(partial(_move, old, new))
    old.moved_to = new.code
    phases.close(table)
    return new.code


def _move(old: Room, new: Room) -> None:
    new.save(force_insert=True)
    Connection.objects.filter(member__room=old).delete()
    for rows in (old.members, old.lines, old.regulars, old.games):
        rows.update(room=new)
    Room.objects.filter(phase=Phase.CLOSED, moved_to=old.code).update(moved_to=new.code)
