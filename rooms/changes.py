"""The one way in which a room changes: lock it, change it, store it, commit, publish."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.refusals import Refusal
from game.rules import RuleError
from game.stored_state import dump_state, load_state
from rooms.broadcast import publish_on_commit
from rooms.deadlines import next_deadline
from rooms.hosting import settle_host
from rooms.models import Member, Room
from rooms.snapshots import table_snapshot
from rooms.table import Table, room_unknown

Values = dict[str, Any]


@contextmanager
def locked_table(code: str) -> Iterator[Table]:
    """Whatever the block does to the table is stored and published. If it raises, nothing is."""
    with transaction.atomic():
        table = _load(Room.objects.select_for_update(no_key=True), code)
        state, room_before = table.state, _values(table.room)
        members_before = {member.pk: _values(member) for member in table.members}
        try:
            yield table
        except RuleError as error:
            raise Refusal(error.code, error.phrase.render(gettext)) from None
        if table.state is not state:
            table.room.state = dump_state(table.state) if table.state else None
        _store(table, room_before, members_before)


def read_table(code: str) -> Table:
    """For a look only. Without the lock, its members may be a change ahead of its room."""
    return _load(Room.objects.all(), code)


def _load(rooms: QuerySet[Room], code: str) -> Table:
    try:
        room = rooms.get(pk=code)
    except Room.DoesNotExist:
        raise room_unknown() from None
    members = list(Member.objects.filter(room_id=code).select_related("player").order_by("pk"))
    return Table(room, members, load_state(room.state) if room.state else None, timezone.now())


def _store(table: Table, room_before: Values, members_before: dict[int, Values]) -> None:
    room = table.room
    settle_host(table)
    have_members_changed = _store_members(table.members, members_before)
    is_changed = have_members_changed or table.is_touched or _values(room) != room_before
    if is_changed:
        room.version += 1
        room.active_at = table.now
    room.due_at = next_deadline(table).at
    _store_changes(room, room_before)
    if is_changed:
        publish_on_commit(table_snapshot(table))


def _store_members(members: list[Member], before: dict[int, Values]) -> bool:
    dropped = before.keys() - {member.pk for member in members}
    if dropped:
        Member.objects.filter(pk__in=dropped).delete()
    is_changed = bool(dropped)
    # In this order, each seat is vacated before it is taken.
    for member in sorted(members, key=lambda m: -1 if m.seat is None else m.seat):
        if member.pk is None:
            member.save()
            is_changed = True
        else:
            is_changed |= _store_changes(member, before[member.pk])
    return is_changed


def _store_changes(row: models.Model, before: Values) -> bool:
    changed = [name for name, value in _values(row).items() if value != before[name]]
    if changed:
        row.save(update_fields=changed)
    return bool(changed)


def _values(row: models.Model) -> Values:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}
