"""Local timers for the deadlines that this worker set. The sweep catches all others."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone

# Later deadlines, such as a room's expiry, are left to the sweep.
HORIZON = timedelta(minutes=2)


class Timers:
    def __init__(self, on_due: Callable[[str], None]) -> None:
        self._on_due = on_due
        self._handles: dict[str, asyncio.TimerHandle] = {}

    def set(self, topic: str, due_at: datetime | None) -> None:
        if earlier := self._handles.pop(topic, None):
            earlier.cancel()
        if due_at and (wait := due_at - timezone.now()) < HORIZON:
            loop = asyncio.get_running_loop()
            self._handles[topic] = loop.call_later(wait.total_seconds(), self._expire, topic)

    def _expire(self, topic: str) -> None:
        del self._handles[topic]
        self._on_due(topic)
