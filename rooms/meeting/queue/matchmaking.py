"""Quick match: joining the queue, and leaving it. `tables` decides who is seated."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player, SiteSettings
from accounts.players.locks import locked_player
from game.models import Game
from rooms.core.models import GONE, IN_PLAY, Member, Room
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.store.changes import Change, read_table
from rooms.core.store.refusals import RoomSetAside
from rooms.core.table import seating
from rooms.core.table.leaving import FORFEITS, Cost, cost_of_leaving
from rooms.core.table.table import Table
from rooms.meeting.models import IN_QUEUE, ON_QUEUE_PAGE, Queue, Ticket, TicketState
from rooms.meeting.queue.entries import TABLE_SIZE
from rooms.meeting.queue.tables import (
    changing_queue,
    lock_queue,
    seat_and_publish,
    snapshot_of,
    start_table,
)

# A game that has been paused for this long no longer keeps its players from the queue.
LONG_PAUSE = timedelta(days=1)


def check_is_on() -> None:
    if not SiteSettings.load().quick_match:
        raise Refusal("quick_match_off", _("Quick match is turned off on this site."), 403)


def join_queue(
    *, player: Player, socket_id: UUID, worker_id: UUID, people_only: bool = False
) -> Snapshot:
    """Queue the player, unless they have a game in progress. All their tabs are treated alike."""
    check_is_on()
    with locked_player(player):
        queue, own = lock_queue(), Ticket.objects.filter(player=player, state__in=ON_QUEUE_PAGE)
        if not (code := game_in_progress(player)):
            own.exclude(code="").delete()  # These would send them back to an earlier table.
        Ticket.objects.get_or_create(pk=socket_id, player=player, worker_id=worker_id)
        state = TicketState.PLAYING if code else TicketState.QUEUED
        own.update(code=code, state=state, people_only=people_only)
        return seat_and_publish(queue)


def discard_used_ticket(socket_id: UUID) -> bool:
    """Returns whether there was one. It has its table, so the queue need not hear of it."""
    deleted, _by_model = Ticket.objects.filter(pk=socket_id).exclude(state__in=IN_QUEUE).delete()
    return bool(deleted)


def withdraw(socket_id: UUID) -> None:
    ticket = Ticket.objects.filter(pk=socket_id)
    if ticket.exists():
        with changing_queue():
            ticket.delete()


def choose_people_only(player: Player, *, is_chosen: bool) -> None:
    if player.is_program:
        raise Refusal("not_a_person", _("Only people can ask for a table without programs."), 403)
    with changing_queue():
        Ticket.objects.filter(player=player).update(people_only=is_chosen)


def other_people_in(code: str, player: Player) -> list[str]:
    seats = Member.objects.filter(room__code=code, seat__isnull=False, player__isnull=False)
    return list(
        seats.exclude(player=player).order_by("seat").values_list("player__name", flat=True)
    )


def forfeit_of_leaving(code: str, player: Player) -> Cost | None:
    for room in Room.objects.filter(code=code).only("pk"):
        with suppress(RoomSetAside):
            if member := _member_still_playing(table := read_table(room.pk), player):
                return cost if (cost := cost_of_leaving(table, member)) in FORFEITS else None
    return None


def abandoning(code: str, player: Player) -> list[Change[None]]:
    """Leaves the game, unless it has ended since the player was asked."""

    def abandon(table: Table) -> None:
        if member := _member_still_playing(table, player):
            seating.leave(table, member)

    return [Change(room.pk, abandon) for room in Room.objects.filter(code=code).only("pk")]


def play_bots(player: Player) -> None:
    with changing_queue():
        if Ticket.objects.filter(player=player, state=TicketState.QUEUED).exists():
            start_table([player], bots=TABLE_SIZE - 1)


def drop_worker(worker_id: UUID) -> None:
    with changing_queue():
        Ticket.objects.filter(worker_id=worker_id).delete()


def refresh_player(player: Player, *, drop: bool = False) -> None:
    """Have the queue's sockets look at this player afresh."""
    if Ticket.objects.filter(player=player).exists():
        with changing_queue():
            if drop:
                Ticket.objects.filter(player=player).delete()


@transaction.atomic
def start_table_if_due() -> None:
    if is_overdue():
        seat_and_publish(lock_queue())


def is_overdue() -> bool:
    now = timezone.now()
    is_table_due = Queue.objects.filter(starts_at__lte=now).exists()
    return is_table_due or Ticket.objects.filter(offer_ends_at__lte=now).exists()


@transaction.atomic
def current_snapshot() -> Snapshot:
    return snapshot_of(lock_queue())


def game_in_progress(player: Player, *, with_people: bool = False) -> str:
    """The code of the one that was last played in, or "".

    A bot game does not count if they have put it aside for a quick match, and not resumed it.
    """
    seats = Member.objects.filter(player=player, room__phase__in=IN_PLAY, room__set_aside_at=None)
    seats = seats.filter(room__active_at__gt=timezone.now() - LONG_PAUSE)
    others = Member.objects.exclude(player=player).exclude(seat=None).exclude(away__in=GONE)
    has_people = Exists(others.filter(room=OuterRef("room"), bot_level=""))
    matches_since = Game.objects.filter(
        participants__player=player,
        is_open_match=True,
        started_at__gte=OuterRef("room__resumed_at"),
    ).exclude(pk=OuterRef("room__game"))
    seats = seats.filter(has_people if with_people else has_people | ~Exists(matches_since))
    for room_id in seats.order_by("-room__active_at").values_list("room_id", flat=True):
        with suppress(RoomSetAside):
            if _member_still_playing(table := read_table(room_id), player):
                return table.room.code
    return ""


def _member_still_playing(table: Table, player: Player) -> Member | None:
    member, state = table.find(player.pk), table.state
    if member is None or member.is_gone or state is None or state.outcome:
        return None
    return member if member.seat in state.playing else None
