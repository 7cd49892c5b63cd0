"""Carries snapshots to the other workers. Losing one only costs time: see `Worker._heal`."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from redis import RedisError

from rooms.protocol.snapshots import Snapshot
from rooms.worker.hub import Hub

logger = logging.getLogger(__name__)

# One group for all rooms: a worker subscribes once, so no socket ever waits on Redis.
GROUP = "snapshot-batches"
MOST_WAITING = 1000


class Relay:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._layer: Any = get_channel_layer()
        self._outbox: asyncio.Queue[Snapshot] = asyncio.Queue(MOST_WAITING)
        self._is_failing = False

    def publish(self, snapshot: Snapshot) -> None:
        with suppress(asyncio.QueueFull):
            self._outbox.put_nowait(snapshot)

    async def send_forever(self) -> None:
        while True:
            # All that have gathered go as one message, so the busier, the cheaper for each.
            waiting = [await self._outbox.get()]
            waiting += [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
            packed = [(shot.topic, shot.version, msgspec.msgpack.encode(shot)) for shot in waiting]
            try:
                await self._layer.group_send(GROUP, {"snapshots": packed})
                self._is_failing = False
            except (RedisError, OSError) as error:
                self._report(error)

    async def receive_forever(self) -> None:
        channel = await self._subscribe()
        while True:
            message = await self._layer.receive(channel)
            for topic, version, packed in message["snapshots"]:
                # Most are for rooms with no socket here, or are our own: not worth decoding.
                if self._hub.is_behind(topic, version):
                    self._hub.deliver(msgspec.msgpack.decode(packed, type=Snapshot))

    async def _subscribe(self) -> str:
        """Once made, redis-py renews the subscription itself after an outage."""
        channel = ""
        while True:
            try:
                channel = channel or await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
            except (RedisError, OSError) as error:
                self._report(error)
                await asyncio.sleep(1)
            else:
                return channel

    def _report(self, error: Exception) -> None:
        if not self._is_failing:
            logger.warning("Redis is away, so other workers' moves show later: %s", error)
        self._is_failing = True
