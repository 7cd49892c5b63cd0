"""Rooms and the queue, seen alike by a worker: each has a version, a snapshot and a deadline."""

from collections.abc import Collection
from uuid import UUID

from rooms import clock, matchmaking, presence
from rooms.batches import in_batch
from rooms.changes import locked_table
from rooms.database import in_database
from rooms.models import Queue, Room
from rooms.snapshots import Snapshot, table_snapshot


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


def overdue() -> list[str]:
    return clock.overdue_rooms() + ([matchmaking.TOPIC] if matchmaking.is_overdue() else [])


async def fire(topic: str) -> None:
    if topic == matchmaking.TOPIC:
        await in_database(matchmaking.fire)
    else:
        await in_batch(clock.firing(topic))


async def depart(topic: str, socket_id: UUID) -> None:
    if topic == matchmaking.TOPIC:
        await in_database(matchmaking.withdraw, socket_id)
    else:
        # In line behind the socket's arrival, which may not have been made yet.
        await in_batch(presence.departure(topic, socket_id))
