"""Changes that come while the database is busy share the next transaction.

A commit and its queries cost far more than a move's own work, so the busier a worker is, the less
each move costs it. No change ever waits for company.
"""

import asyncio
import contextvars
import logging
import math
import time
from typing import Any, TypeVar

from accounts.lib.refusals import Refusal, Unavailable
from rooms.store.changes import Change, make_alone, make_together
from rooms.worker.threads import in_batch_thread, in_database

logger = logging.getLogger(__name__)

T = TypeVar("T")

LARGEST_BATCH = 32
_LEFT_OUT = object()


class Batches:
    def __init__(self) -> None:
        self._waiting: dict[Change[Any], asyncio.Future[Any]] = {}
        self._working: asyncio.Task[None] | None = None
        # By the monotonic clock, when a batch last met an outage, unless one was stored since.
        self.failed_at = -math.inf

    async def __call__(self, change: Change[T]) -> T:
        """Returns once the change is committed."""
        future = self._waiting[change] = asyncio.get_running_loop().create_future()
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work(), context=contextvars.Context())
        outcome: T = await future
        if isinstance(outcome, Refusal):
            raise outcome
        return await in_database(make_alone, change) if outcome is _LEFT_OUT else outcome

    async def _work(self) -> None:
        while batch := self._next_batch():
            try:
                outcomes = await in_batch_thread(make_together, batch)
                self.failed_at = -math.inf
            except Unavailable:
                self.failed_at = time.monotonic()
                outcomes = {change: change.context.run(Unavailable) for change in batch}
            except Exception as error:
                # Nothing was stored. Made alone, only the change at fault fails again.
                logger.warning("A batch of changes failed with %s", type(error).__name__)
                outcomes = {}
            for change in batch:
                if not (future := self._waiting.pop(change)).cancelled():
                    future.set_result(outcomes.get(change, _LEFT_OUT))

    def _next_batch(self) -> list[Change[Any]]:
        """The changes that have waited longest, one for each room."""
        by_room: dict[str, Change[Any]] = {}
        for change in self._waiting:
            by_room.setdefault(change.code, change)
            if len(by_room) == LARGEST_BATCH:
                break
        return list(by_room.values())


in_batch = Batches()
