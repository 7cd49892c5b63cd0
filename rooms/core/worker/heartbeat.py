"""Each worker stores the time once a second. That shows outages, and which workers are dead."""

import os
import socket
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rooms.core.actions import clocks
from rooms.core.models import Connection, Heartbeat
from rooms.core.store import outages
from rooms.core.worker.room_topic import every_topic

BEAT_INTERVAL = timedelta(seconds=1)
# A worker that has not beaten for this long was not serving its players.
OUTAGE_AFTER = timedelta(seconds=2.5)
DEAD_AFTER = timedelta(seconds=8)


@dataclass(frozen=True)
class Findings:
    # False for a new worker, and for one that others had marked dead.
    was_known: bool
    has_peers: bool
    dead_workers: list[UUID]
    # Their clocks should have been restarted, but someone held their locks.
    skipped_rooms: list[str]


@transaction.atomic
def beat(worker_id: UUID, *, had_outage: bool, trouble: str = "") -> Findings:
    """Clocks that ran during an outage are restarted in the same transaction."""
    others = dict(Heartbeat.objects.values_list("pk", "beat_at"))
    now, latest = timezone.now(), max(others.values(), default=None)
    own = others.pop(worker_id, None)
    skipped = []
    # A running worker goes by its own last beat, as another machine's clock may be a little ahead.
    if (own > now) if own else (latest and latest > now + OUTAGE_AFTER):
        skipped = clocks.adopt_earlier_time(now)
        for topic in every_topic():
            topic.adopt_earlier_time(now)
    elif not _is_recent(latest, now):
        outages.note_gap(latest or now, now)
        skipped = clocks.restart_clocks(Connection.objects.all(), now)
    elif had_outage or (own and not _is_recent(own, now)):
        skipped = clocks.restart_clocks(Connection.objects.filter(worker=worker_id), now)
    was_known = bool(Heartbeat.objects.filter(pk=worker_id).update(beat_at=now, trouble=trouble))
    if not was_known:
        name = f"{socket.gethostname()} [{os.getpid()}]"  # As the system's log names a process.
        Heartbeat.objects.create(
            pk=worker_id, beat_at=now, started_at=now, name=name, secret_check=_secret_check()
        )
    # SQLite takes one server at a time, so there any other heartbeat is a predecessor's.
    dead = [pk for pk, at in others.items() if settings.USES_SQLITE or at < now - DEAD_AFTER]
    return Findings(was_known, len(others) > len(dead), dead, skipped)


def forget(worker_id: UUID) -> None:
    """For a dead worker, once every topic has dropped its sockets."""
    Heartbeat.objects.filter(pk=worker_id).delete()


def has_peer_with_other_secret() -> bool:
    running = Heartbeat.objects.filter(beat_at__gte=timezone.now() - OUTAGE_AFTER)
    return running.exclude(secret_check=_secret_check()).exists()


def _is_recent(beat_at: datetime | None, now: datetime) -> bool:
    return beat_at is not None and beat_at >= now - OUTAGE_AFTER


def _secret_check() -> str:
    return salted_hmac("rooms.heartbeat", "", algorithm="sha256").hexdigest()[:16]
