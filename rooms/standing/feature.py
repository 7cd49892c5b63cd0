"""Keeping named, listed and standing tables in step with their players."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from game.models import Game
from rooms.core.models import Phase, Room
from rooms.core.store.changes import locked_tables
from rooms.core.store.refresh import lock_rooms, refresh
from rooms.standing import ownership, standings
from rooms.standing.models import Regular, TableGame


def merge(guest: Player, account: Player) -> None:
    """The standings follow by themselves, with the guest's games."""
    shared = account.regular_at.values("room")
    guest.regular_at.exclude(room__in=shared).update(player=account)
    Room.objects.filter(named_by=guest).update(named_by=account)


def erase(player: Player) -> None:
    """A standing table keeps the name that they gave it, as that is the group's."""
    Room.objects.filter(named_by=player, standing=False).update(name="")
    kept = Room.objects.filter(standing=True, creator=player).values_list("code", flat=True)
    with locked_tables(list(kept)) as tables:
        for table in tables:
            ownership.find_keeper(table)


def unlist_rooms_of(player: Player) -> None:
    theirs = Room.objects.filter(Q(creator=player) | Q(named_by=player), listed=True)
    refresh(list(theirs.values_list("code", flat=True)))
    theirs.update(listed=False)


def export(player: Player) -> dict[str, Any]:
    def outline(room: Room) -> dict[str, Any]:
        own = Game.objects.filter(at_table__room=room, participants__player=player)
        rows = standings.standings_of(room, room.season).players
        row = next(row for row in rows if row.player == player.pk)
        return {
            "room": room.code,
            "name": room.name,
            "is_host": room.creator_id == player.pk,
            "season": {
                "number": room.season,
                "games": row.games,
                "wins": row.wins,
                "losses": row.losses,
            },
            "games": list(own.exclude(finished_at=None).values_list("pk", flat=True)),
        }

    return {
        "standing_tables": [outline(room) for room in Room.objects.filter(regulars__player=player)],
        "table_names": list(Room.objects.filter(named_by=player).values_list("name", flat=True)),
    }


@transaction.atomic
def catch_up() -> None:
    """With what a worker of release f9700ea did, which knows nothing of standing tables.

    It forgets a room 7 days after closing it, so an hourly look is in good time.
    """
    players, rooms = Player.objects.values("pk"), Room.objects.values("pk")
    astray = Room.objects.filter(Q(phase=Phase.CLOSED) | Q(creator=None), standing=True)
    with locked_tables(lock_rooms(astray, skip_locked=True)) as tables:  # Loading reopens them.
        for table in tables:
            if table.room.creator_id is None:
                ownership.find_keeper(table)
    Regular.objects.exclude(player__in=players, room__in=rooms).delete()
    TableGame.objects.exclude(game__in=Game.objects.values("pk"), room__in=rooms).delete()
    Room.objects.exclude(named_by=None).exclude(named_by__in=players).update(named_by=None)
