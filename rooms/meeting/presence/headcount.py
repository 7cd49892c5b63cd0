"""How many people are on the site now. Bots and programs are not people."""

from dataclasses import dataclass

from django.db.models import Count, Q

from rooms.core.models import IN_PLAY, Connection, Phase
from rooms.meeting.models import IN_QUEUE, Ticket


@dataclass(frozen=True)
class Headcount:
    # Those at a table, seated or watching, and those in the queue.
    online: int
    # Those in a game or at its result, unless they are in the queue too.
    playing: int
    waiting_ids: frozenset[int]
    # Rooms with a game in progress and a person connected.
    tables: int

    @property
    def waiting(self) -> int:
        return len(self.waiting_ids)


def count_people() -> Headcount:
    """Two queries. Each person counts once, however many tabs they have open."""
    queued = Ticket.objects.filter(state__in=IN_QUEUE, player__is_program=False).values("player")
    waiting_ids = frozenset(row["player"] for row in queued)
    not_waiting = ~Q(member__player__in=waiting_ids)
    in_game = Q(member__seat__isnull=False, member__room__phase__in=(*IN_PLAY, Phase.FINISHED))
    counts = Connection.objects.filter(member__player__is_program=False).aggregate(
        others=Count("member__player", distinct=True, filter=not_waiting),
        playing=Count("member__player", distinct=True, filter=not_waiting & in_game),
        tables=Count("member__room", distinct=True, filter=Q(member__room__phase__in=IN_PLAY)),
    )
    online = counts["others"] + len(waiting_ids)
    return Headcount(online, counts["playing"], waiting_ids, counts["tables"])
