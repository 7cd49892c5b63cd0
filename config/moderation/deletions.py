"""Counting games and players as they are deleted, so that a day's chart never shrinks."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import DayOfDeletions, Player
from config.moderation.days import last_days
from game.models import Game


@receiver(post_delete, sender=Game)
def _count_game(instance: Game, **signal_arguments: Any) -> None:
    _count("games", instance.started_at.date())


@receiver(post_delete, sender=Player)
def _count_player(instance: Player, **signal_arguments: Any) -> None:
    if not instance.is_program:
        _count("players", instance.created_at.date())


def _count(field: str, day: date) -> None:
    def add_one() -> None:
        DayOfDeletions.objects.bulk_create([DayOfDeletions(day=day)], ignore_conflicts=True)
        DayOfDeletions.objects.filter(day=day).update(**{field: F(field) + 1})

    if day in last_days():
        # After the commit, so that nothing waits for the day's row while it holds a room.
        transaction.on_commit(add_one, robust=True)
