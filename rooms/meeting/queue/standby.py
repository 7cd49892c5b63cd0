"""Being in the queue while playing bots. Nobody is seated from there without accepting an offer."""

from uuid import UUID

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.locks import locked_player
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.store.changes import read_table
from rooms.meeting.models import ON_QUEUE_PAGE, WAITING_AT_BOTS, Ticket, TicketState
from rooms.meeting.queue.matchmaking import check_is_on, game_in_progress
from rooms.meeting.queue.tables import changing_queue, lock_queue, seat_and_publish


def stand_by(
    *, room_id: str, player: Player, socket_id: UUID, worker_id: UUID, people_only: bool = False
) -> Snapshot:
    """A second tab shares the first one's offer, and does not renew it."""
    check_is_on()
    _check_plays_bots(room_id, player)
    with locked_player(player):
        queue, own = (
            lock_queue(),
            Ticket.objects.filter(player=player).exclude(state__in=ON_QUEUE_PAGE),
        )
        own.exclude(state__in=WAITING_AT_BOTS).delete()
        place = own.values("state", "offer_ends_at").first() or {"state": TicketState.STANDING_BY}
        Ticket.objects.create(pk=socket_id, player=player, worker_id=worker_id, **place)
        own.update(people_only=people_only)
        if match := game_in_progress(player, with_people=True):
            own.update(code=match, state=TicketState.CALLED_BACK, offer_ends_at=None)
        return seat_and_publish(queue)


def accept(player: Player) -> None:
    with changing_queue():
        own = Ticket.objects.filter(player=player).exclude(state__in=ON_QUEUE_PAGE)
        offered = own.filter(state__in=(TicketState.OFFERED, TicketState.ACCEPTED))
        was_open = offered.update(state=TicketState.ACCEPTED, offer_ends_at=None)
        # A second tap may find them seated already.
        if not (was_open or own.exclude(code="").exists()):
            raise Refusal("no_offer", _("That match is no longer on offer."), 409)


def decline(player: Player) -> None:
    with changing_queue():
        own = Ticket.objects.filter(player=player, state__in=WAITING_AT_BOTS)
        own.update(state=TicketState.PASSED, offer_ends_at=None)


def _check_plays_bots(room_id: str, player: Player) -> None:
    if player.is_program:
        raise Refusal("not_a_person", _("Only people can wait at a bot table."), 403)
    table = read_table(room_id)
    table.seat_of(table.member_of(player))
    if not table.is_against_bots:
        raise Refusal("not_against_bots", _("This is not a game against bots."), 409)
