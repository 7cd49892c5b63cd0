"""What any visitor may see of the site now: how many people are here, and the listed tables."""

import time
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils import timezone

from accounts.models import SiteSettings
from game.rules import Rules
from game.wording import rules_difference
from rooms.core.models import GONE, IN_PLAY, Member, Room
from rooms.core.table import waiting_list
from rooms.core.table.deadlines import HOST_SILENCE
from rooms.core.table.table import Table
from rooms.meeting.presence.headcount import Headcount, count_people

MOST_LISTED = 100


@dataclass(frozen=True)
class ListedTable:
    code: str
    name: str
    host: str
    rules: Rules
    is_rated: bool
    is_in_play: bool
    # The people who are connected there.
    present: int
    # Those that a newcomer could have, now or in the next game.
    free_seats: int

    @property
    def can_join(self) -> bool:
        return self.free_seats > 0 and not self.is_in_play

    @property
    def difference(self) -> str:
        return rules_difference(self.rules)


@dataclass(frozen=True)
class Overview:
    people: Headcount
    tables: tuple[ListedTable, ...]
    offers_quick_match: bool


def current_overview() -> Overview:
    """Each worker reads it at most once in each second, however many ask."""
    return _overview_in(int(time.monotonic()))


@lru_cache(maxsize=1)
def _overview_in(second: int) -> Overview:
    return read_overview()


def read_overview(most_tables: int = MOST_LISTED) -> Overview:
    """Five queries at most."""
    site = SiteSettings.load()
    tables = _listed_tables(most_tables) if site.list_rooms else ()
    return Overview(count_people(), tables, site.quick_match)


def _listed_tables(most: int) -> tuple[ListedTable, ...]:
    """Those with a person there come first, then those between games, then the newest."""
    now = timezone.now()
    members = Member.objects.filter(room=OuterRef("pk"), player__isnull=False, is_invited=False)
    members = members.exclude(away__in=GONE)
    present = members.filter(offline_since=None)
    # A host who is sharing the link has not gone.
    just_there = members.filter(offline_since__gt=now - HOST_SILENCE)
    rooms = (
        Room.objects.filter(listing__isnull=False, set_aside_at=None)
        .defer("state", "result")
        .alias(has_people=Exists(present.filter(player__is_program=False)))
        .alias(is_in_play=Q(phase__in=IN_PLAY))
        .filter(Exists(present) | (Exists(just_there) & Q(is_in_play=False)))
        .order_by("-has_people", "is_in_play", "-created_at")
        .prefetch_related(Prefetch("members", Member.objects.select_related("player")))
    )
    tables = (Table(room, list(room.members.all()), None, now) for room in rooms[:most])
    return tuple(map(_listed, tables))


def _listed(table: Table) -> ListedTable:
    people = [m for m in table.members if m.player and not m.player.is_program and not m.is_gone]
    return ListedTable(
        code=table.room.code,
        name=table.room.name,
        host=table.host.name if table.host else "",
        rules=table.rules,
        is_rated=table.room.rated_since is not None,
        is_in_play=table.is_in_play,
        present=sum(member.is_connected for member in people),
        free_seats=max(0, table.free_seats - len(waiting_list.waiting_for_seats(table))),
    )
