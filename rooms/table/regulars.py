"""The regulars of a standing table: all who have sat at it, be they in the room now or not."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from rooms.models import Member, Regular
from rooms.table.table import Table

# Beyond this, whoever sat down longest ago makes way.
MOST_REGULARS = 100


def is_regular(code: str, player_id: int) -> bool:
    return Regular.objects.filter(room=code, player=player_id).exists()


def enrol(table: Table, members: Iterable[Member]) -> None:
    if table.room.standing:
        player_ids = [m.player_id for m in members if m.player_id and not m.is_gone]
        table.queued_writes.append(partial(_enrol, table, player_ids, table.now))


def strike_off(table: Table, player_id: int | None) -> None:
    if table.room.standing and player_id:
        table.queued_writes.append(table.room.regulars.filter(player=player_id).delete)


def _enrol(table: Table, player_ids: list[int], now: datetime) -> None:
    room = table.room
    Regular.objects.bulk_create(
        [Regular(room=room, player_id=pk, seated_at=now) for pk in player_ids],
        update_conflicts=True,
        unique_fields=["room", "player"],
        update_fields=["seated_at"],
    )
    others = room.regulars.exclude(player=room.creator_id).order_by("-seated_at")
    Regular.objects.filter(pk__in=others.values("pk")[MOST_REGULARS - 1 :]).delete()
