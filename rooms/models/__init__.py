from rooms.models.chat import ChatLine, Report
from rooms.models.member import GONE, Away, Member
from rooms.models.presence import Connection, Heartbeat, ProgramOffer
from rooms.models.queue import Queue, Standby, Ticket
from rooms.models.room import IN_PLAY, LONGEST_TABLE_NAME, Pace, Phase, Room
from rooms.models.standing import Regular, TableGame

__all__ = [
    "GONE",
    "IN_PLAY",
    "LONGEST_TABLE_NAME",
    "Away",
    "ChatLine",
    "Connection",
    "Heartbeat",
    "Member",
    "Pace",
    "Phase",
    "ProgramOffer",
    "Queue",
    "Regular",
    "Report",
    "Room",
    "Standby",
    "TableGame",
    "Ticket",
]
