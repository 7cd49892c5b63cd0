"""Rooms as a topic, whose names are their ids."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from uuid import UUID

from accounts.lib.refusals import Refusal, Unavailable
from rooms.core.actions import overdue, presence, recovery
from rooms.core.features import features
from rooms.core.models import Room
from rooms.core.protocol.snapshots import Snapshot, table_snapshot
from rooms.core.store.changes import Change
from rooms.core.store.refusals import Busy, RoomSetAside, RoomUnloadable
from rooms.core.worker import admissions, arrivals, thinking
from rooms.core.worker.batches import in_batch
from rooms.core.worker.threads import in_database
from rooms.core.worker.topics import Topic

# Between rooms whose players are all back from a dead worker. Without it, moves queue behind them.
TIDYING_PAUSE_SECONDS = 0.03


class RoomTopic(Topic):
    def stored_versions(self, names: Collection[str]) -> dict[str, int]:
        return dict(Room.objects.filter(pk__in=names).values_list("pk", "version"))

    async def stored_snapshot(self, name: str) -> Snapshot:
        try:
            return await in_batch(Change(name, table_snapshot))
        except RoomSetAside:
            return await in_database(recovery.empty_snapshot, name)

    async def depart(self, name: str, socket_id: UUID) -> None:
        await arrivals.waiting.let_pass()  # The socket's arrival may not have been made yet.
        await in_batch(presence.departure(name, socket_id))

    async def drop_worker(self, worker_id: UUID) -> None:
        """A room that is gone or broken stops nothing: it counts its sockets as it recovers."""
        # Its players may be reconnecting. Admitted first, they need not be shown as offline.
        await _let_arrivals_pass()
        stranded, back = await in_database(presence.rooms_served_by, worker_id)
        is_held_up = False
        for room_id in (*stranded, *back):
            await _let_arrivals_pass()
            try:
                await in_batch(presence.loss_of_worker(room_id, worker_id))
            except Exception as error:
                is_held_up |= isinstance(error, Unavailable | Busy)
            if room_id in back:
                await asyncio.sleep(TIDYING_PAUSE_SECONDS)
        if is_held_up:
            raise Busy

    def overdue(self) -> list[str]:
        return overdue.overdue_rooms()

    async def act_on_deadline(self, name: str, worker_id: UUID) -> None:
        async with _setting_aside_on_failure(name):
            if question := await in_batch(overdue.acting_on_deadline(name, worker_id)):
                decision = await thinking.decide(question)
                await in_batch(overdue.acting_on_deadline(name, worker_id, decision))


async def _let_arrivals_pass() -> None:
    await admissions.waiting.let_pass()
    await arrivals.waiting.let_pass()


def every_topic() -> list[Topic]:
    return [*(topic for feature in features for topic in feature.topics), RoomTopic()]


def topic_named(name: str) -> Topic:
    return next(topic for topic in every_topic() if topic.has(name))


async def examine_room(room_id: str) -> None:
    """Sets the room aside, unless it can be loaded, stored and shown."""
    async with _setting_aside_on_failure(room_id):
        await in_batch(Change(room_id, table_snapshot))


@asynccontextmanager
async def _setting_aside_on_failure(room_id: str) -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        is_gone_or_held_up = isinstance(error, Refusal) and error.status in (404, 503)
        if is_gone_or_held_up and not isinstance(error, RoomUnloadable):
            raise
        await in_database(recovery.set_aside, room_id, error)
