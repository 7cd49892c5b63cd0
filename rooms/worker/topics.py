"""A topic is a room, the quick-match queue or a program. Each has a version and a snapshot."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from uuid import UUID

from accounts.lib.refusals import Refusal
from rooms.actions import matchmaking, overdue, presence, program_offers, recovery
from rooms.models import Queue, Room
from rooms.protocol import queue_view
from rooms.protocol.snapshots import Snapshot, table_snapshot
from rooms.store.changes import Change
from rooms.store.refusals import RoomSetAside, RoomUnloadable
from rooms.worker import arrivals, thinking
from rooms.worker.batches import in_batch
from rooms.worker.threads import in_database, in_queue_thread


def stored_versions(topics: Collection[str]) -> dict[str, int]:
    versions = dict(Room.objects.filter(pk__in=topics).values_list("code", "version"))
    if queue_view.TOPIC in topics and (queue := Queue.objects.first()):
        versions[queue_view.TOPIC] = queue.version
    return versions | program_offers.stored_versions(topics)


async def stored_snapshot(topic: str) -> Snapshot:
    if topic == queue_view.TOPIC:
        return await in_queue_thread(matchmaking.current_snapshot)
    if program_id := program_offers.program_of(topic):
        return await in_database(program_offers.current_snapshot, program_id)
    try:
        return await in_batch(Change(topic, table_snapshot))
    except RoomSetAside:
        return await in_database(recovery.empty_snapshot, topic)


def overdue_topics() -> list[str]:
    return overdue.overdue_rooms() + ([queue_view.TOPIC] if matchmaking.is_overdue() else [])


async def act_on_deadline(topic: str, worker_id: UUID) -> None:
    if topic == queue_view.TOPIC:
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
    if program_offers.program_of(topic):
        await in_database(program_offers.withdraw, socket_id)
    elif topic != queue_view.TOPIC:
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
