"""What a standing table keeps between its evenings."""

from django.db import models

from accounts.models import Player
from game.models import Game, Participant
from rooms import codes
from rooms.core.models import Room


class StandingTable(models.Model):
    room = models.OneToOneField(
        Room, models.CASCADE, primary_key=True, related_name="standing_table"
    )
    season = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return str(self.room)


class Regular(models.Model):
    """Someone who belongs to a standing table. Pages call them its members."""

    room = models.ForeignKey(Room, models.CASCADE, db_index=False, related_name="regulars")
    player = models.ForeignKey(Player, models.CASCADE, related_name="regular_at")
    # When they last sat down, or were dealt in.
    seated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="regular_once")]

    def __str__(self) -> str:
        return self.player.name


class TableGame(models.Model):
    """A game of a room that is, or may become, a standing table. Standings are counted from it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="at_table")
    room = models.ForeignKey(Room, models.CASCADE, related_name="games")
    season = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.game_id)


class Credit(models.Model):
    """A seat that counts for another member than its player. It opens the game to nobody."""

    seat = models.OneToOneField(Participant, models.CASCADE, primary_key=True)
    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="credits")

    def __str__(self) -> str:
        return self.player.name


class OldLink(models.Model):
    """A code that was replaced. For a while it leads the table's regulars to the new one."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH)
    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    replaced_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.code
