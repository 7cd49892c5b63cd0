"""Storing that sockets have closed: this worker's own, and all those of a dead worker."""

import asyncio
from functools import partial
from uuid import UUID

from accounts.lib.refusals import Unavailable
from rooms.core.actions import presence
from rooms.core.store.refusals import Busy
from rooms.core.worker import admissions, arrivals, heartbeat, topics
from rooms.core.worker.batches import in_batch
from rooms.core.worker.tasks import Tasks
from rooms.core.worker.threads import in_database, in_queue_thread
from rooms.meeting.queue import matchmaking

# Each costs as much as several moves, and the moves that share its batch wait for it.
ROOMS_AT_ONCE = 2


class Departures:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._unstored: dict[UUID, str] = {}

    def store(self, topic: str, socket_id: UUID) -> None:
        self._tasks.start(f"drop socket {socket_id}", partial(self._store, topic, socket_id))

    def retry_unstored(self) -> None:
        while self._unstored:
            socket_id, topic = self._unstored.popitem()
            self.store(topic, socket_id)

    def drop_worker(self, worker_id: UUID) -> None:
        self._tasks.start(f"drop dead worker {worker_id}", partial(_drop_worker, worker_id))

    async def _store(self, topic: str, socket_id: UUID) -> None:
        try:
            await topics.depart(topic, socket_id)
        except (Unavailable, Busy):
            self._unstored[socket_id] = topic


async def _drop_worker(worker_id: UUID) -> None:
    """Does what its sockets would have done as they closed.

    A room that is gone or broken stops nothing: a broken one counts its sockets as it recovers.
    """
    codes = list(await in_database(presence.rooms_served_by, worker_id))
    outcomes: list[object] = []
    for start in range(0, len(codes), ROOMS_AT_ONCE):
        # Its players may be reconnecting. Admitted first, they need not be shown as offline.
        await admissions.line.let_pass()
        await arrivals.line.let_pass()
        changes = (presence.loss_of_worker(c, worker_id) for c in codes[start:][:ROOMS_AT_ONCE])
        outcomes += await asyncio.gather(*map(in_batch, changes), return_exceptions=True)
    await in_queue_thread(matchmaking.drop_worker, worker_id)
    if not any(isinstance(outcome, Unavailable | Busy) for outcome in outcomes):
        await in_database(heartbeat.forget, worker_id)
