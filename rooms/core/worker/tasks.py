"""A worker's background tasks. One that fails is logged, and kept from running again at once."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from typing import Any

from accounts.lib.refusals import Refusal

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]

FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 60.0


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        # By name, the jobs in hand, and whether each must run once more.
        self.running: dict[str, bool] = {}
        self._pauses: dict[str, float] = {}

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # In a fresh context, as a request may be what starts it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def start(self, name: str, job: Job, *, or_again: bool = False) -> None:
        """Starts the job, unless one of that name is in hand. `or_again` then has that repeat."""
        if name in self.running:
            self.running[name] |= or_again
        else:
            self.running[name] = True
            self.spawn(self._run(name, job))

    def repeat(self, name: str, job: Job, interval: timedelta) -> None:
        async def start_regularly() -> None:
            while True:
                self.start(name, job)
                await asyncio.sleep(interval.total_seconds())

        self.spawn(start_regularly())

    def cancel_all(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _run(self, name: str, job: Job) -> None:
        while self.running[name]:
            self.running[name] = False
            await self._attempt(name, job)
        del self.running[name]

    async def _attempt(self, name: str, job: Job) -> None:
        pause = self._pauses.pop(name, FIRST_PAUSE_SECONDS)
        try:
            await job()
        except Refusal:
            pass  # The database is away, or the room is locked or gone. It will be asked for again.
        except Exception:
            logger.exception("The worker failed to %s, and leaves that for %g s", name, pause)
            self._pauses[name] = min(2 * pause, LONGEST_PAUSE_SECONDS)
            await asyncio.sleep(pause)
