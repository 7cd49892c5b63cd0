from django.db import models

from accounts.models import Player
from rooms.core.models import Heartbeat


class ProgramOffer(models.Model):
    """An open socket by which a program offers itself to hosts."""

    id = models.UUIDField(primary_key=True)
    # No constraints, as a worker of release f9700ea deletes both without knowing of this table.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="program_offers", db_constraint=False
    )
    worker = models.ForeignKey(Heartbeat, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return str(self.id)
