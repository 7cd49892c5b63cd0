"""Loading tables, and storing what has changed in them. Only `rooms.core.store.changes` does either."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from accounts.lib.compiled_queries import compiled, write
from game.stored_state import dump_state, load_state
from rooms.core.models import Member, Room
from rooms.core.protocol.snapshots import table_snapshot
from rooms.core.store.broadcast import publish_on_commit, report_suspect
from rooms.core.store.refusals import RoomSetAside, RoomUnloadable
from rooms.core.table.deadlines import next_deadline
from rooms.core.table.host import assign_host
from rooms.core.table.rated import lapse_if_unfit
from rooms.core.table.table import Table
from rooms.standing.policy import reopen_if_closed_by_mistake

RoomQuery = Callable[[list[str]], list[Room]]

# By how much the clocks of two workers' machines may differ.
CLOCK_TOLERANCE = timedelta(seconds=2)


@compiled
def without_locks(codes: list[str]) -> QuerySet[Room]:
    return Room.objects.filter(pk__in=codes)


@compiled
def waiting_for_locks(codes: list[str]) -> QuerySet[Room]:
    return Room.objects.filter(pk__in=codes).select_for_update(no_key=True)


@compiled
def skipping_locked(codes: list[str]) -> QuerySet[Room]:
    return Room.objects.filter(pk__in=codes).select_for_update(no_key=True, skip_locked=True)


@compiled
def _members(codes: list[str]) -> QuerySet[Member]:
    return Member.objects.filter(room__pk__in=codes).select_related("player").order_by("pk")


class Loaded:
    """A table, and how it stood when it was loaded."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._state = table.state
        self._room = vars(table.room).copy()
        self._members = {member.pk: vars(member).copy() for member in table.members}

    def prepare_to_store(self, *, is_activity: bool) -> bool:
        """Brings the room's own row up to date. Returns whether anything changed."""
        table, room = self.table, self.table.room
        if table.state is not self._state:
            room.state = dump_state(table.state) if table.state else None
        assign_host(table)
        lapse_if_unfit(table)
        has_changes = bool(self.dropped_members() or self.member_changes or self.room_changes())
        if has_changes and is_activity:
            room.active_at = table.now
        if is_changed := has_changes or table.needs_republishing:
            room.version += 1
        if not room.set_aside_at:
            room.due_at = next_deadline(table).at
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


def fetch(codes: list[str], query: RoomQuery) -> dict[str, Table]:
    """Tables whose games are still to be read, by `load`."""
    rooms, now = query(codes), timezone.now()
    tables = {room.code: Table(room, [], None, now) for room in rooms}
    for member in _members(list(tables)) if tables else ():
        tables[member.room_id].members.append(member)
    return tables


def load(table: Table, *, retries_set_aside: bool = False) -> Loaded:
    room = table.room
    if room.set_aside_at and not (retries_set_aside and room.due_at <= table.now):
        raise RoomSetAside
    try:
        table.state = load_state(room.state) if room.state else None
    except Exception as error:
        report_suspect(room.code)
        raise RoomUnloadable from error
    loaded = Loaded(table)
    reopen_if_closed_by_mistake(table)
    if max(room.active_at, room.resumed_at) > table.now + CLOCK_TOLERANCE:
        _bring_back_from_the_future(table)
    return loaded


def store(tables: Iterable[Loaded], *, is_activity: bool = True) -> None:
    kept = []
    for loaded in tables:
        if loaded.table.is_forgotten:
            loaded.table.room.delete()
        else:
            kept.append(loaded)
    changed = [each.table for each in kept if each.prepare_to_store(is_activity=is_activity)]
    if dropped := [member_id for loaded in kept for member_id in loaded.dropped_members()]:
        Member.objects.filter(pk__in=dropped).delete()
    members = [change for loaded in kept for change in loaded.member_changes]
    rows: list[tuple[Model, list[str]]] = []
    for member, names in members:
        if member.pk:
            rows.append((member, names))
        else:  # Saved by itself, to get its id, once the members before it have made room.
            write(changed=rows)
            rows.clear()
            member.save()
    write(
        new=[row for loaded in kept for row in loaded.table.new_rows],
        changed=rows + [(loaded.table.room, loaded.room_changes()) for loaded in kept],
    )
    for loaded in kept:
        for queued_write in loaded.table.queued_writes:
            queued_write()
    if changed:
        publish_on_commit(*map(table_snapshot, changed))


def _bring_back_from_the_future(table: Table) -> None:
    """The wall clock was put back, and the table would wait for it to catch up."""
    room = table.room
    room.active_at = room.resumed_at = table.now
    room.waiting_since = min(room.waiting_since, table.now)
    for member in table.members:
        member.offline_since = member.offline_since and min(member.offline_since, table.now)


def _changed_fields(row: Model, before: dict[str, Any]) -> list[str]:
    now = vars(row)
    return [name for name, value in before.items() if now[name] != value]
