"""When everyone has had their say, so that a reveal can end or a rematch begin."""

from datetime import datetime, timedelta

from rooms.core.models import Member, Phase
from rooms.core.table import waiting_list
from rooms.core.table.table import Table

# Someone who is reloading the page has not gone.
RELOAD_TIME = timedelta(seconds=10)


def people_asked(table: Table) -> list[Member]:
    people = [member for member in table.people if not member.away]
    if table.room.phase == Phase.FINISHED and len(people) > 1:
        return [member for member in people if member is not waiting_list.outgoing_loser(table)]
    return people


def everyone_ready_at(table: Table) -> datetime | None:
    """None while someone who is connected has yet to tap."""
    people = people_asked(table)
    if {member.is_ready for member in people if member.is_connected} != {True}:
        return None
    given_up_on = (
        max(member.offline_since, table.room.resumed_at) + RELOAD_TIME
        for member in people
        if member.offline_since and not member.is_ready
    )
    return max(given_up_on, default=table.room.waiting_since)
