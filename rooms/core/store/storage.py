"""Loading tables, and storing what has changed in them. Only `changes` does either."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.lib.compiled_queries import compiled, write
from game.stored_state import dump_state, load_state
from rooms.core.features import features
from rooms.core.models import Member, Room
from rooms.core.protocol.snapshots import table_snapshot
from rooms.core.store.broadcast import publish_on_commit, report_suspect
from rooms.core.store.outages import uptime_since
from rooms.core.store.records import announce
from rooms.core.store.refusals import RoomSetAside, RoomUnloadable
from rooms.core.table.deadlines import due_at
from rooms.core.table.host import assign_host
from rooms.core.table.rated import lapse_if_unfit
from rooms.core.table.table import SettledTable, Table

# By how much the clocks of two workers' machines may differ.
CLOCK_TOLERANCE = timedelta(seconds=2)


@compiled
def lock_unless_locked(room_ids: list[str]) -> QuerySet[Room]:
    rooms = Room.objects.filter(pk__in=room_ids).only("pk")
    return rooms.select_for_update(no_key=True, skip_locked=True)


def with_extras(rooms: QuerySet[Room]) -> QuerySet[Room]:
    return rooms.annotate(**{key: sql for each in features for key, sql in each.extras.items()})


@compiled
def _rooms(room_ids: list[str]) -> QuerySet[Room]:
    """Apart from the lock, as a query that waits for one reads other tables as they were before."""
    return with_extras(Room.objects.filter(pk__in=room_ids))


@compiled
def _members(room_ids: list[str]) -> QuerySet[Member]:
    members = Member.objects.filter(room__pk__in=room_ids).select_related("player").order_by("pk")
    return members.defer("player__created_at", "player__seen_at")


class Loaded:
    """A table, and how it stood when it was loaded."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._state = table.state
        self._room, self._extras = vars(table.room).copy(), table.extras.copy()
        self._members = {member.pk: vars(member).copy() for member in table.members}

    def prepare_to_store(self, *, is_activity: bool) -> bool:
        """Brings the room's own row up to date. Returns whether anything changed."""
        table, room = self.table, self.table.room
        if table.state is not self._state:
            room.state = dump_state(table.state) if table.state else None
        assign_host(table)
        lapse_if_unfit(table)
        self.table = table = SettledTable.of(table)
        has_changes = bool(self.dropped_members() or self.member_changes or self.room_changes())
        has_changes |= table.extras != self._extras
        if has_changes and is_activity:
            room.active_at = table.now
        if is_changed := has_changes or table.needs_republishing:
            room.version += 1
        if not room.set_aside_at:
            room.due_at = due_at(table)
        return is_changed

    def room_changes(self) -> list[str]:
        return _changed_fields(self.table.room, self._room)

    def dropped_members(self) -> set[int]:
        return self._members.keys() - {member.pk for member in self.table.members}

    @cached_property
    def member_changes(self) -> list[tuple[Member, list[str]]]:
        """In an order that vacates each seat before it is taken. A new member names no fields."""
        changes = []
        for member in sorted(self.table.members, key=lambda m: -1 if m.seat is None else m.seat):
            names = _changed_fields(member, self._members[member.pk]) if member.pk else []
            if names or not member.pk:
                changes.append((member, names))
        return changes


def fetch(room_ids: list[str]) -> dict[str, Table]:
    """Tables whose games are still to be read, by `load`."""
    if not (rooms := _rooms(room_ids) if room_ids else []):
        return {}
    now, tables = timezone.now(), {}
    for room in rooms:
        extras = {key: vars(room).pop(key) for feature in features for key in feature.extras}
        tables[room.pk] = Table(room, [], None, now, extras=extras)
    moments = [room.active_at for room in rooms]
    for member in _members(list(tables)):
        tables[member.room_id].members.append(member)
        if member.offline_since and member.is_in_room:
            moments.append(member.offline_since)
    uptime = uptime_since(min(moments), now)
    for table in tables.values():
        table.uptime = uptime
    return tables


def load(table: Table, *, retries_set_aside: bool = False) -> Loaded:
    room = table.room
    if room.set_aside_at and not (retries_set_aside and (room.due_at or table.now) <= table.now):
        raise RoomSetAside
    try:
        table.state = load_state(room.state) if room.state else None
    except Exception as error:
        report_suspect(room.pk)
        raise RoomUnloadable from error
    loaded = Loaded(table)
    if max(room.active_at, room.resumed_at) > table.now + CLOCK_TOLERANCE:
        _bring_back_from_the_future(table)
    return loaded


def store(tables: Sequence[Loaded], *, is_activity: bool = True) -> None:
    kept = []
    for loaded in tables:
        _announce_events(loaded.table)
        if loaded.table.is_forgotten:
            loaded.table.room.delete()
        else:
            kept.append(loaded)
    changed = [each.table for each in kept if each.prepare_to_store(is_activity=is_activity)]
    if dropped := [member_id for loaded in kept for member_id in loaded.dropped_members()]:
        Member.objects.filter(pk__in=dropped).delete()
    edits: list[tuple[Model, list[str]]] = [(each.table.room, each.room_changes()) for each in kept]
    # No two may hold one seat or one player even for a moment, so these are stored one by one.
    moved = []
    for member, names in (change for loaded in kept for change in loaded.member_changes):
        if not member.pk or "seat" in names or ("player_id" in names and member.player_id):
            moved.append((member, names))
        else:
            edits.append((member, names))
    write(new=[row for loaded in kept for row in loaded.table.new_rows], changed=edits)
    for member, names in moved:
        member.save(update_fields=names or None)
    for loaded in kept:
        for queued_write in loaded.table.queued_writes:
            queued_write()
    if changed:
        publish_on_commit(*map(table_snapshot, changed))


def _announce_events(table: Table) -> None:
    if table.events:
        write(new=table.new_rows)  # A listener may read the move that ended the game.
        table.new_rows.clear()
    for event in table.events:
        announce(event)


def _bring_back_from_the_future(table: Table) -> None:
    """The wall clock was put back, and the table would wait for it to catch up."""
    room = table.room
    room.active_at = room.resumed_at = table.now
    room.waiting_since = min(room.waiting_since, table.now)
    for member in table.members:
        member.offline_since = member.offline_since and min(member.offline_since, table.now)


def _changed_fields(row: Model, before: dict[str, Any]) -> list[str]:
    now = vars(row)
    return [] if now == before else [name for name, old in before.items() if now[name] != old]
