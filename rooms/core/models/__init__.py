from rooms.core.models.member import GONE, Away, Member
from rooms.core.models.presence import Connection, Heartbeat, Outage
from rooms.core.models.room import IN_PLAY, LONGEST_TABLE_NAME, Pace, Phase, Room

__all__ = [
    "GONE",
    "IN_PLAY",
    "LONGEST_TABLE_NAME",
    "Away",
    "Connection",
    "Heartbeat",
    "Member",
    "Outage",
    "Pace",
    "Phase",
    "Room",
]
