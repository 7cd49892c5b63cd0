"""Forming tables from the queue, under its lock, so that nobody is seated twice or lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from rooms.core.actions import lobby
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.store.broadcast import publish_on_commit
from rooms.core.table import phases, seating
from rooms.core.table.policy import Policy
from rooms.meeting.models import IN_QUEUE, WAITING_AT_BOTS, Queue, Ticket, TicketState
from rooms.meeting.queue.entries import TABLE_SIZE, Entries
from rooms.meeting.queue.snapshots import queue_snapshot

COUNTDOWN = timedelta(seconds=10)
OFFER_LIFE = timedelta(seconds=15)
BOT_LEVEL = "medium"


class QuickMatch(Policy):
    """One person who took bots from the queue plays neither rated nor in public."""

    kind = mode = "quick"
    seats_newcomers = has_host = offers_rematch = False
    usual_turn_seconds = 30
    wants_rated_games = True

    @property
    def is_rated(self) -> bool:
        return self.is_public and all(member.kind != "program" for member in self.table.people)

    @property
    def is_public(self) -> bool:
        return not self.table.is_against_bots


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
    with lobby.new_table(kind=QuickMatch.kind) as table:
        # Shuffled, since whom one sits beside matters.
        for player in phases.rng.sample(players, len(players)):
            seating.seat_player(table, player)
        for _bot in range(bots):
            lobby.seat_bot(table, BOT_LEVEL)
        phases.begin_game(table)
    theirs = Ticket.objects.filter(player__in=players)
    theirs.filter(state=TicketState.QUEUED).update(code=table.room.code, state=TicketState.MATCHED)
    theirs.filter(state__in=WAITING_AT_BOTS).update(
        code=table.room.code, state=TicketState.SEATED, offer_ends_at=None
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
    has_accepted = any(ticket.is_at_bots for ticket in group)
    return len(group) >= TABLE_SIZE or (has_accepted and not entries.offer_deadlines)


def _entries_after_offers(now: datetime) -> Entries:
    """Ends the offers that have run out or lost their people, and makes those that are called for.

    Nothing is offered to someone who also has the queue's own page open, as they are ready.
    """
    standing_by = Ticket.objects.filter(state__in=WAITING_AT_BOTS)
    if standing_by.exists():
        standing_by.filter(offer_ends_at__lte=now).update(
            state=TicketState.PASSED, offer_ends_at=None
        )
        people = _entries().people
        wanted = [ticket.player for ticket in people if ticket.is_at_bots and len(people) > 1]
        standing_by.exclude(player__in=wanted).update(
            state=TicketState.STANDING_BY, offer_ends_at=None
        )
        standing_by.filter(player__in=wanted, state=TicketState.STANDING_BY).update(
            state=TicketState.OFFERED, offer_ends_at=now + OFFER_LIFE
        )
    return _entries()


def _entries() -> Entries:
    return Entries.of(_tickets().filter(state__in=IN_QUEUE))


def _tickets() -> QuerySet[Ticket]:
    return Ticket.objects.select_related("player").order_by("joined_at")
