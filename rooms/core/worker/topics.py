"""A topic is a room, the quick-match queue or a program. Each has a version and a snapshot."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from uuid import UUID

from accounts.lib.refusals import Refusal
from rooms.core.actions import overdue, presence, recovery
from rooms.core.models import Room
from rooms.core.protocol.snapshots import Snapshot, table_snapshot
from rooms.core.store.changes import Change
from rooms.core.store.refusals import RoomSetAside, RoomUnloadable
from rooms.core.worker import arrivals, thinking
from rooms.core.worker.batches import in_batch
from rooms.core.worker.threads import in_database, in_queue_thread
from rooms.meeting.models import Queue
from rooms.meeting.queue import matchmaking, snapshots
from rooms.programs import availability


def stored_versions(topics: Collection[str]) -> dict[str, int]:
    versions = dict(Room.objects.filter(pk__in=topics).values_list("code", "version"))
    if snapshots.TOPIC in topics and (queue := Queue.objects.first()):
        versions[snapshots.TOPIC] = queue.version
    return versions | availability.stored_versions(topics)


async def stored_snapshot(topic: str) -> Snapshot:
    if topic == snapshots.TOPIC:
        return await in_queue_thread(matchmaking.current_snapshot)
    if program_id := availability.program_of(topic):
        return await in_database(availability.current_snapshot, program_id)
    try:
        return await in_batch(Change(topic, table_snapshot))
    except RoomSetAside:
        return await in_database(recovery.empty_snapshot, topic)


def overdue_topics() -> list[str]:
    return overdue.overdue_rooms() + ([snapshots.TOPIC] if matchmaking.is_overdue() else [])


async def act_on_deadline(topic: str, worker_id: UUID) -> None:
    if topic == snapshots.TOPIC:
        await in_queue_thread(matchmaking.start_table_if_due)
        return
    async with _setting_aside_on_failure(topic):
        if question := await in_batch(overdue.acting_on_deadline(topic, worker_id)):
            decision = await thinking.decide(question)
            await in_batch(overdue.acting_on_deadline(topic, worker_id, decision))


async def examine_room(code: str) -> None:
    """Sets the room aside, unless it can be loaded, stored and shown."""
    async with _setting_aside_on_failure(code):
        await in_batch(Change(code, table_snapshot))


async def depart(topic: str, socket_id: UUID) -> None:
    if availability.program_of(topic):
        await in_database(availability.withdraw, socket_id)
    elif topic != snapshots.TOPIC:
        await arrivals.line.let_pass()  # The socket's arrival may not have been made yet.
        await in_batch(presence.departure(topic, socket_id))
    elif not await in_database(matchmaking.discard_used_ticket, socket_id):
        await in_queue_thread(matchmaking.withdraw, socket_id)


@asynccontextmanager
async def _setting_aside_on_failure(code: str) -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        is_gone_or_held_up = isinstance(error, Refusal) and error.status in (404, 503)
        if is_gone_or_held_up and not isinstance(error, RoomUnloadable):
            raise
        await in_database(recovery.set_aside, code, error)
