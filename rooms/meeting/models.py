"""Listed rooms, and the quick-match queue."""

import uuid

from django.db import models
from django.utils import timezone

from accounts.models import Player
from rooms import codes
from rooms.core.models.presence import Heartbeat
from rooms.core.models.room import Room


class Listing(models.Model):
    """The room is shown on the home page, for anyone to join or watch."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return str(self.room)


class Queue(models.Model):
    """The quick-match queue. Its one row is the lock under which tables are formed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    version = models.PositiveBigIntegerField(default=0)
    starts_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "Quick-match queue"


class TicketState(models.TextChoices):
    # On the queue's own page: waiting, sent to a new match, or sent back to a game in progress.
    QUEUED = "queued"
    MATCHED = "matched"
    PLAYING = "playing"
    # At a bot table: waiting, with an offer, or having taken or passed it.
    STANDING_BY = "standing_by"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    PASSED = "passed"
    # At a bot table: sent to a new match, or sent back to a game with people.
    SEATED = "seated"
    CALLED_BACK = "called_back"


ON_QUEUE_PAGE = (TicketState.QUEUED, TicketState.MATCHED, TicketState.PLAYING)
WAITING_AT_BOTS = (TicketState.STANDING_BY, TicketState.OFFERED, TicketState.ACCEPTED)
IN_QUEUE = (TicketState.QUEUED, *WAITING_AT_BOTS)


class Ticket(models.Model):
    """An open socket in the queue. It keeps the code that it was given until the socket closes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tickets")
    worker = models.ForeignKey(Heartbeat, on_delete=models.CASCADE, related_name="tickets")
    joined_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=12, choices=TicketState, default=TicketState.QUEUED)
    # Where its player is sent. A copy, as they may have no right to the room's next code.
    code = models.CharField(max_length=codes.LENGTH, blank=True)
    people_only = models.BooleanField(default=False)
    offer_ends_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_at_bots(self) -> bool:
        return self.state not in ON_QUEUE_PAGE
