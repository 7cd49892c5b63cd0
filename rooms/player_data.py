"""What rooms do when a player is renamed, banned, merged, exported or deleted."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from django.db.models import F

from accounts.hooks import PlayerData
from accounts.models import Player
from rooms.actions import matchmaking, reports
from rooms.models import IN_PLAY, Away, ChatLine, Member, Phase, Room
from rooms.store.changes import locked_table
from rooms.store.refresh import lock_rooms, refresh
from rooms.store.refusals import RoomSetAside
from rooms.table import seating
from rooms.table.table import Table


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
        for table, member in _places(player):
            seating.leave(table, member)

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
        for table, _member in _places(guest, room__in=shared):
            _merge_members(table, guest, account)
        # Anywhere else the account only takes the guest's place, which needs no room loaded.
        guest.memberships.exclude(room__in=shared).update(player=account)
        Room.objects.filter(creator=guest).update(creator=account)
        Room.objects.filter(host=guest).update(host=account)
        reports.merge(guest, account)

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "rooms": list(player.memberships.values("room", "seat", "wins", "losses")),
            "chat": list(player.chat_lines.order_by("pk").values("room", "text", "said_at")),
        } | reports.export(player)

    def erase(self, player: Player) -> None:
        codes = _lock([player], leaving_queue=player)
        _revise_chat(player)
        refresh(codes)
        for table, member in _places(player):
            seating.vacate(table, member)
        reports.erase(player)


def _lock(players: Collection[Player], *, leaving_queue: Player | None = None) -> list[str]:
    """Lock the queue if they are in it, and then every room that refers to them. Gives its code."""
    for player in players:
        matchmaking.touch(player, drop=player == leaving_queue)
    codes = (
        Member.objects.filter(player__in=players)
        .values("room")
        .union(
            ChatLine.objects.filter(player__in=players).values("room"),
            Room.objects.filter(creator__in=players).values("code"),
        )
    )
    return lock_rooms(Room.objects.filter(pk__in=codes))


def _revise_chat(author: Player) -> None:
    """Tells pages that show the author's lines to ask for them again."""
    rooms = Room.objects.filter(pk__in=author.chat_lines.values("room"))
    rooms.update(chat_revision=F("chat_revision") + 1)


def _places(player: Player, **only: Any) -> Iterator[tuple[Table, Member]]:
    """In each open room. What the caller does to the tables is stored as the loop ends."""
    members = player.memberships.filter(**only).exclude(room__phase=Phase.CLOSED)
    for code in members.values_list("room", flat=True):
        with suppress(RoomSetAside), locked_table(code) as table:
            if member := table.find(player.pk):
                yield table, member


def _merge_members(table: Table, guest: Player, account: Player) -> None:
    """Where both are in the room, the account keeps one place: a seat before a watcher's."""
    room, theirs, ours = table.room, table.find(guest.pk), table.find(account.pk)
    if theirs is None:
        return
    is_removed = any(member and member.away == Away.REMOVED for member in (theirs, ours))
    if ours and (ours.seat is not None or theirs.seat is None):
        seating.vacate(table, theirs)
    else:
        if ours:
            seating.vacate(table, ours)
        theirs.player, ours = account, theirs
    if is_removed:
        seating.expel(table, ours)
    if room.creator_id == guest.pk:
        room.creator_id = account.pk
    if room.host_id == guest.pk:
        room.host_id = account.pk
