"""Keeping a room as a standing table, and what its keeper may do with it.

The keeper is the room's `creator`. Pages call them the host, which they are whenever they are here.
"""

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.models import Room
from rooms.table import regulars
from rooms.table.table import Table

MOST_TABLES_KEPT = 10


def keep(table: Table, host: Player) -> None:
    """The host must be locked, so that two tables cannot both be their last."""
    room = table.room
    if room.standing:
        return
    if _is_at_limit(host):
        message = _(
            "You host as many standing tables as one player can (%(most)d). Close one first."
        )
        raise Refusal("too_many_tables", message % {"most": MOST_TABLES_KEPT}, 409)
    room.standing, room.creator, room.played_at = True, host, table.now
    regulars.enrol(table, table.people)


def _is_at_limit(player: Player) -> bool:
    return Room.objects.filter(standing=True, creator=player).count() >= MOST_TABLES_KEPT
