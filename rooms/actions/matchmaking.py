"""Quick match. Every change to the queue takes one lock, so nobody is seated twice or lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player, SiteSettings
from rooms.actions import lobby
from rooms.models import GONE, IN_PLAY, Member, Queue, Room, Ticket
from rooms.protocol import queue as frames
from rooms.protocol.frames import milliseconds
from rooms.protocol.rules import RuleChanges
from rooms.protocol.snapshots import Private, Snapshot
from rooms.store.broadcast import publish_on_commit
from rooms.store.changes import locked_table, read_table
from rooms.table import phases, seating

TOPIC = "queue"
TABLE_SIZE = 4
COUNTDOWN = timedelta(seconds=10)
BOTS_OFFERED_AFTER = timedelta(seconds=15)
BOT_LEVEL = "medium"


def check_is_offered() -> None:
    if not SiteSettings.load().quick_match:
        raise Refusal("quick_match_off", _("Quick match is turned off on this site."), 403)


@transaction.atomic
def enter(*, player: Player, socket_id: UUID, worker_id: UUID) -> Snapshot:
    """Queue the player, unless they have a game in progress. All their tabs are treated alike."""
    check_is_offered()
    queue, own = _lock(), Ticket.objects.filter(player=player)
    code = next(iter(_games_in_progress(player)), None)
    if code is None:
        own.exclude(room=None).delete()  # These would send them back to an earlier table.
    Ticket.objects.get_or_create(pk=socket_id, player=player, worker_id=worker_id)
    own.update(room=code, was_playing=code is not None)
    return _settle(queue)


def withdraw(socket_id: UUID) -> None:
    ticket = Ticket.objects.filter(pk=socket_id)
    ticket.exclude(room=None).delete()  # Already matched: the queue need not hear of it.
    if ticket.exists():
        with _locked_queue():
            ticket.delete()


def abandon_games(player: Player) -> None:
    for code in _games_in_progress(player):
        with locked_table(code) as table:
            seating.leave(table, table.member_of(player))


def play_bots(player: Player) -> None:
    with _locked_queue():
        if Ticket.objects.filter(player=player, room=None).exists():
            _start_table([player], bots=TABLE_SIZE - 1)


def drop_worker(worker_id: UUID) -> None:
    with _locked_queue():
        Ticket.objects.filter(worker_id=worker_id).delete()


def touch(player: Player, *, drop: bool = False) -> None:
    """Have the queue's sockets look at this player afresh."""
    if Ticket.objects.filter(player=player).exists():
        with _locked_queue():
            if drop:
                Ticket.objects.filter(player=player).delete()


@transaction.atomic
def fire() -> None:
    if is_overdue():
        _settle(_lock())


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
        _settle(queue)


def _settle(queue: Queue) -> Snapshot:
    """Seat whoever can be seated, and publish the queue."""
    _form_tables(queue, timezone.now())
    queue.version += 1
    queue.save()
    snapshot = _snapshot(queue)
    publish_on_commit(snapshot)
    return snapshot


def _lock() -> Queue:
    return Queue.objects.select_for_update().get_or_create(pk=1)[0]


def _form_tables(queue: Queue, now: datetime) -> None:
    waiting = list(_waiting(_tickets()))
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


def _games_in_progress(player: Player) -> list[str]:
    seats = Member.objects.filter(player=player, room__phase__in=IN_PLAY, seat__isnull=False)
    return [
        code
        for code, seat in seats.exclude(away__in=GONE).values_list("room_id", "seat")
        if (state := read_table(code).state) and not state.outcome and seat not in state.out
    ]


def _tickets() -> list[Ticket]:
    return list(Ticket.objects.select_related("player").order_by("joined_at"))


def _waiting(tickets: list[Ticket]) -> dict[Player, datetime]:
    """Each player once, however many tabs they have open, with when they came."""
    waiting: dict[Player, datetime] = {}
    for ticket in tickets:
        if ticket.room_id is None:
            waiting.setdefault(ticket.player, ticket.joined_at)
    return waiting


def _snapshot(queue: Queue) -> Snapshot:
    tickets = _tickets()
    waiting = _waiting(tickets)

    def view(ticket: Ticket) -> frames.QueueFrame:
        if ticket.room_id:  # The socket fills in the address, which depends on its request.
            return (frames.Playing if ticket.was_playing else frames.Matched)(ticket.room_id, "")
        bots_at = waiting[ticket.player] + BOTS_OFFERED_AFTER
        return frames.Queue(
            waiting=[frames.Waiter(p.name, p.kind, you=p == ticket.player) for p in waiting],
            table_size=TABLE_SIZE,
            starts_at=milliseconds(queue.starts_at) if queue.starts_at else None,
            bots_at=milliseconds(bots_at) if len(waiting) == 1 else None,
        )

    private = {
        t.player_id: Private(msgspec.json.encode(view(t)), t.player.revision) for t in tickets
    }
    return Snapshot(TOPIC, queue.version, queue.starts_at, public=b"", private=private)
