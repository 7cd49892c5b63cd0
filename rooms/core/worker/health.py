"""What a worker knows of its own state, from its heartbeats."""

import asyncio
import logging
from time import monotonic
from uuid import UUID

from accounts.lib.refusals import Unavailable
from rooms.core.models import Heartbeat
from rooms.core.worker import heartbeat
from rooms.core.worker.batches import in_batch
from rooms.core.worker.hub import Hub
from rooms.core.worker.threads import DatabaseThreads, in_heartbeat_thread

logger = logging.getLogger(__name__)

# After an outage the others need a moment to beat again, before their silence means anything.
STEADY_BEATS = 4
SILENT_SECONDS = 4
# On a full disk, the heartbeat can be stored in place while moves cannot.
FAILED_BATCH_SECONDS = 10


class Health:
    def __init__(self, worker_id: UUID, hub: Hub) -> None:
        self._worker_id, self._hub = worker_id, hub
        self.has_beaten = asyncio.Event()
        self._beats_in_a_row = self._outages_seen = 0
        self._is_failing = False
        self._silent_since: float | None = None

    @property
    def is_steady(self) -> bool:
        return self._beats_in_a_row >= STEADY_BEATS

    def has_database_trouble(self) -> bool:
        """Whether writes are failing or hanging. Any thread may ask."""
        if self._silent_since is None:
            return False
        is_silent = monotonic() - self._silent_since > SILENT_SECONDS
        return self._is_failing or is_silent or _has_failed_batch()

    async def beat(self, *, is_redis_away: bool) -> heartbeat.Findings:
        self._silent_since = self._silent_since or monotonic()
        outages = DatabaseThreads.outages
        try:
            findings = await in_heartbeat_thread(
                heartbeat.beat,
                self._worker_id,
                had_outage=outages != self._outages_seen,
                trouble=_trouble(is_redis_away),
            )
        except Unavailable as outage:
            if not self._is_failing:
                logger.error("The database is away: %s", outage.__cause__)
                self._hub.notify_all({"type": "report_outage"})
            self._is_failing, self._beats_in_a_row = True, 0
            raise
        if self._is_failing:
            logger.warning("The database is back.")
        if self.has_beaten.is_set() and not findings.was_known:
            logger.warning("Another worker marked this one dead, so its players must reconnect.")
            self._hub.notify_all({"type": "send_elsewhere"})
        self._is_failing, self._outages_seen, self._silent_since = False, outages, monotonic()
        self._beats_in_a_row += 1
        self.has_beaten.set()
        return findings


def _has_failed_batch() -> bool:
    return monotonic() - in_batch.failed_at < FAILED_BATCH_SECONDS


def _trouble(is_redis_away: bool) -> str:
    if _has_failed_batch():
        return Heartbeat.Trouble.DATABASE
    return Heartbeat.Trouble.REDIS if is_redis_away else ""
