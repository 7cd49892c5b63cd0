"""The workers and their health, as their heartbeats tell it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from rooms.core.models import Connection, Heartbeat
from rooms.core.worker.heartbeat import OUTAGE_AFTER


@dataclass(frozen=True)
class WorkerReport:
    name: str
    started_at: datetime | None
    sockets: int
    problem: str


def worker_reports() -> list[WorkerReport]:
    sockets = dict(Connection.objects.values_list("worker").annotate(Count("pk")))
    return [
        WorkerReport(
            name=worker.name,
            started_at=worker.started_at,
            sockets=sockets.get(worker.pk, 0),
            problem=_problem(worker),
        )
        for worker in Heartbeat.objects.order_by("started_at")
    ]


def _problem(worker: Heartbeat) -> str:
    if (silence := timezone.now() - worker.beat_at) > OUTAGE_AFTER:
        return _("Silent for %(seconds)d s") % {"seconds": silence.total_seconds()}
    return worker.get_trouble_display()
