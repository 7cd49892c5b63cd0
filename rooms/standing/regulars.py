"""The regulars of a standing table: all who have sat at it, be they in the room now or not."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from accounts.models import Player
from rooms.core.models import Member
from rooms.core.table.table import Table
from rooms.standing.models import Regular, TableGame

# Beyond this, whoever sat down longest ago makes way.
MOST_REGULARS = 100


def is_regular(code: str, player: Player | None) -> bool:
    return bool(code and player) and Regular.objects.filter(room=code, player=player).exists()


def belongs(table: Table, player: Player | None) -> bool:
    """A watcher who is given a seat is enrolled only at the deal, but belongs from the start."""
    member = table.find(player.pk) if player else None
    is_seated = member is not None and member in table.people and not member.is_gone
    return table.room.standing and (is_seated or is_regular(table.room.code, player))


def count_game(table: Table) -> None:
    """At its start and again at its end, as a worker of release f9700ea may see to either."""
    room = table.room
    if room.standing:
        room.played_at = table.now
        row = TableGame(game_id=str(room.game_id), room=room, season=room.season)
        table.queued_writes.append(
            partial(TableGame.objects.bulk_create, [row], ignore_conflicts=True)
        )
        enrol(table, table.people)


def disband(table: Table) -> None:
    room = table.room
    if room.standing:
        room.standing = False
        table.queued_writes += [room.regulars.all().delete, room.games.all().delete]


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
