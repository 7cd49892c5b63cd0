"""The tables that Home offers to go back to."""

from dataclasses import dataclass

from django.db.models import Prefetch, Q
from django.utils.translation import get_language

from accounts.models import Player
from rooms.core.models import GONE, IN_PLAY, Member, Phase, Room
from rooms.core.table.policy import KINDS
from rooms.meeting.presence.home_parts import company_line
from rooms.standing.company import company_of

MOST_LISTED = 6
MOST_STANDING = 20


@dataclass(frozen=True)
class OwnTable:
    room: Room
    # The other people who sit there.
    names: list[str]
    bots: int

    @property
    def is_waiting(self) -> bool:
        """Whether anything may still happen there."""
        has_rematch = bool(self.names) and KINDS[self.room.mode].offers_rematch
        return self.room.phase != Phase.FINISHED or has_rematch


def own_tables(player: Player) -> list[OwnTable]:
    """Those that are waiting first, those with people before those with bots, then the latest.

    A standing table is among them only while its game is in progress.
    """
    places = Member.objects.filter(player=player).exclude(away__in=GONE)
    others = Member.objects.exclude(player=player).exclude(seat=None).exclude(away__in=GONE)
    rooms = (
        Room.objects.filter(members__in=places)
        .exclude(phase=Phase.CLOSED)
        .filter(~Q(pk__in=player.regular_at.values("room")) | Q(phase__in=IN_PLAY))
        .defer("state")
        .prefetch_related(Prefetch("members", others.select_related("player").order_by("seat")))
        .order_by("-active_at")
    )
    tables = sorted(map(_own_table, rooms), key=lambda t: (not t.is_waiting, not t.names))
    return tables[:MOST_LISTED]


def standing_tables(player: Player) -> list[tuple[Room, str]]:
    """Each with the line that says who is there. Those with company first, then the latest."""
    company = company_of([player.pk])[player.pk]
    rooms = Room.objects.filter(pk__in=company).defer("state").order_by("-active_at")
    shown = sorted(rooms, key=lambda room: not company[room.code])[:MOST_STANDING]
    return [(room, company_line(company[room.code], get_language())) for room in shown]


def _own_table(room: Room) -> OwnTable:
    seats = room.members.all()
    names = [member.name for member in seats if not member.is_bot]
    return OwnTable(room, names, bots=len(seats) - len(names))
