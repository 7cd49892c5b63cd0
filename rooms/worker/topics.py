"""Rooms and the queue, seen alike by a worker: each has a version, a snapshot and a deadline."""

from collections.abc import Collection
from uuid import UUID

from rooms.actions import matchmaking, overdue, presence
from rooms.models import Queue, Room
from rooms.protocol.snapshots import Snapshot, table_snapshot
from rooms.store.changes import locked_table
from rooms.worker.batches import in_batch
from rooms.worker.threads import in_database


def stored_versions(topics: Collection[str]) -> dict[str, int]:
    versions = dict(Room.objects.filter(pk__in=topics).values_list("code", "version"))
    if matchmaking.TOPIC in topics and (queue := Queue.objects.first()):
        versions[matchmaking.TOPIC] = queue.version
    return versions


def stored_snapshot(topic: str) -> Snapshot:
    if topic == matchmaking.TOPIC:
        return matchmaking.current_snapshot()
    with locked_table(topic) as table:
        return table_snapshot(table)


def overdue_topics() -> list[str]:
    return overdue.overdue_rooms() + ([matchmaking.TOPIC] if matchmaking.is_overdue() else [])


async def fire(topic: str) -> None:
    if topic == matchmaking.TOPIC:
        await in_database(matchmaking.fire)
    else:
        await in_batch(overdue.firing(topic))


async def depart(topic: str, socket_id: UUID) -> None:
    if topic == matchmaking.TOPIC:
        await in_database(matchmaking.withdraw, socket_id)
    else:
        # In line behind the socket's arrival, which may not have been made yet.
        await in_batch(presence.departure(topic, socket_id))
