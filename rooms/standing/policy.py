"""A standing table between its evenings. It is tidied when another room would close."""

from datetime import datetime, timedelta

from rooms.core.models import Away, Member, Phase
from rooms.core.table import phases, waiting_list
from rooms.core.table.table import Table

STANDING_LIFE = timedelta(days=180)


def closes_at(table: Table) -> datetime:
    """Never under people who have just come."""
    room = table.room
    played_at = room.played_at or room.created_at
    return max(played_at + STANDING_LIFE, room.active_at + table.kind.empty_life)


def tidied_at(table: Table) -> datetime | None:
    room = table.room
    if table.is_in_play:
        return room.active_at + table.kind.idle_life
    absences = [m.offline_since for m in table.members if m.offline_since and m.is_in_room]
    return max(min(absences), room.waiting_since) + table.kind.empty_life if absences else None


def tidy(table: Table) -> None:
    """Puts the last game away, and frees the places of those who went home. They stay regulars."""
    if table.room.phase != Phase.LOBBY:
        phases.discard_unfinished_game(table)
        phases.return_to_lobby(table)
    regular_ids = set(table.room.regulars.values_list("player", flat=True))
    table.members[:] = [m for m in table.members if _stays(table, m, regular_ids)]
    if not table.people:
        table.members[:] = [m for m in table.members if not m.is_invited]
    waiting_list.close_up(table)


def reopen_if_closed_by_mistake(table: Table) -> None:
    """A worker of release f9700ea closes a standing table as it would any idle room.

    A table that is closed on purpose is no longer `standing`.
    """
    if table.room.standing and table.room.phase == Phase.CLOSED:
        tidy(table)


def _stays(table: Table, member: Member, regular_ids: set[int]) -> bool:
    if member.away == Away.REMOVED:
        # The keeper's removals end a membership. Another host's last for the evening.
        return member.player_id not in regular_ids
    if member.offline_since is None:
        return True
    return member.player is not None and table.now < member.offline_since + table.kind.empty_life
