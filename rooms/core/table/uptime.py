"""Counting only the time in which the site ran, so that an outage ages nothing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple


class Uptime(NamedTuple):
    # Each one's start and end, oldest first.
    outages: Sequence[tuple[datetime, datetime]] = ()

    def after(self, moment: datetime, length: timedelta) -> datetime:
        """When the site will have run for that long since the moment."""
        end = moment + length
        for stopped, started in self.outages:
            if started > moment and stopped < end:
                end += started - max(stopped, moment)
        return end

    def before(self, now: datetime, length: timedelta) -> datetime:
        """The moment since which the site has run for that long."""
        start = now - length
        for stopped, started in reversed(self.outages):
            if started > start:
                start -= started - stopped
        return start
