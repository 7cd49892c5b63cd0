"""Who the host is."""

from rooms.core.models import Member
from rooms.core.table.table import Table


def assign_host(table: Table) -> None:
    """The owner whenever they are here; otherwise the present host, for as long as they stay."""
    if not table.policy.has_host:
        return
    staying = _staying(table)
    owner = table.find(table.room.owner_id)
    if owner and owner in staying and owner.is_connected:
        table.room.host_id = owner.player_id
    elif table.host not in staying:
        heir = next_host(table) or next(iter(staying), None)
        table.room.host_id = heir.player_id if heir else None


def next_host(table: Table) -> Member | None:
    """Who would take over from a host who has gone quiet."""
    return next((m for m in _staying(table) if m.is_connected and m is not table.host), None)


def _staying(table: Table) -> list[Member]:
    return [member for member in table.people if not member.is_gone]
