"""Workers' signs of life, and clearing up after one that has stopped giving them."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rooms.actions import matchmaking, overdue
from rooms.models import Heartbeat

BEAT_INTERVAL = timedelta(seconds=1)
# No beat from any worker for this long means that the site was down.
OUTAGE_AFTER = timedelta(seconds=2.5)
DEAD_AFTER = timedelta(seconds=8)


@transaction.atomic
def beat(worker_id: UUID, *, had_outage: bool) -> bool:
    """Returns whether the worker was still known, and so had not been given up for dead."""
    now = timezone.now()
    if had_outage or not Heartbeat.objects.filter(beat_at__gte=now - OUTAGE_AFTER).exists():
        overdue.give_time_back(now)
    if Heartbeat.objects.filter(pk=worker_id).update(beat_at=now):
        return True
    Heartbeat.objects.create(pk=worker_id, beat_at=now, secret_check=_secret_check())
    return False


def dead_workers(own_id: UUID) -> list[UUID]:
    others = Heartbeat.objects.exclude(pk=own_id)
    # SQLite takes one server at a time, so there any other heartbeat is a predecessor's.
    if not settings.USES_SQLITE:
        others = others.filter(beat_at__lt=timezone.now() - DEAD_AFTER)
    return list(others.values_list("pk", flat=True))


def forget(worker_id: UUID) -> None:
    """For a dead worker, once its rooms have dropped it."""
    matchmaking.drop_worker(worker_id)
    Heartbeat.objects.filter(pk=worker_id).delete()


def has_peer_with_other_secret() -> bool:
    running = Heartbeat.objects.filter(beat_at__gte=timezone.now() - OUTAGE_AFTER)
    return running.exclude(secret_check=_secret_check()).exists()


def _secret_check() -> str:
    """Workers of different releases compare this, so its salt must not change."""
    return salted_hmac("rooms.heartbeat", "", algorithm="sha256").hexdigest()[:16]
