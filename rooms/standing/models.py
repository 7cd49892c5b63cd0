"""What a standing table keeps between its evenings.

Neither model has constraints on what it refers to. A worker of release f9700ea deletes players,
rooms and games without them, and housekeeping then removes the rows that are left over.
"""

from django.db import models

from accounts.models import Player
from game.models import Game
from rooms.core.models.room import Room


class Regular(models.Model):
    """Someone who belongs to a standing table. Pages call them its members."""

    room = models.ForeignKey(
        Room, models.CASCADE, db_constraint=False, db_index=False, related_name="regulars"
    )
    player = models.ForeignKey(
        Player, models.CASCADE, db_constraint=False, related_name="regular_at"
    )
    # When they last sat down, or were dealt in.
    seated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="regular_once")]

    def __str__(self) -> str:
        return self.player.name


class TableGame(models.Model):
    """A game of a standing table. The standings are counted from these."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, db_constraint=False, related_name="at_table"
    )
    room = models.ForeignKey(Room, models.CASCADE, db_constraint=False, related_name="games")
    season = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.game_id)
