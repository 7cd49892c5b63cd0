"""Letting sockets in. Those of one room that wait at the same time share the work.

After a restart every player reconnects at once, and each room is then loaded once, and not once
for each of its players.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import copy_context
from functools import partial
from typing import Any, Generic, TypeVar

from accounts.lib.refusals import Refusal
from rooms.protocol.snapshots import Snapshot, table_snapshot
from rooms.store.changes import Change
from rooms.table.table import Table
from rooms.worker.batches import in_batch
from rooms.worker.threads import in_admission_thread

T = TypeVar("T")
Item = TypeVar("Item")

LARGEST_GROUP = 32
# Enough to keep the thread busy. The rest wait here, where more sockets can join them.
GROUPS_IN_ADMISSION = 8


class Groups(Generic[Item]):
    """Gathers items by key, and has `serve` give a result or a refusal for each in a group."""

    def __init__(
        self,
        serve: Callable[[list[Item]], Awaitable[list[Any]]],
        turns: AbstractAsyncContextManager[None],
    ) -> None:
        self._serve, self._turns = serve, turns
        self._open: dict[str, tuple[list[Item], asyncio.Task[list[Any]]]] = {}

    async def __call__(self, key: str, item: Item) -> Any:
        if key not in self._open:
            new: list[Item] = []
            self._open[key] = new, asyncio.create_task(self._serve_in_turn(key, new))
        items, serving = self._open[key]
        items.append(item)
        if (place := len(items)) == LARGEST_GROUP:
            del self._open[key]
        outcome = (await asyncio.shield(serving))[place - 1]
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _serve_in_turn(self, key: str, items: list[Item]) -> list[Any]:
        async with self._turns:
            if len(items) < LARGEST_GROUP:
                del self._open[key]
            try:
                return await self._serve(items)
            except Refusal as refusal:
                return [refusal] * len(items)


async def admit(address: str, recognise: Callable[[], T]) -> T:
    """Runs `recognise` on the admission thread, next to the others for that address."""
    result: T = await _admissions(address, partial(copy_context().run, recognise))
    return result


async def arrive(arrival: Change[Table]) -> Snapshot:
    """An arrival must refuse before it alters the table, which it shares."""
    snapshot: Snapshot = await _arrivals(arrival.code, arrival)
    return snapshot


async def _admit_all(jobs: list[Callable[[], Any]]) -> list[Any]:
    return await in_admission_thread(lambda: [_result_or_refusal(job) for job in jobs])


async def _arrive_all(arrivals: list[Change[Table]]) -> list[Any]:
    def work(table: Table) -> list[Table | Refusal]:
        return [_result_or_refusal(partial(a.context.run, a.work, table)) for a in arrivals]

    outcomes = await in_batch(Change(arrivals[0].code, work))
    table = next((outcome for outcome in outcomes if isinstance(outcome, Table)), None)
    snapshot = table and table_snapshot(table)
    return [outcome if isinstance(outcome, Refusal) else snapshot for outcome in outcomes]


def _result_or_refusal(job: Callable[[], T]) -> T | Refusal:
    try:
        return job()
    except Refusal as refusal:
        return refusal


_admissions = Groups(_admit_all, asyncio.Semaphore(GROUPS_IN_ADMISSION))
_arrivals = Groups(_arrive_all, nullcontext())
