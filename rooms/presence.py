"""Who is connected. A member is, for as long as any socket of theirs is open on a live worker."""

from uuid import UUID

from django.conf import settings
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.prepared import prepared
from accounts.refusals import Refusal
from rooms import seating
from rooms.changes import Change, locked_table
from rooms.models import Connection
from rooms.table import Table


def arrival(*, code: str, player: Player, socket_id: UUID, worker_id: UUID) -> Change[Table]:
    def arrive(table: Table) -> Table:
        check_socket_count(player)
        member = table.member_of(player)
        table.new_rows.append(Connection(pk=socket_id, member=member, worker_id=worker_id))
        if table.is_in_play and not table.is_attended and member.seat is not None:
            table.room.waiting_since = table.room.resumed_at = table.now
        member.offline_since = None
        seating.mark_present(table, member)
        return table

    return Change(code, arrive)


def depart(code: str, socket_id: UUID) -> None:
    if Connection.objects.filter(pk=socket_id).exists():
        with locked_table(code) as table:
            Connection.objects.filter(pk=socket_id).delete()
            _note_who_is_offline(table)


def rooms_served_by(worker_id: UUID) -> set[str]:
    connections = Connection.objects.filter(worker_id=worker_id)
    return set(connections.values_list("member__room_id", flat=True))


def drop_worker(code: str, worker_id: UUID) -> None:
    with locked_table(code) as table:
        dropped, _ = Connection.objects.filter(member__room_id=code, worker_id=worker_id).delete()
        if dropped:
            table.room.resumed_at = table.now  # It was not their fault.
            _note_who_is_offline(table)


def check_socket_count(player: Player) -> None:
    if _if_crowded(player.pk, settings.SOCKETS_PER_PLAYER):
        message = _("You have too many tabs open here. Close some, and reload this one.")
        raise Refusal("too_many_sockets", message, 429)


@prepared
def _if_crowded(player_id: int, most_sockets: int) -> QuerySet[Player]:
    sockets = Count("memberships__connections", distinct=True) + Count("tickets", distinct=True)
    player = Player.objects.filter(pk=player_id).only("pk")
    return player.alias(sockets=sockets).filter(sockets__gte=most_sockets)


def _note_who_is_offline(table: Table) -> None:
    connections = Connection.objects.filter(member__room=table.room)
    connected = set(connections.values_list("member_id", flat=True))
    for member in table.members:
        if member.is_connected and not member.is_bot and member.pk not in connected:
            member.offline_since = table.now
