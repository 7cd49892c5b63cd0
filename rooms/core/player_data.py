"""What rooms do when a player is renamed, banned, merged, exported or deleted."""

from collections.abc import Callable, Collection
from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.hooks import PlayerData
from accounts.models import Player
from rooms.chat import reports
from rooms.chat.models import ChatLine
from rooms.core.models import IN_PLAY, Member, Phase, Room
from rooms.core.store.changes import locked_tables
from rooms.core.store.refresh import lock_rooms, refresh
from rooms.core.table import seating
from rooms.core.table.merging import merge_members
from rooms.core.table.table import Table
from rooms.meeting.queue import matchmaking
from rooms.standing import feature
from rooms.standing.models import Regular


class RoomData(PlayerData):
    def lock(self, players: Collection[Player]) -> None:
        _lock(players)

    def changed(self, player: Player) -> None:
        refresh(_lock([player]), at_once_for=player)

    def renamed(self, player: Player) -> None:
        _lock([player])
        _revise_chat(player)

    def ban(self, player: Player) -> None:
        _lock([player], leaving_queue=player)
        _in_each_room(player, seating.leave)
        feature.unlist_rooms_of(player)

    def blocks_merge(self, guest: Player, account: Player) -> bool:
        """One player must not hold two hands of one game."""
        seats = Member.objects.filter(room__phase__in=IN_PLAY, seat__isnull=False)
        shared = seats.filter(player=guest).values("room")
        return seats.filter(player=account, room__in=shared).exists()

    def merge(self, guest: Player, account: Player) -> None:
        _lock([guest, account], leaving_queue=guest)
        _revise_chat(guest)
        guest.chat_lines.update(player=account)
        shared = account.memberships.values("room")
        with locked_tables(_open_rooms(guest.memberships.filter(room__in=shared))) as tables:
            for table in tables:
                merge_members(table, guest, account)
        # Anywhere else the account only takes the guest's place, which needs no room loaded.
        guest.memberships.exclude(room__in=shared).update(player=account)
        Room.objects.filter(creator=guest).update(creator=account)
        Room.objects.filter(host=guest).update(host=account)
        feature.merge(guest, account)
        reports.merge(guest, account)

    def export(self, player: Player) -> dict[str, Any]:
        return (
            {
                "rooms": list(player.memberships.values("room", "seat", "wins", "losses")),
                "chat": list(player.chat_lines.order_by("pk").values("room", "text", "said_at")),
            }
            | feature.export(player)
            | reports.export(player)
        )

    def erase(self, player: Player) -> None:
        codes = _lock([player], leaving_queue=player)
        _revise_chat(player)
        refresh(codes)
        _in_each_room(player, seating.vacate)
        feature.erase(player)
        reports.erase(player)


def _lock(players: Collection[Player], *, leaving_queue: Player | None = None) -> list[str]:
    """Lock the queue if they are in it, and then the rooms that refer to them. Gives the codes."""
    for player in players:
        matchmaking.refresh_player(player, drop=player == leaving_queue)
    joined = Member.objects.filter(player__in=players).values("room")
    spoken_in = ChatLine.objects.filter(player__in=players).values("room")
    created = Room.objects.filter(Q(creator__in=players) | Q(named_by__in=players)).values("code")
    regular_at = Regular.objects.filter(player__in=players).values("room")
    return lock_rooms(Room.objects.filter(pk__in=joined.union(spoken_in, created, regular_at)))


def _revise_chat(author: Player) -> None:
    """Tells pages that show the author's lines to ask for them again."""
    rooms = Room.objects.filter(pk__in=author.chat_lines.values("room"))
    rooms.update(chat_revision=F("chat_revision") + 1)


def _open_rooms(members: QuerySet[Member]) -> list[str]:
    return list(members.exclude(room__phase=Phase.CLOSED).values_list("room", flat=True))


def _in_each_room(player: Player, action: Callable[[Table, Member], None]) -> None:
    with locked_tables(_open_rooms(player.memberships.all())) as tables:
        for table in tables:
            if member := table.find(player.pk):
                action(table, member)
