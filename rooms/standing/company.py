"""Who is now at the standing tables that players belong to."""

from collections import defaultdict
from collections.abc import Collection

from rooms.core.models import GONE, Member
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
    for code, person_id, name in present.values_list("room", "player", "player__name"):
        people_at[code].append((person_id, name))
    company: defaultdict[int, Company] = defaultdict(dict)
    for player_id, code in regulars.values_list("player", "room"):
        company[player_id][code] = tuple(name for pk, name in people_at[code] if pk != player_id)
    return company
