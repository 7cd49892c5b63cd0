"""The record of a game. Cards are written here only once they have been revealed."""

from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import NAME_STORAGE, Player
from game.stored_state import FORMAT


def new_game_id() -> str:
    return get_random_string(12, "abcdefghijkmnpqrstuvwxyz23456789")


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules = models.JSONField()
    is_quick_match = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True)
    loser = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.id


class Participant(models.Model):
    """Who held a seat: a player, a bot, or someone who has since been deleted."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="participations"
    )
    name = models.CharField(max_length=NAME_STORAGE)
    kind = models.CharField(max_length=10)
    bot_level = models.CharField(max_length=10, blank=True)
    place = models.PositiveSmallIntegerField(null=True)
    left_early = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_per_game_seat")]

    def __str__(self) -> str:
        return self.name


class PlayedMove(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="moves", db_index=False)
    turn = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=20)
    by_stand_in = models.BooleanField(default=False)
    # The sending player's id and their own id for the move, by which a resend is recognised.
    receipt = models.CharField(max_length=100, null=True)  # noqa: DJ001

    class Meta:
        ordering = ["turn"]
        constraints = [
            models.UniqueConstraint(fields=["game", "turn"], name="one_move_per_turn"),
            models.UniqueConstraint(fields=["game", "receipt"], name="one_move_per_receipt"),
        ]

    def __str__(self) -> str:
        return self.move


class PlayedRound(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    reveal = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_per_round")]

    def __str__(self) -> str:
        return f"Round {self.number}"
