"""The quick-match queue."""

import uuid

from django.db import models
from django.utils import timezone

from accounts.models import Player
from rooms.core.models.presence import Heartbeat
from rooms.core.models.room import Room


class Queue(models.Model):
    """The quick-match queue. Its one row is the lock under which tables are formed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    version = models.PositiveBigIntegerField(default=0)
    starts_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "Quick-match queue"


class Standby(models.TextChoices):
    """Where someone stands who is in the queue while they play bots."""

    WAITING = "waiting"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    PASSED = "passed"
    SEATED = "seated"


class Ticket(models.Model):
    """An open socket in the queue. It keeps the room that it was given until the socket closes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tickets")
    worker = models.ForeignKey(Heartbeat, on_delete=models.CASCADE, related_name="tickets")
    joined_at = models.DateTimeField(default=timezone.now)
    room = models.ForeignKey(Room, null=True, on_delete=models.CASCADE, related_name="+")
    # The room is not a new match, but a game that they already had.
    was_playing = models.BooleanField(default=False)
    people_only = models.BooleanField(default=False, db_default=False)
    # Set only at a bot table. That is its `room`, so a worker of release f9700ea never seats it.
    standby = models.CharField(max_length=10, choices=Standby, default="", db_default="")
    offer_ends_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.id)
