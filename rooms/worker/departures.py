"""Storing that sockets have closed: this worker's own, and all those of a dead worker."""

from functools import partial
from uuid import UUID

from accounts.lib.refusals import Unavailable
from rooms.actions import matchmaking, presence
from rooms.store.refusals import Busy
from rooms.worker import arrivals, heartbeat, topics
from rooms.worker.batches import in_batch
from rooms.worker.tasks import Tasks
from rooms.worker.threads import in_database, in_queue_thread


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
    """Does what its sockets would have done as they closed. No one room stops the rest."""
    has_locked_room = False
    for code in await in_database(presence.rooms_served_by, worker_id):
        # Its players may be reconnecting. Admitted first, they need not be shown as offline.
        await arrivals.admit("", lambda: None)
        try:
            await in_batch(presence.loss_of_worker(code, worker_id))
        except Unavailable:
            raise
        except Busy:
            has_locked_room = True
        except Exception:
            continue  # The room is gone, or broken. It counts its sockets again when it recovers.
    await in_queue_thread(matchmaking.drop_worker, worker_id)
    if not has_locked_room:
        await in_database(heartbeat.forget, worker_id)
