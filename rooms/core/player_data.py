"""What rooms do when a player is renamed, banned, merged, exported or deleted."""

from collections.abc import Callable, Collection
from typing import Any

from django.db.models import Q, QuerySet

from accounts.hooks import PlayerData
from accounts.models import Player
from rooms.core.features import features
from rooms.core.models import IN_PLAY, Member, Phase, Room
from rooms.core.store.changes import locked_tables
from rooms.core.store.refresh import lock_rooms, refresh
from rooms.core.table import seating
from rooms.core.table.merging import merge_members
from rooms.core.table.table import Table


class RoomData(PlayerData):
    def lock(self, players: Collection[Player]) -> None:
        _lock(players)

    def changed(self, player: Player) -> None:
        room_ids = _lock([player])
        for feature in features:
            feature.changed(player)
        refresh(room_ids, at_once_for=player)

    def renamed(self, player: Player) -> None:
        _lock([player])
        for feature in features:
            feature.renamed(player)

    def ban(self, player: Player) -> None:
        for feature in features:
            feature.ban(player)
        _in_each_room(player, seating.leave)

    def blocks_merge(self, guest: Player, account: Player) -> bool:
        """One player must not hold two hands of one game."""
        seats = Member.objects.filter(room__phase__in=IN_PLAY, seat__isnull=False)
        shared = seats.filter(player=guest).values("room")
        return seats.filter(player=account, room__in=shared).exists()

    def merge(self, guest: Player, account: Player) -> None:
        for feature in features:
            feature.merge(guest, account)
        shared = account.memberships.values("room")
        with locked_tables(_open_rooms(guest.memberships.filter(room__in=shared))) as tables:
            for table in tables:
                merge_members(table, guest, account)
        # Anywhere else the account only takes the guest's place, which needs no room loaded.
        guest.memberships.exclude(room__in=shared).update(player=account)
        for role in ("owner", "host", "named_by"):
            Room.objects.filter(**{role: guest}).update(**{role: account})

    def export(self, player: Player) -> dict[str, Any]:
        data = {
            # By id, as someone who has left has no right to a room's new code.
            "rooms": list(player.memberships.values("room", "seat", "wins", "losses")),
            "table_names": list(
                Room.objects.filter(named_by=player).values_list("name", flat=True)
            ),
        }
        for feature in features:
            data |= feature.export(player)
        return data

    def erase(self, player: Player) -> None:
        room_ids = _lock([player])
        for feature in features:
            feature.erase(player)
        Room.objects.filter(named_by=player).update(name="")
        refresh(room_ids)
        _in_each_room(player, seating.vacate)


def _lock(players: Collection[Player]) -> list[str]:
    """Take the features' own locks, and then the rooms that refer to them. Gives the rooms' ids."""
    for feature in features:
        feature.lock(players)
    joined = Member.objects.filter(player__in=players).values("room")
    theirs = Room.objects.filter(Q(owner__in=players) | Q(named_by__in=players)).values("pk")
    others = (rooms for feature in features for rooms in feature.rooms_of(players))
    return lock_rooms(Room.objects.filter(pk__in=joined.union(theirs, *others)))


def _open_rooms(members: QuerySet[Member]) -> list[str]:
    return list(members.exclude(room__phase=Phase.CLOSED).values_list("room", flat=True))


def _in_each_room(player: Player, action: Callable[[Table, Member], None]) -> None:
    with locked_tables(_open_rooms(player.memberships.all())) as tables:
        for table in tables:
            if member := table.find(player.pk):
                action(table, member)
