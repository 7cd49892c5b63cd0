"""Who is now at the standing tables that players belong to."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from rooms.core.models import GONE, Member
from rooms.core.web.home_parts import home_part
from rooms.standing.models import Regular

# For each of a player's standing tables, by its code: the names of the other people there.
Company = dict[str, tuple[str, ...]]


def company_of(player_ids: Collection[int]) -> defaultdict[int, Company]:
    """Two queries, for any number of players."""
    regulars = Regular.objects.filter(player__in=player_ids)
    present = (
        Member.objects.filter(room__in=regulars.values("room"), offline_since=None)
        .filter(player__is_program=False)
        .exclude(away__in=GONE)
        .order_by("pk")
    )
    people_at = defaultdict(list)
    for code, person_id, name in present.values_list("room__code", "player", "player__name"):
        people_at[code].append((person_id, name))
    company: defaultdict[int, Company] = defaultdict(dict)
    for player_id, code in regulars.values_list("player", "room__code"):
        company[player_id][code] = tuple(name for pk, name in people_at[code] if pk != player_id)
    return company


@lru_cache(maxsize=4096)
def company_html(names: tuple[str, ...], language: str) -> str:
    return home_part("company", language, names=names)
