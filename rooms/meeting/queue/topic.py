"""The queue as a topic."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from rooms.core.protocol.snapshots import Snapshot
from rooms.core.worker.threads import in_database, one_at_a_time
from rooms.core.worker.topics import Topic
from rooms.meeting.models import Queue, Ticket
from rooms.meeting.queue import matchmaking
from rooms.meeting.queue.snapshots import TOPIC

in_queue_thread = one_at_a_time()


class QueueTopic(Topic):
    def has(self, name: str) -> bool:
        return name == TOPIC

    def stored_versions(self, names: Collection[str]) -> dict[str, int]:
        return {name: queue.version for name in names for queue in Queue.objects.all()}

    async def stored_snapshot(self, name: str) -> Snapshot:
        return await in_queue_thread(matchmaking.current_snapshot)

    async def depart(self, name: str, socket_id: UUID) -> None:
        if not await in_database(matchmaking.discard_used_ticket, socket_id):
            await in_queue_thread(matchmaking.withdraw, socket_id)

    async def drop_worker(self, worker_id: UUID) -> None:
        await in_queue_thread(matchmaking.drop_worker, worker_id)

    def overdue(self) -> list[str]:
        return [TOPIC] if matchmaking.is_overdue() else []

    async def act_on_deadline(self, name: str, worker_id: UUID) -> None:
        await in_queue_thread(matchmaking.start_table_if_due)

    def adopt_earlier_time(self, now: datetime) -> None:
        Queue.objects.filter(starts_at__gt=now).update(starts_at=now)
        Ticket.objects.filter(joined_at__gt=now).update(joined_at=now)
        Ticket.objects.filter(offer_ends_at__gt=now).update(offer_ends_at=now)
