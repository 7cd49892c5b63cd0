"""Acting on a deadline that has come. Any worker may, and doing it twice does nothing."""

from datetime import datetime

from django.db.models import F
from django.utils import timezone

from rooms.actions import moves
from rooms.models import Away, Connection, Heartbeat, Member, Phase, Room
from rooms.store.changes import Change
from rooms.table import phases
from rooms.table.deadlines import Deadline, Event, deadlines
from rooms.table.host import next_host
from rooms.table.table import Table

MOST_SWEPT = 500


def firing(code: str) -> Change[None]:
    return Change(code, _fire)


def overdue_rooms() -> list[str]:
    rooms = Room.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(rooms.values_list("code", flat=True)[:MOST_SWEPT])


def give_time_back(now: datetime) -> None:
    """After an outage, restart every clock that runs against a person."""
    rooms = Room.objects.exclude(phase=Phase.CLOSED)
    # In the order in which anything that waits for several rooms does, so as not to deadlock.
    list(rooms.select_for_update(no_key=True).order_by("code").values_list("code"))
    rooms.update(resumed_at=now, version=F("version") + 1)


def _fire(table: Table) -> None:
    due = sorted((d for d in deadlines(table) if d.at <= table.now), key=lambda d: d.at)
    if deadline := next(filter(_is_fair, due), None):
        _act(table, deadline.event, deadline.against)


def _is_fair(deadline: Deadline) -> bool:
    """A deadline counts against someone only once the site is known to have been up for it.

    That takes a heartbeat after the deadline, from each worker that holds a socket of theirs.
    A worker that finds there was an outage gives the time back before it beats.
    """
    if deadline.against is None:
        return True
    unheard = Connection.objects.filter(member=deadline.against, worker__beat_at__lt=deadline.at)
    return Heartbeat.objects.filter(beat_at__gte=deadline.at).exists() and not unheard.exists()


def _act(table: Table, event: Event, member: Member | None) -> None:
    match event:
        case Event.BOT_MOVES:
            moves.play_bot_move(table)
        case Event.TURN_RUNS_OUT if member:
            moves.time_out(table, member)
        case Event.STAND_IN_TAKES_OVER if member:
            member.away = Away.DISCONNECTED
        case Event.REVEAL_ENDS:
            phases.end_reveal(table)
        case Event.REMATCH_STARTS:
            phases.rematch(table)
        case Event.HOST_CHANGES if heir := next_host(table):
            table.room.host_id = heir.player_id
        case Event.ROOM_CLOSES:
            phases.close(table)
        case Event.ROOM_IS_FORGOTTEN:
            table.is_forgotten = True
