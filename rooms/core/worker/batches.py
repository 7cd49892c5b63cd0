"""Changes to rooms that are waiting at the same time share a transaction.

A commit and its queries cost far more than a move's own work, so the larger a batch, the less each
move costs. A room that a batch leaves out has its changes made alone, on another thread, until it
has caught up. No thread waits for a room's lock.
"""

import asyncio
import logging
import math
from collections import deque
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar

from accounts.lib.refusals import Refusal, Unavailable
from rooms.core.actions.clocks import restarting_clocks
from rooms.core.store import broadcast
from rooms.core.store.changes import MOST_AT_ONCE, Change, make_together
from rooms.core.store.refusals import Busy
from rooms.core.worker.tasks import Tasks
from rooms.core.worker.threads import in_commit_thread, in_database

logger = logging.getLogger(__name__)

T = TypeVar("T")

LARGEST_BATCH = MOST_AT_ONCE
# Batches start at least this far apart for each room that the worker serves, up to the limit below.
# On a worker with many rooms, more moves then share a batch. On one with few, none waits.
GAP_SECONDS_PER_ROOM = 0.00008
LONGEST_GAP_SECONDS = 0.04
# A locked room is tried again after a pause between these, longer the longer it has been locked.
LOCK_PAUSE_SECONDS = (0.005, 0.25)
# A room locked for this long gets its clocks restarted, as its players could not move.
UNFAIR_LOCK_SECONDS = 2
LONGEST_LOCK_WAIT_SECONDS = 5


@dataclass
class _Waiting:
    change: Change[Any]
    # None for a change that nobody waits for, and that is never given up.
    future: asyncio.Future[Any] | None
    since: float = field(default_factory=monotonic)

    def answer(self, outcome: object) -> None:
        if self.future and not self.future.cancelled():
            self.future.set_result(outcome)


class Batches:
    def __init__(self) -> None:
        # Each room's changes in order. A room is in one of these at most.
        self._to_batch: dict[str, deque[_Waiting]] = {}
        self._alone: dict[str, deque[_Waiting]] = {}
        self._tasks = Tasks()
        self._started_at = -math.inf
        # How many rooms have a socket here. The worker keeps this up to date.
        self.rooms_served = 0
        # By the monotonic clock, when a batch last met an outage, unless one was stored since.
        self.failed_at = -math.inf

    async def __call__(self, change: Change[T]) -> T:
        """Returns once the change is committed. It is made even if the caller is cancelled."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        lines = self._alone if change.code in self._alone else self._to_batch
        lines.setdefault(change.code, deque()).append(_Waiting(change, future))
        self._tasks.start("make a batch", self._make_batches, or_again=True)
        outcome = await future
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _make_batches(self) -> None:
        while self._to_batch:
            gap = min(self.rooms_served * GAP_SECONDS_PER_ROOM, LONGEST_GAP_SECONDS)
            early = self._started_at + gap - monotonic()
            if early > 0 and len(self._to_batch) < LARGEST_BATCH:
                await asyncio.sleep(early)
            self._started_at = monotonic()
            await self._make_batch(list(self._to_batch)[:LARGEST_BATCH])

    async def _make_batch(self, codes: list[str]) -> None:
        changes = [self._to_batch[code][0].change for code in codes]
        try:
            outcomes = await in_commit_thread(make_together, changes)
        except Unavailable:
            self.failed_at = monotonic()
            self._refuse_all_as_unavailable()
            return
        except Exception as error:
            # Nothing was stored. Made alone, only the change at fault fails again.
            logger.warning("A batch of changes failed with %s", type(error).__name__)
            outcomes = {}
        if outcomes:
            self.failed_at = -math.inf
        for change in changes:
            line = self._to_batch.pop(change.code)
            if change not in outcomes:
                self._alone[change.code] = line
                self._tasks.spawn(self._make_alone(change.code))
                continue
            _conclude(line.popleft(), outcomes[change])
            if line:
                self._to_batch[change.code] = line  # Behind the rooms that have had no turn.

    def _refuse_all_as_unavailable(self) -> None:
        for line in self._to_batch.values():
            for waiting in line:
                waiting.answer(waiting.change.context.run(Unavailable))
        self._to_batch.clear()

    async def _make_alone(self, code: str) -> None:
        line, tried_since = self._alone[code], monotonic()
        while line:
            change = line[0].change
            try:
                outcomes = await in_database(make_together, [change])
            except Exception as error:
                outcomes = {change: error}
            if outcomes:
                _conclude(line.popleft(), outcomes[change])
                tried_since = monotonic()
            else:
                await _wait_for_lock(code, line, locked_for=monotonic() - tried_since)
        del self._alone[code]


def _conclude(waiting: _Waiting, outcome: object) -> None:
    if isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
        broadcast.report_suspect(waiting.change.code)
    waiting.answer(outcome)


async def _wait_for_lock(code: str, line: deque[_Waiting], locked_for: float) -> None:
    if locked_for > UNFAIR_LOCK_SECONDS and line[0].future:
        line.appendleft(_Waiting(restarting_clocks(code), None))
    for waiting in list(line):
        if waiting.future and monotonic() - waiting.since > LONGEST_LOCK_WAIT_SECONDS:
            line.remove(waiting)
            waiting.answer(waiting.change.context.run(Busy))
    shortest, longest = LOCK_PAUSE_SECONDS
    await asyncio.sleep(min(max(locked_for / 2, shortest), longest))


in_batch = Batches()
