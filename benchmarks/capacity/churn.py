"""A worker's memory while players come and go."""

import asyncio
import random
from time import perf_counter

import httpx

from benchmarks.capacity import loads
from benchmarks.capacity.plan import Figures, Plan
from benchmarks.capacity.site import Services, Site, running_site

PARTIES = 25
SAMPLES = 10
LONGEST_VISIT_MOVES = 30


async def as_players_come_and_go(plan: Plan, services: Services) -> Figures:
    seconds = 60 * plan.churn_minutes
    ends_at, visitors = perf_counter() + seconds, 0

    async def visit_after_visit() -> None:
        nonlocal visitors
        while perf_counter() < ends_at:
            await _visit(plan, site, http, ends_at)
            visitors += plan.seats

    figures: Figures = {}
    with running_site(services()) as site:
        client = httpx.AsyncClient(
            base_url=site.workers[0].url, trust_env=False, timeout=loads.PATIENCE_SECONDS
        )
        limit = asyncio.timeout(seconds + loads.PATIENCE_SECONDS)
        async with client as http, limit, asyncio.TaskGroup() as visits:
            for _ in range(PARTIES):
                visits.create_task(visit_after_visit())
            for sample in range(1, SAMPLES + 1):
                await asyncio.sleep(seconds / SAMPLES)
                minute = plan.churn_minutes * sample / SAMPLES
                figures[f"mb_at_minute_{minute:g}"] = site.memory_bytes() / 1e6
        return figures | {"visitors": visitors, "lost_moves": site.lost_moves()}


async def _visit(plan: Plan, site: Site, http: httpx.AsyncClient, ends_at: float) -> None:
    """New guests open a room and play a little. Some say goodbye, and the rest vanish."""
    players = []
    for _ in range(plan.seats):
        guest = (await http.post("/api/guests", json={})).raise_for_status().json()
        players.append({"Authorization": f"Bearer {guest['token']}"})
    created = await http.post("/api/rooms", json={"rules": plan.rules}, headers=players[0])
    room = created.raise_for_status().json()
    for headers in players[1:]:
        (await http.post(f"/api/rooms/{room['code']}/join", headers=headers)).raise_for_status()
    party = site.party(room["code"], players)
    async with loads.seated([party]):
        for _ in range(random.randint(1, LONGEST_VISIT_MOVES)):
            if perf_counter() < ends_at:
                await party.move()
                await asyncio.sleep(random.uniform(0, 2))
        random.choice(party.seats).send(type="leave")
