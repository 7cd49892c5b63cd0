"""Quick match. Every change to the queue takes one lock, so nobody is seated twice or lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player, SiteSettings
from accounts.players.locks import locked_player
from rooms.actions import lobby
from rooms.models import IN_PLAY, Member, Queue, Room, Ticket
from rooms.protocol.queue_view import TABLE_SIZE, queue_snapshot, waiting_players
from rooms.protocol.rules import RuleChanges
from rooms.protocol.snapshots import Snapshot
from rooms.store.broadcast import publish_on_commit
from rooms.store.changes import Change, locked_table, read_table
from rooms.store.refusals import RoomSetAside
from rooms.table import phases, seating
from rooms.table.table import Table

COUNTDOWN = timedelta(seconds=10)
BOT_LEVEL = "medium"


def check_is_offered() -> None:
    if not SiteSettings.load().quick_match:
        raise Refusal("quick_match_off", _("Quick match is turned off on this site."), 403)


def join_queue(*, player: Player, socket_id: UUID, worker_id: UUID) -> Snapshot:
    """Queue the player, unless they have a game in progress. All their tabs are treated alike."""
    check_is_offered()
    with locked_player(player):
        queue, own = _lock(), Ticket.objects.filter(player=player)
        code = _game_in_progress(player)
        if code is None:
            own.exclude(room=None).delete()  # These would send them back to an earlier table.
        Ticket.objects.get_or_create(pk=socket_id, player=player, worker_id=worker_id)
        own.update(room=code, was_playing=code is not None)
        return _seat_and_publish(queue)


def discard_used_ticket(socket_id: UUID) -> bool:
    """Returns whether there was one. It has its table, so the queue need not hear of it."""
    deleted, _by_model = Ticket.objects.filter(pk=socket_id).exclude(room=None).delete()
    return bool(deleted)


def withdraw(socket_id: UUID) -> None:
    ticket = Ticket.objects.filter(pk=socket_id)
    if ticket.exists():
        with _locked_queue():
            ticket.delete()


def other_people_in(code: str, player: Player) -> list[str]:
    seats = Member.objects.filter(room=code, seat__isnull=False, player__isnull=False)
    return list(
        seats.exclude(player=player).order_by("seat").values_list("player__name", flat=True)
    )


def abandoning(code: str, player: Player) -> Change[None]:
    """Leaves the game, unless it has ended since the player was asked."""

    def abandon(table: Table) -> None:
        if member := _member_still_playing(table, player):
            seating.leave(table, member)

    return Change(code, abandon)


def play_bots(player: Player) -> None:
    with _locked_queue():
        if Ticket.objects.filter(player=player, room=None).exists():
            _start_table([player], bots=TABLE_SIZE - 1)


def drop_worker(worker_id: UUID) -> None:
    with _locked_queue():
        Ticket.objects.filter(worker_id=worker_id).delete()


def refresh_player(player: Player, *, drop: bool = False) -> None:
    """Have the queue's sockets look at this player afresh."""
    if Ticket.objects.filter(player=player).exists():
        with _locked_queue():
            if drop:
                Ticket.objects.filter(player=player).delete()


@transaction.atomic
def start_table_if_due() -> None:
    if is_overdue():
        _seat_and_publish(_lock())


def is_overdue() -> bool:
    return Queue.objects.filter(starts_at__lte=timezone.now()).exists()


@transaction.atomic
def current_snapshot() -> Snapshot:
    return _snapshot(_lock())


@contextmanager
def _locked_queue() -> Iterator[None]:
    with transaction.atomic():
        queue = _lock()
        yield
        _seat_and_publish(queue)


def _seat_and_publish(queue: Queue) -> Snapshot:
    _form_tables(queue, timezone.now())
    queue.version += 1
    queue.save()
    snapshot = _snapshot(queue)
    publish_on_commit(snapshot)
    return snapshot


def _lock() -> Queue:
    return Queue.objects.select_for_update().get_or_create(pk=1)[0]


def _form_tables(queue: Queue, now: datetime) -> None:
    waiting = list(waiting_players(_tickets().filter(room=None)))
    is_due = queue.starts_at is not None and queue.starts_at <= now
    if len(waiting) >= TABLE_SIZE or (is_due and len(waiting) > 1):
        _start_table(waiting[:TABLE_SIZE])
        queue.starts_at = None
        _form_tables(queue, now)
    elif len(waiting) > 1:
        queue.starts_at = queue.starts_at or now + COUNTDOWN
    else:
        queue.starts_at = None


def _start_table(players: Sequence[Player], bots: int = 0) -> None:
    with locked_table(Room.objects.create(mode=Room.Mode.QUICK).code) as table:
        # Shuffled, since whom one sits beside matters.
        for player in phases.rng.sample(players, len(players)):
            seating.seat_player(table, player)
        for _bot in range(bots):
            lobby.seat_bot(table, BOT_LEVEL)
        # Stored, since a worker of release f9700ea knows no clock for this kind of room.
        lobby.set_rules(table, RuleChanges(turn_seconds=table.turn_seconds))
        phases.begin_game(table)
    Ticket.objects.filter(player__in=players, room=None).update(room=table.room)


def _game_in_progress(player: Player) -> str | None:
    """The one that was last played in."""
    seats = Member.objects.filter(player=player, room__phase__in=IN_PLAY, room__set_aside_at=None)
    for code in seats.order_by("-room__active_at").values_list("room_id", flat=True):
        with suppress(RoomSetAside):
            if _member_still_playing(read_table(code), player):
                return code
    return None


def _member_still_playing(table: Table, player: Player) -> Member | None:
    member, state = table.find(player.pk), table.state
    if member is None or member.is_gone or state is None or state.outcome:
        return None
    return member if member.seat in state.playing else None


def _tickets() -> QuerySet[Ticket]:
    return Ticket.objects.select_related("player").order_by("joined_at")


def _snapshot(queue: Queue) -> Snapshot:
    return queue_snapshot(queue, list(_tickets()))
