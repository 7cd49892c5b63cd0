"""Which day's puzzles can be answered, and streaks. A day is a day of UTC."""

from collections.abc import Collection
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.utils import timezone

PUZZLES_A_DAY = 5
DAY = timedelta(days=1)
# A day's puzzles stay open this long into the next, for whoever is in the middle of them.
GRACE = timedelta(hours=1)


class Streak(NamedTuple):
    current: int
    longest: int


def today() -> date:
    return timezone.now().date()


def earliest_open_day() -> date:
    return (timezone.now() - GRACE).date()


def is_open(day: date) -> bool:
    return earliest_open_day() <= day <= today()


def streak_over(days: Collection[date]) -> Streak:
    """A run of days is current for as long as the day after its last can still be played."""
    runs = {
        last: next(length for length in count(1) if last - length * DAY not in days)
        for last in days
        if last + DAY not in days
    }
    latest = max(runs, default=None)
    current = runs[latest] if latest and latest + DAY >= earliest_open_day() else 0
    return Streak(current, longest=max(runs.values(), default=0))
