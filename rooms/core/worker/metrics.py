"""Prometheus metrics. Sockets and moves are this worker's; the rest is the whole site's."""

from datetime import timedelta

from django.utils import timezone
from prometheus_client import Gauge, Histogram

from rooms.core.models import IN_PLAY, Room

SOCKETS = Gauge("bspoker_sockets", "Sockets open on this worker")
MOVE_SECONDS = Histogram(
    "bspoker_move_seconds",
    "From reading a move to its commit",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
GAMES = Gauge("bspoker_games", "Games in progress")
OVERDUE = Gauge("bspoker_overdue_deadlines", "Rooms whose deadline passed over 5 seconds ago")
SET_ASIDE = Gauge("bspoker_rooms_set_aside", "Rooms that cannot be loaded, or whose deadline fails")


def count_overdue() -> int:
    return Room.objects.filter(due_at__lt=timezone.now() - timedelta(seconds=5)).count()


def count_set_aside() -> int:
    return Room.objects.exclude(set_aside_at=None).count()


GAMES.set_function(lambda: Room.objects.filter(phase__in=IN_PLAY).count())
OVERDUE.set_function(count_overdue)
SET_ASIDE.set_function(count_set_aside)
