"""Which day's puzzles can be answered, and streaks. A day is the player's own."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

PUZZLES_A_DAY = 5
DAY = timedelta(days=1)
# A day's puzzles stay open this long into the next, for whoever is in the middle of them.
GRACE = timedelta(hours=1)
# Set by static/js/local-times.js.
OFFSET_COOKIE = "bspoker_utc_offset"
OFFSETS_ON_EARTH = range(-12 * 60, 14 * 60 + 1)


class Zone(NamedTuple):
    # Minutes ahead of UTC.
    utc_offset: int

    def date_at(self, moment: datetime) -> date:
        return (moment + timedelta(minutes=self.utc_offset)).date()

    @property
    def today(self) -> date:
        return self.date_at(timezone.now())

    @property
    def earliest_open_day(self) -> date:
        return self.date_at(timezone.now() - GRACE)

    def is_open(self, day: date) -> bool:
        return self.earliest_open_day <= day <= self.today


class AnsweredDay(NamedTuple):
    day: date
    begun_at: datetime
    zone: Zone

    def leads_to(self, later: "AnsweredDay") -> bool:
        """A move east can skip a date, although no day was missed in the zone that was left."""
        return min(later.day, self.zone.date_at(later.begun_at)) <= self.day + DAY


class Streak(NamedTuple):
    current: int
    longest: int


def zone_of(request: HttpRequest) -> Zone:
    """UTC, unless the browser has told its own."""
    with suppress(KeyError, ValueError):
        if (offset := int(request.COOKIES[OFFSET_COOKIE])) in OFFSETS_ON_EARTH:
            return Zone(offset)
    return Zone(0)


def streak_over(days: Iterable[AnsweredDay], zone: Zone | None = None) -> Streak:
    """A run of days is current for as long as the day after its last is not over.

    That goes by the zone of its last day, or by the player's present `zone` if that is behind.
    """
    days = sorted(days)
    if not days:
        return Streak(current=0, longest=0)
    runs = [1]
    for earlier, later in pairwise(days):
        runs.append(runs[-1] + 1 if earlier.leads_to(later) else 1)
    last = days[-1]
    is_current = last.day + DAY >= min(last.zone, zone or last.zone).earliest_open_day
    return Streak(current=runs[-1] if is_current else 0, longest=max(runs))
