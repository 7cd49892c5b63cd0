"""The running workers, and the sockets that they hold for tables and programs."""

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
    name = models.TextField(default="", db_default="")
    started_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=10, choices=Trouble, default="", db_default="")
    secret_check = models.CharField(max_length=16)
    # Which release the worker runs. The first does not know this column, and so leaves it at 1.
    generation = models.PositiveSmallIntegerField(default=2, db_default=1)

    def __str__(self) -> str:
        return str(self.id)


class Connection(models.Model):
    """An open socket at a table."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="connections")
    worker = models.ForeignKey(Heartbeat, on_delete=models.CASCADE, related_name="connections")

    def __str__(self) -> str:
        return str(self.id)
