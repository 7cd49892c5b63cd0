"""Being in the queue while playing bots. Nobody is seated from there without accepting an offer."""

from uuid import UUID

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.locks import locked_player
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.store.changes import read_table
from rooms.meeting.models import Standby, Ticket
from rooms.meeting.queue.entries import STANDING_BY
from rooms.meeting.queue.matchmaking import check_is_offered, game_in_progress
from rooms.meeting.queue.tables import changing_queue, lock_queue, seat_and_publish


def stand_by(
    *, code: str, player: Player, socket_id: UUID, worker_id: UUID, people_only: bool = False
) -> Snapshot:
    """A second tab shares the first one's offer, and does not renew it."""
    check_is_offered()
    _check_plays_bots(code, player)
    with locked_player(player):
        queue, own = lock_queue(), Ticket.objects.filter(player=player).exclude(standby="")
        own.exclude(standby__in=STANDING_BY).delete()
        place = own.values("standby", "offer_ends_at").first() or {"standby": Standby.WAITING}
        Ticket.objects.create(
            pk=socket_id, player=player, worker_id=worker_id, room_id=code, **place
        )
        own.update(was_playing=True, people_only=people_only)
        if match := game_in_progress(player, with_people=True):
            own.update(room=match, standby=Standby.SEATED, offer_ends_at=None)
        return seat_and_publish(queue)


def accept(player: Player) -> None:
    with changing_queue():
        own = Ticket.objects.filter(player=player).exclude(standby="")
        offered = own.filter(standby__in=(Standby.OFFERED, Standby.ACCEPTED))
        was_open = offered.update(standby=Standby.ACCEPTED, offer_ends_at=None)
        # A second tap may find them seated already.
        if not (was_open or own.filter(standby=Standby.SEATED).exists()):
            raise Refusal("no_offer", _("That match is no longer on offer."), 409)


def decline(player: Player) -> None:
    with changing_queue():
        own = Ticket.objects.filter(player=player, standby__in=STANDING_BY)
        own.update(standby=Standby.PASSED, offer_ends_at=None)


def _check_plays_bots(code: str, player: Player) -> None:
    if player.is_program:
        raise Refusal("not_a_person", _("Only people can wait at a bot table."), 403)
    table = read_table(code)
    table.seat_of(table.member_of(player))
    if not table.is_against_bots:
        raise Refusal("not_against_bots", _("This is not a game against bots."), 409)
