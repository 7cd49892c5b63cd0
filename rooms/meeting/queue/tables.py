"""Forming tables from the queue, under its lock, so that nobody is seated twice or lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from rooms.core.actions import lobby
from rooms.core.models import Room
from rooms.core.protocol.rules import RuleChanges
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.store.broadcast import publish_on_commit
from rooms.core.store.changes import locked_table
from rooms.core.table import phases, seating
from rooms.meeting.models import Queue, Standby, Ticket
from rooms.meeting.queue.entries import IN_QUEUE, STANDING_BY, TABLE_SIZE, Entries
from rooms.meeting.queue.snapshots import queue_snapshot

COUNTDOWN = timedelta(seconds=10)
OFFER_LIFE = timedelta(seconds=15)
BOT_LEVEL = "medium"


def lock_queue() -> Queue:
    return Queue.objects.select_for_update().get_or_create(pk=1)[0]


@contextmanager
def changing_queue() -> Iterator[None]:
    with transaction.atomic():
        queue = lock_queue()
        yield
        seat_and_publish(queue)


def seat_and_publish(queue: Queue) -> Snapshot:
    _form_tables(queue, timezone.now())
    queue.version += 1
    queue.save()
    snapshot = snapshot_of(queue)
    publish_on_commit(snapshot)
    return snapshot


def snapshot_of(queue: Queue) -> Snapshot:
    return queue_snapshot(queue, list(_tickets()))


def start_table(players: Sequence[Player], bots: int = 0) -> None:
    with locked_table(Room.objects.create(mode=Room.Mode.QUICK).code) as table:
        # Shuffled, since whom one sits beside matters.
        for player in phases.rng.sample(players, len(players)):
            seating.seat_player(table, player)
        for _bot in range(bots):
            lobby.seat_bot(table, BOT_LEVEL)
        # Stored, since a worker of release f9700ea knows no clock for this kind of room.
        lobby.set_rules(table, RuleChanges(turn_seconds=table.turn_seconds))
        phases.begin_game(table)
    theirs = Ticket.objects.filter(player__in=players)
    theirs.filter(room=None).update(room=table.room)
    theirs.filter(standby__in=STANDING_BY).update(
        room=table.room, was_playing=False, standby=Standby.SEATED, offer_ends_at=None
    )


def _form_tables(queue: Queue, now: datetime) -> None:
    is_due = queue.starts_at is not None and queue.starts_at <= now
    while True:
        entries = _entries_after_offers(now)
        groups = [group for group in entries.groups if len(group) > 1]
        starting = [group for group in groups if is_due or _is_complete(group, entries)]
        if not starting:
            break
        start_table([ticket.player for ticket in starting[0][:TABLE_SIZE]])
    queue.starts_at = (queue.starts_at or now + COUNTDOWN) if groups else None


def _is_complete(group: list[Ticket], entries: Entries) -> bool:
    """Someone who has accepted an offer waits only for the other answers."""
    has_accepted = any(ticket.standby for ticket in group)
    return len(group) >= TABLE_SIZE or (has_accepted and not entries.offer_deadlines)


def _entries_after_offers(now: datetime) -> Entries:
    """Ends the offers that have run out or lost their people, and makes those that are called for.

    Nothing is offered to someone who also has the queue's own page open, as they are ready.
    """
    standing_by = Ticket.objects.filter(standby__in=STANDING_BY)
    if standing_by.exists():
        standing_by.filter(offer_ends_at__lte=now).update(
            standby=Standby.PASSED, offer_ends_at=None
        )
        people = _entries().people
        wanted = [ticket.player for ticket in people if ticket.standby and len(people) > 1]
        standing_by.exclude(player__in=wanted).update(standby=Standby.WAITING, offer_ends_at=None)
        standing_by.filter(player__in=wanted, standby=Standby.WAITING).update(
            standby=Standby.OFFERED, offer_ends_at=now + OFFER_LIFE
        )
    return _entries()


def _entries() -> Entries:
    return Entries.of(_tickets().filter(IN_QUEUE))


def _tickets() -> QuerySet[Ticket]:
    return Ticket.objects.select_related("player").order_by("joined_at")
