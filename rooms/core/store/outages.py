"""The times in which no worker ran, which are the gaps between heartbeats."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from accounts.lib.compiled_queries import compiled
from rooms.core.models import Heartbeat, Outage
from rooms.core.table.uptime import Uptime

# A shorter gap, such as a restart, is not worth discounting.
SHORTEST = timedelta(minutes=1)


def note_gap(last_beat: datetime, now: datetime) -> None:
    """Workers that start together find the same gap, and it is stored once."""
    if now - last_beat > SHORTEST:
        Outage.objects.bulk_create([Outage(last_beat, now)], ignore_conflicts=True)


def uptime_since(moment: datetime, now: datetime) -> Uptime:
    if now - moment <= SHORTEST:
        return Uptime()
    # First, so that a gap which a worker is just storing is found in one way or the other.
    last_beat = max((worker.beat_at for worker in _heartbeats()), default=now)
    ends = {last_beat: now} if now - last_beat > SHORTEST else {}
    ends |= {outage.started_at: outage.ended_at for outage in _ended_after(moment)}
    return Uptime(sorted(ends.items()))


@compiled
def _heartbeats() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.only("beat_at")


@compiled
def _ended_after(moment: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(ended_at__gt=moment)
