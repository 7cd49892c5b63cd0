"""What a serving process does besides answering: beat, sweep, heal and tidy up.

It owns no room. All that it holds can be rebuilt from the database by any other worker.
"""

import asyncio
import contextvars
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings

from accounts.lib.refusals import Refusal, Unavailable
from accounts.models import SiteSettings
from rooms.actions import presence
from rooms.protocol.snapshots import Snapshot
from rooms.store import broadcast
from rooms.worker import heartbeat, housekeeping, topics
from rooms.worker.batches import in_batch
from rooms.worker.hub import Hub
from rooms.worker.relay import Relay
from rooms.worker.threads import DatabaseThreads, at_the_door, in_batch_thread, in_database
from rooms.worker.timers import Timers

logger = logging.getLogger(__name__)

# After an outage the others need a moment to beat again, before their silence means anything.
STEADY_BEATS = 4
DRAIN_SECONDS = 5
SILENT_SECONDS = 4
# On a full disk, the heartbeat can be stored in place while moves cannot.
FAILED_BATCH_SECONDS = 10


class Worker:
    def __init__(self) -> None:
        self.id = uuid4()
        self.hub = Hub()
        self.notice = ""
        self.is_stopping = False
        self.has_beaten = asyncio.Event()
        self._relay = Relay(self.hub) if settings.REDIS_URL else None
        self._timers = Timers(self._fire_soon)
        # A thread of its own, so that a queue of moves does not make the worker look dead.
        self._in_pulse_thread = DatabaseThreads(1)
        self._failures_seen = 0
        self._steady_beats = 0
        self._beaten_at = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._firing: Counter[str] = Counter()
        self._unrecorded_departures: set[tuple[str, UUID]] = set()

    def start(self) -> None:
        if self._tasks or self.is_stopping:
            return
        self._beaten_at = time.monotonic()
        loop = asyncio.get_running_loop()
        broadcast.listeners.append(lambda shots: loop.call_soon_threadsafe(self._publish, shots))
        if self._relay:
            self._spawn(self._relay.run())
        for duty in (self._beat_and_sweep, self._heal, self._clear_up_sockets):
            self._spawn(self._repeat(duty, heartbeat.BEAT_INTERVAL))
        self._spawn(self._repeat(self._keep_house, housekeeping.INTERVAL))

    async def stop(self) -> None:
        """Each socket finishes the frame in hand, and is then told to reconnect elsewhere."""
        self.is_stopping = True
        self.hub.notify_all({"type": "send_elsewhere"})
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while self.hub.versions or self._firing:
                    await asyncio.sleep(0.05)
        for task in self._tasks:
            task.cancel()

    def has_database_trouble(self) -> bool:
        """Whether writes are failing or hanging. Any thread may ask."""
        if not self._tasks:
            return False
        now = time.monotonic()
        is_silent = now - self._beaten_at > SILENT_SECONDS
        has_failed = self.has_beaten.is_set() and not self._steady_beats
        return is_silent or has_failed or now - in_batch.failed_at < FAILED_BATCH_SECONDS

    def record_departure(self, topic: str, socket_id: UUID) -> None:
        # A stopping worker's players are about to be back, and should not flicker as offline.
        if not self.is_stopping:
            self._spawn(self._attempt(partial(self._depart, topic, socket_id)))

    def _publish(self, snapshots: Sequence[Snapshot]) -> None:
        for snapshot in snapshots:
            self.hub.deliver(snapshot)
            if self._relay:
                self._relay.publish(snapshot)
            self._timers.set(snapshot.topic, snapshot.due_at)

    async def _beat_and_sweep(self) -> None:
        failures = in_database.failures + in_batch_thread.failures + self._in_pulse_thread.failures
        had_outage = failures != self._failures_seen
        try:
            was_known = await self._in_pulse_thread(heartbeat.beat, self.id, had_outage=had_outage)
        except Unavailable as outage:
            if self._steady_beats:
                logger.error("The database is away: %s", outage.__cause__)
                self.hub.notify_all({"type": "report_outage"})
            self._steady_beats = 0
            return
        if self.has_beaten.is_set() and not was_known:
            logger.warning("This worker was given up for dead, so its players must reconnect.")
            self.hub.notify_all({"type": "send_elsewhere"})
        self._failures_seen = failures
        self._steady_beats += 1
        self._beaten_at = time.monotonic()
        self.has_beaten.set()
        for topic in await self._in_pulse_thread(topics.overdue_topics):
            if not self._firing[topic]:
                self._fire_soon(topic)

    async def _heal(self) -> None:
        """Catch up with any change whose broadcast did not get here."""
        stored = await in_database(topics.stored_versions, self.hub.shown_topics())
        for topic, version in stored.items():
            if self.hub.is_behind(topic, version):
                self.hub.deliver(await in_database(topics.stored_snapshot, topic))
        notice = (await in_database(SiteSettings.load)).notice
        if notice != self.notice:
            self.notice = notice
            self.hub.notify_all({"type": "show_site_notice"})

    async def _clear_up_sockets(self) -> None:
        for departure in list(self._unrecorded_departures):
            self._unrecorded_departures.discard(departure)
            await self._depart(*departure)
        if self._steady_beats >= STEADY_BEATS or settings.USES_SQLITE:
            for worker_id in await in_database(heartbeat.dead_workers, self.id):
                await self._bury(worker_id)

    async def _bury(self, worker_id: UUID) -> None:
        """Do what the dead worker's sockets would have done as they closed."""
        for code in await in_database(presence.rooms_served_by, worker_id):
            # Its players may be at the door. Let in first, they need not be shown as offline.
            await at_the_door(lambda: None)
            await in_batch(presence.loss_of_worker(code, worker_id))
        await in_database(heartbeat.forget, worker_id)

    async def _keep_house(self) -> None:
        while await in_database(housekeeping.tidy_up):
            pass

    async def _depart(self, topic: str, socket_id: UUID) -> None:
        try:
            await topics.depart(topic, socket_id)
        except Unavailable:
            self._unrecorded_departures.add((topic, socket_id))
            raise

    def _fire_soon(self, topic: str) -> None:
        if not self.is_stopping:
            self._firing[topic] += 1
            self._spawn(self._attempt(partial(self._fire, topic)))

    async def _fire(self, topic: str) -> None:
        try:
            await topics.fire(topic)
        finally:
            self._firing -= Counter([topic])

    async def _repeat(self, duty: Callable[[], Awaitable[None]], interval: timedelta) -> None:
        while True:
            await self._attempt(duty)
            await asyncio.sleep(interval.total_seconds())

    async def _attempt(self, duty: Callable[[], Awaitable[None]]) -> None:
        try:
            await duty()
        except Refusal:
            pass  # The database is away, or the room is gone. The next sweep will see.
        except Exception:
            logger.exception("A worker's duty failed")

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # In a fresh context, as the first request may be what starts the worker.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


worker = Worker()
