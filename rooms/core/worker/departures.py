"""Storing that sockets have closed: this worker's own, and all those of a dead worker."""

from functools import partial
from uuid import UUID

from accounts.lib.refusals import Unavailable
from rooms.core.store.refusals import Busy
from rooms.core.worker import heartbeat
from rooms.core.worker.room_topic import every_topic, topic_named
from rooms.core.worker.tasks import Tasks
from rooms.core.worker.threads import in_database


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
            await topic_named(topic).depart(topic, socket_id)
        except (Unavailable, Busy):
            self._unstored[socket_id] = topic


async def _drop_worker(worker_id: UUID) -> None:
    for topic in every_topic():
        await topic.drop_worker(worker_id)
    await in_database(heartbeat.forget, worker_id)
