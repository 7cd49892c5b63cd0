"""The regulars of a standing table: all who have sat at it, be they in the room now or not."""

from collections.abc import Iterable

from accounts.models import Player
from rooms.core.models import Member, Room
from rooms.core.table.table import Table
from rooms.standing.models import Regular

# Beyond this, whoever sat down longest ago makes way.
MOST_REGULARS = 100


def is_regular(room: Room, player: Player | None) -> bool:
    return player is not None and Regular.objects.filter(room=room, player=player).exists()


def belongs(table: Table, player: Player | None) -> bool:
    """A watcher who is given a seat is enrolled only at the deal, but belongs from the start."""
    member = table.find(player.pk) if player else None
    is_seated = member is not None and member in table.people and not member.is_gone
    return is_seated or is_regular(table.room, player)


def strike_off(room: Room, player_id: int) -> None:
    """The owner stays a regular, whoever asks."""
    room.regulars.filter(player=player_id).exclude(player=room.owner_id).delete()


def enrol(table: Table, members: Iterable[Member]) -> None:
    room, player_ids = table.room, [m.player_id for m in members if m.player_id and not m.is_gone]
    Regular.objects.bulk_create(
        [Regular(room=room, player_id=pk, seated_at=table.now) for pk in player_ids],
        update_conflicts=True,
        unique_fields=["room", "player"],
        update_fields=["seated_at"],
    )
    others = room.regulars.exclude(player=room.owner_id).order_by("-seated_at")
    Regular.objects.filter(pk__in=others.values("pk")[MOST_REGULARS - 1 :]).delete()
