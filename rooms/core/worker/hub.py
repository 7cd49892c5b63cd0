"""This worker's open sockets, by the topic that they follow."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from rooms.core.protocol.snapshots import Snapshot

_NOT_SHOWN = -1


class Follower(Protocol):
    def notify(self, event: dict[str, Any]) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._followers: defaultdict[str, set[Follower]] = defaultdict(set)
        # The newest version delivered, for each topic that has followers.
        self.versions: dict[str, int] = {}
        # Each is told when a topic gets its first follower (True), and loses its last (False).
        self.topic_listeners: list[Callable[[str, bool], None]] = []

    def __iter__(self) -> Iterator[Follower]:
        return (follower for followers in self._followers.values() for follower in followers)

    def add(self, topic: str, follower: Follower) -> None:
        self._followers[topic].add(follower)
        if topic not in self.versions:
            self.versions[topic] = _NOT_SHOWN
            for listener in self.topic_listeners:
                listener(topic, True)

    def remove(self, topic: str, follower: Follower) -> None:
        self._followers[topic].discard(follower)
        if not self._followers[topic]:
            del self._followers[topic]
            self.versions.pop(topic, None)
            for listener in self.topic_listeners:
                listener(topic, False)

    def shown_topics(self) -> list[str]:
        """Without those whose first socket is still arriving, and so will bring a snapshot."""
        return [topic for topic, version in self.versions.items() if version != _NOT_SHOWN]

    def is_behind(self, topic: str, version: int) -> bool:
        return version > self.versions.get(topic, version)

    def deliver(self, snapshot: Snapshot) -> None:
        if self.is_behind(snapshot.topic, snapshot.version):
            self.versions[snapshot.topic] = snapshot.version
            for follower in self._followers[snapshot.topic]:
                follower.notify({"type": "show", "snapshot": snapshot})

    def notify_all(self, event: dict[str, Any]) -> None:
        for follower in self:
            follower.notify(event)
