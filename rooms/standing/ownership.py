"""Keeping a room as a standing table, and what its keeper may do with it.

The keeper is the room's `creator`. Pages call them the host, which they are whenever they are here.
"""

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.core.models import Away, Member, Phase, Room
from rooms.core.table import phases, rated, seating
from rooms.core.table.table import Table, no_such_member, not_host
from rooms.standing import regulars

MOST_TABLES_KEPT = 10


def is_in_charge(table: Table, player: Player | None) -> bool:
    """The keeper of a standing table, or the host of any other room."""
    room = table.room
    return player is not None and player.pk == (room.creator_id if room.standing else room.host_id)


def check_in_charge(table: Table, player: Player) -> None:
    if not is_in_charge(table, player):
        raise not_host()


def check_keeper(table: Table, player: Player) -> None:
    if not (table.room.standing and is_in_charge(table, player)):
        raise not_host()


def keep(table: Table, host: Player) -> None:
    """The host must be locked, so that two tables cannot both be their last."""
    room = table.room
    if room.standing:
        return
    creator = table.find(room.creator_id)
    if creator and not creator.is_gone and creator.player_id != host.pk:
        message = _("%(name)s made this room, so only they can keep it.")
        raise Refusal("not_host", message % {"name": creator.name}, 403)
    if _is_at_limit(host):
        message = _(
            "You host as many standing tables as one player can (%(most)d). Close one first."
        )
        raise Refusal("too_many_tables", message % {"most": MOST_TABLES_KEPT}, 409)
    room.standing, room.creator, room.played_at = True, host, table.now
    regulars.enrol(table, table.people)
    if room.game_id:
        regulars.count_game(table)


def restart_season(table: Table) -> None:
    """A season with no game in it is new enough. A game counts in the season of its first deal."""
    room = table.room
    if room.games.filter(season=room.season).exists():
        room.season += 1


def pass_on(table: Table, heir_id: int) -> Player:
    """The heir must be locked."""
    heir = _other_regular(table, heir_id)
    if _is_at_limit(heir):
        message = _("%(name)s hosts as many standing tables as one player can (%(most)d).")
        details = {"name": heir.name, "most": MOST_TABLES_KEPT}
        raise Refusal("too_many_tables", message % details, 409)
    _make_keeper(table, heir)
    return heir


def find_keeper(table: Table) -> None:
    """After its keeper has gone for good: the person who sat down last. With nobody, it closes."""
    others = table.room.regulars.exclude(player=table.room.creator_id)
    in_order = others.select_related("player").order_by("player__is_program", "-seated_at", "pk")
    if heir := in_order.first():
        _make_keeper(table, heir.player)
    else:
        phases.close(table)


def remove_regular(table: Table, player_id: int) -> Player:
    """They must be locked. Like anyone who is removed, they cannot come back."""
    player = _other_regular(table, player_id)
    member = table.find(player_id)
    if member is None:
        member = Member(room=table.room, player=player, offline_since=table.now, away=Away.LEFT)
        table.members.append(member)
    if member.seat is not None:
        rated.check_seats_may_change(table)
    seating.expel(table, member)
    regulars.strike_off(table, player_id)
    return player


def withdraw(table: Table, player: Player) -> None:
    """A regular stops being one."""
    if is_in_charge(table, player):
        raise Refusal("is_host", _("Make someone else the host first, or close the table."), 409)
    if member := table.find(player.pk):
        seating.leave(table, member)
    regulars.strike_off(table, player.pk)


def close(table: Table) -> None:
    table.check_phase(Phase.LOBBY, Phase.FINISHED)
    phases.close(table)


def _make_keeper(table: Table, heir: Player) -> None:
    table.room.creator = heir
    if (member := table.find(heir.pk)) and member.away == Away.REMOVED:
        member.away = Away.LEFT


def _other_regular(table: Table, player_id: int) -> Player:
    player = Player.objects.filter(regular_at__room=table.room, pk=player_id).first()
    if player and player.pk != table.room.creator_id:
        return player
    raise no_such_member()


def _is_at_limit(player: Player) -> bool:
    return Room.objects.filter(standing=True, creator=player).count() >= MOST_TABLES_KEPT
