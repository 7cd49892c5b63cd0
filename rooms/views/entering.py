"""Letting a visitor into a room from a page, to a seat or to watch."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from accounts.auth.identity import acting_player, current_player
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.locks import locked_player
from rooms.core.models import Member
from rooms.core.store.changes import locked_table
from rooms.core.table import seating
from rooms.core.table.table import Table
from rooms.core.web.access import refusal_of


class WayIn(NamedTuple):
    check: Callable[[Table, Player | None], None]
    enter: Callable[[Table, Player], Member]


JOINING = WayIn(seating.check_may_join, seating.join)
WATCHING = WayIn(seating.check_may_watch, seating.watch)


def try_to_enter(request: HttpRequest, table: Table, way: WayIn, name: str = "") -> Refusal | None:
    """Returns the room's refusal, if any. One of the visitor or of their name is raised."""
    # Asked ahead of the lock too, so that someone who is turned away is not made a guest.
    if refusal := refusal_of(way.check, table, current_player(request)):
        return refusal
    player = acting_player(request, name)
    try:
        with locked_player(player) as player, locked_table(table.room.pk) as locked:
            locked.check_code(table.room.code)
            way.enter(locked, player)
    except Refusal as late_refusal:
        return late_refusal
    return None
