"""What rooms do when a player is renamed, banned, merged, exported or deleted."""

from typing import Any

from django.db.models import Q

from accounts.hooks import PlayerData
from accounts.models import Player
from rooms.actions import matchmaking
from rooms.models import IN_PLAY, Away, ChatLine, Member, Phase, Report, Room
from rooms.store.changes import locked_table
from rooms.table import seating
from rooms.table.table import Table


class RoomData(PlayerData):
    def changed(self, player: Player) -> None:
        matchmaking.touch(player)
        for code in _open_rooms(player):
            with locked_table(code) as table:
                table.needs_republishing = True

    def ban(self, player: Player) -> None:
        matchmaking.touch(player, drop=True)
        for code in _open_rooms(player):
            with locked_table(code) as table:
                if member := table.find(player.pk):
                    seating.leave(table, member)

    def blocks_merge(self, guest: Player, account: Player) -> bool:
        """One player must not hold two hands of one game."""
        seats = Member.objects.filter(room__phase__in=IN_PLAY, seat__isnull=False)
        shared = seats.filter(player=guest).values("room")
        return seats.filter(player=account, room__in=shared).exists()

    def merge(self, guest: Player, account: Player) -> None:
        matchmaking.touch(guest, drop=True)
        for code in _open_rooms(guest):
            with locked_table(code) as table:
                _merge_members(table, guest, account)
        ChatLine.objects.filter(player=guest).update(player=account)
        Report.objects.filter(reporter=guest).update(reporter=account)
        Report.objects.filter(accused=guest).update(accused=account)

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "rooms": list(player.memberships.values("room", "seat", "wins", "losses")),
            "chat": list(player.chat_lines.order_by("pk").values("room", "text", "said_at")),
            "reports_made": list(
                player.reports_made.values("accused_name", "reason", "created_at", "outcome")
            ),
        }

    def erase(self, player: Player) -> None:
        matchmaking.touch(player, drop=True)
        for code in _open_rooms(player):
            with locked_table(code) as table:
                if member := table.find(player.pk):
                    seating.vacate(table, member)
        rooms = player.chat_lines.values("room")
        for report in Report.objects.filter(Q(accused=player) | Q(room_code__in=rooms)):
            _anonymise(report, player)


def _anonymise(report: Report, player: Player) -> None:
    """An open report keeps its evidence, or deleting would be a way to escape it."""
    is_accused = report.accused_id == player.pk
    if report.outcome != Report.Outcome.OPEN:
        report.chat = [
            line
            for line in report.chat
            if not (line["by_accused"] if is_accused else line["player"] == player.pk)
        ]
        report.accused_name = "" if is_accused else report.accused_name
    elif is_accused:
        report.accused_address = player.address
    report.save()


def _open_rooms(player: Player) -> list[str]:
    # Always in one order, so that two such changes cannot deadlock.
    rooms = Room.objects.filter(members__player=player).exclude(phase=Phase.CLOSED)
    return list(rooms.order_by("code").values_list("code", flat=True))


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
