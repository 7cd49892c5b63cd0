"""The running workers, and the sockets that they hold at tables."""

import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

from rooms.core.models.member import Member


class Heartbeat(models.Model):
    """A running worker. A killed one says no goodbye, so its silence has to speak for it."""

    class Trouble(models.TextChoices):
        DATABASE = "database", _("Cannot store moves")
        REDIS = "redis", _("Cannot reach Redis")

    id = models.UUIDField(primary_key=True)
    beat_at = models.DateTimeField()
    # These three are only for the admin's first page.
    name = models.TextField(default="")
    started_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=10, choices=Trouble, default="")
    secret_check = models.CharField(max_length=16)

    def __str__(self) -> str:
        return str(self.id)


class Outage(models.Model):
    """A time in which no worker ran."""

    started_at = models.DateTimeField(primary_key=True)
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.started_at} to {self.ended_at}"


class Connection(models.Model):
    """An open socket at a table."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="connections")
    worker = models.ForeignKey(Heartbeat, on_delete=models.CASCADE, related_name="connections")

    def __str__(self) -> str:
        return str(self.id)
