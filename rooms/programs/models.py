from django.db import models

from accounts.models import Player
from rooms.core.models import Heartbeat


class AvailableProgram(models.Model):
    """An open socket by which a program waits for hosts to seat it."""

    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    worker = models.ForeignKey(Heartbeat, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.id)
