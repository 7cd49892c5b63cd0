"""The ways of loading a site, each for a bounded time."""

import asyncio
import gc
import random
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Protocol

import numpy as np

from benchmarks.capacity.party import Party
from benchmarks.capacity.site import Site

MOVE_EVERY_SECONDS = 5
# About how long a standard game of four lasts.
GAME_ROUNDS = 17
PATIENCE_SECONDS = 120
# Parties that sit down or warm up at once. A storm of them is measured by `restart`.
AT_ONCE = 20


class AnyParty(Protocol):
    async def sit_down(self) -> None: ...
    async def move(self) -> float: ...
    def get_up(self) -> None: ...


@dataclass
class Moves:
    latencies: list[float]
    seconds: float

    @property
    def per_second(self) -> float:
        return len(self.latencies) / self.seconds

    def milliseconds(self, percentile: float) -> float:
        return 1000 * float(np.percentile(self.latencies, percentile))


@asynccontextmanager
async def seated(parties: Sequence[AnyParty]) -> AsyncIterator[None]:
    try:
        await a_few_at_once(party.sit_down() for party in parties)
        yield
    finally:
        for party in parties:
            party.get_up()
        await asyncio.sleep(0)


async def play_a_round(parties: Sequence[Party]) -> None:
    """After it, frames carry a reveal, as nearly all of a real game's do."""
    await a_few_at_once(_bid_and_call(party, rounds=1) for party in parties)


async def stagger(parties: Sequence[Party]) -> None:
    """Spread the rooms over a game's course, so that a short run has its share of endings."""
    await a_few_at_once(_bid_and_call(party, random.randrange(GAME_ROUNDS)) for party in parties)


async def saturate(parties: Sequence[AnyParty], seconds: float) -> Moves:
    """Each room moves again as soon as everyone in it has seen the last move."""
    return await _play(parties, seconds, interval=0)


async def pace(parties: Sequence[AnyParty], seconds: float) -> Moves:
    return await _play(parties, seconds, interval=MOVE_EVERY_SECONDS)


async def restart(site: Site, parties: Sequence[Party]) -> float:
    """Kill the worker in mid-play and start it again. Returns the seconds until all are back."""
    [worker] = site.workers
    playing = asyncio.create_task(pace(parties, MOVE_EVERY_SECONDS))
    await asyncio.sleep(1)
    killed_at = perf_counter()
    worker.kill()
    worker.launch()
    async with asyncio.timeout(PATIENCE_SECONDS):
        while any(seat.state for party in parties for seat in party.seats):
            await asyncio.sleep(0.02)
        while not all(party.is_seated for party in parties):
            await asyncio.sleep(0.02)
    seconds = perf_counter() - killed_at
    await playing
    return seconds


async def _bid_and_call(party: Party, rounds: int) -> None:
    for _ in range(rounds):
        await party.move()
        await party.move(call_chance=1)


async def _play(parties: Sequence[AnyParty], seconds: float, interval: float) -> Moves:
    latencies: list[float] = []

    async def keep_moving(party: AnyParty) -> None:
        due = started + random.uniform(0, interval)
        while due < started + seconds:
            await asyncio.sleep(due - perf_counter())
            latencies.append(await party.move())
            due = max(due + interval, perf_counter())

    # A collection in this process would be counted as the server's delay.
    gc.collect()
    gc.disable()
    try:
        started = perf_counter()
        async with asyncio.timeout(seconds + PATIENCE_SECONDS):
            await asyncio.gather(*map(keep_moving, parties))
        return Moves(latencies, perf_counter() - started)
    finally:
        gc.enable()


async def a_few_at_once(jobs: Iterable[Any]) -> None:
    waiting = iter(jobs)

    async def take_jobs() -> None:
        for job in waiting:
            await job

    async with asyncio.timeout(PATIENCE_SECONDS):
        await asyncio.gather(*(take_jobs() for _ in range(AT_ONCE)))
