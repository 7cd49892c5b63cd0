"""Carries snapshots between workers, through a Channels group for each topic.

A worker has one channel, which it adds to a topic's group while it has a socket there. No socket
waits for any of this, and a snapshot that is lost is fetched from the database within a second.
"""

import asyncio
import logging
from typing import Any, Generic, TypeVar

import msgspec
from channels.layers import get_channel_layer

from rooms.core.protocol.snapshots import Snapshot
from rooms.core.worker.hub import Hub

logger = logging.getLogger(__name__)

T = TypeVar("T")

MOST_UNSENT = 1000
RETRY_SECONDS = 1


def group_of(topic: str) -> str:
    return f"snapshots.{topic}"


class NewestByTopic(Generic[T]):
    """A queue with one place for each topic. A newer item takes the place of the one waiting."""

    def __init__(self) -> None:
        self.items: dict[str, T] = {}
        self._has_items = asyncio.Event()

    def put(self, topic: str, item: T) -> None:
        self.items[topic] = item
        self._has_items.set()

    async def take(self) -> tuple[str, T]:
        while not self.items:
            self._has_items.clear()
            await self._has_items.wait()
        topic = next(iter(self.items))
        return topic, self.items.pop(topic)


class Relay:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._layer: Any = get_channel_layer()
        self._unsent = NewestByTopic[Snapshot]()
        # For each group that is still to be joined or left: whether to be in it.
        self._memberships = NewestByTopic[bool]()
        hub.topic_listeners.append(self._note_interest)
        self.is_failing = self._has_met_undecodable = False

    def publish(self, snapshot: Snapshot) -> None:
        if len(self._unsent.items) < MOST_UNSENT or snapshot.topic in self._unsent.items:
            self._unsent.put(snapshot.topic, snapshot)

    async def run(self) -> None:
        """After a failure it starts afresh, as the layer is left unsure of its groups."""
        while True:
            try:
                await self._connect_and_relay()
            except* Exception as errors:
                if not self.is_failing:
                    cause = errors.exceptions[0]
                    logger.warning("Redis is away, so other workers' moves show later: %s", cause)
                self.is_failing = True
            await asyncio.sleep(RETRY_SECONDS)

    def _note_interest(self, topic: str, is_followed: bool) -> None:
        if not self.is_failing:  # Otherwise the next connection joins every group anyway.
            self._memberships.put(topic, is_followed)

    async def _connect_and_relay(self) -> None:
        """redis-py ends any wait after 5 s."""
        await self._layer.flush()
        channel = await self._layer.new_channel()
        self.is_failing = False
        for topic in self._hub.versions:
            self._memberships.put(topic, True)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._send())
            tasks.create_task(self._receive(channel))
            tasks.create_task(self._join_and_leave(channel))

    async def _send(self) -> None:
        while True:
            topic, snapshot = await self._unsent.take()
            packed = msgspec.msgpack.encode(snapshot)
            message = {"topic": topic, "version": snapshot.version, "snapshot": packed}
            await self._layer.group_send(group_of(topic), message)

    async def _receive(self, channel: str) -> None:
        """It waits for nothing else, so the layer's queue, which has no limit, stays short."""
        while True:
            try:
                message = await self._layer.receive(channel)
                # A group also gives this worker its own snapshots back.
                if self._hub.is_behind(message["topic"], message["version"]):
                    self._hub.deliver(msgspec.msgpack.decode(message["snapshot"], type=Snapshot))
            except Exception as error:
                if not self._has_met_undecodable:
                    # Without the error's text, which may quote a hand.
                    logger.error("Skipping what cannot be decoded: %s", type(error).__name__)
                self._has_met_undecodable = True

    async def _join_and_leave(self, channel: str) -> None:
        while True:
            topic, is_followed = await self._memberships.take()
            change = self._layer.group_add if is_followed else self._layer.group_discard
            await change(group_of(topic), channel)
