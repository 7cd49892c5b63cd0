"""Replacing a standing table's link."""

from datetime import timedelta

from accounts.models import Player
from rooms import codes
from rooms.core.models import Connection, Phase, Room
from rooms.core.table import seating
from rooms.core.table.table import Table, room_moved
from rooms.standing.models import OldLink
from rooms.standing.regulars import enrol, is_regular

OLD_LINK_LIFE = timedelta(days=7)


def replace_link(table: Table) -> None:
    table.check_phase(Phase.LOBBY, Phase.FINISHED)
    room = table.room
    enrol(table, table.people)
    regular_ids = set(room.regulars.values_list("player", flat=True))
    strangers = [watcher for watcher in table.watchers if watcher.player_id not in regular_ids]
    for member in (*strangers, *(seat for seat in table.seats if seat.is_invited)):
        seating.leave(table, member)
    # Every socket closes, as it was opened with the old code.
    Connection.objects.filter(member__room=room).delete()
    for member in table.members:
        if not member.is_bot:
            member.offline_since = member.offline_since or table.now
    OldLink.objects.create(code=room.code, room=room, replaced_at=table.now)
    room.code = codes.new_code()


def follow_old_link(code: str, player: Player | None) -> Room | None:
    link = OldLink.objects.filter(code=code).select_related("room").defer("room__state").first()
    if link and not is_regular(link.room, player):
        raise room_moved()
    return link.room if link else None
