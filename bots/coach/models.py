"""Puzzles and the answers to them. A row with no day belongs to practice."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player


class Puzzle(models.Model):
    day = models.DateField(null=True)
    number = models.PositiveSmallIntegerField()
    # A round of a bot game, and the move of it that is to be found.
    played = models.JSONField()
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "number"], name="one_daily_puzzle"),
            models.UniqueConstraint(
                fields=["number"], condition=Q(day=None), name="one_practice_puzzle"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.day or 'Practice'} #{self.number}"


class Answer(models.Model):
    """A player's first try. There is never a second row."""

    # No constraint, so that a worker of release f9700ea can delete the player.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="answers", db_constraint=False, db_index=False
    )
    day = models.DateField(null=True)
    number = models.PositiveIntegerField()
    judgement = models.JSONField()
    is_solved = models.BooleanField()
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "day", "number"], name="one_daily_answer"),
            models.UniqueConstraint(
                fields=["player", "number"], condition=Q(day=None), name="one_practice_answer"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.day or 'Practice'} #{self.number}"
