"""How many players a site seats at a human pace, before their moves take too long to show."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from benchmarks.capacity import loads
from benchmarks.capacity.party import Party
from benchmarks.capacity.plan import Figures, Plan
from benchmarks.capacity.site import Services, Site, running_site

SLOWEST_P99_MS = 100
# Rooms that fall behind their pace ease the load, so such a run does not count.
LEAST_PERCENT_OF_PACE = 95
STEP_DOWN = 0.75
# The sizing study doubles from here, and then halves the remaining gap twice.
FIRST_SIZE, DOUBLINGS, BISECTIONS = 500, 6, 2
# Leaves room for pages, bots, and another worker's players while it restarts.
ADVISED_SHARE = 0.5


async def at_human_pace(plan: Plan, site: Site) -> Figures:
    """With the first number of players, it also measures memory and a restart."""
    await _warm_up(plan, site)
    with Audience(plan, site) as audience:
        memory_before = site.memory_bytes()
        await audience.resize(plan.players[0])
        kilobytes = (site.memory_bytes() - memory_before) / plan.players[0] / 1000
        figures = {"kb_per_socket": kilobytes}
        if len(site.workers) == 1:
            figures["restart_s"] = await loads.restart(site, audience.parties)
            figures["restart_cpu_s"] = site.cpu_seconds()
        return figures | await audience.find_limit(plan.players, bisections=0)


async def size_this_machine(plan: Plan, services: Services) -> Figures:
    with running_site(services()) as site, Audience(plan, site) as audience:
        await _warm_up(plan, site)
        sizes = [plan.in_whole_rooms(FIRST_SIZE * 2**n) for n in range(DOUBLINGS + 1)]
        figures = await audience.find_limit(sizes, BISECTIONS)
    return figures | {"advised_players": figures["paced_sockets"] * ADVISED_SHARE}


async def most_that_keep_up(
    keeps_up: Callable[[int], Awaitable[bool]], sizes: Iterable[int], step: int, bisections: int
) -> int:
    """Goes up through `sizes` until one fails, or down from the first, in multiples of `step`."""
    most = 0
    for too_many in sizes:
        if not await keeps_up(too_many):
            break
        most = too_many
    else:
        return most
    while not most or bisections:
        size = int((most + too_many) / 2 if most else too_many * STEP_DOWN) // step * step
        if size == most:
            break
        bisections -= bool(most)
        if await keeps_up(size):
            most = size
        else:
            too_many = size
    return most


class Audience:
    """Seated players, whose number can rise and fall."""

    def __init__(self, plan: Plan, site: Site) -> None:
        self._plan, self._site = plan, site
        self.parties: list[Party] = []
        self._figures: Figures = {}

    def __enter__(self) -> "Audience":
        return self

    def __exit__(self, *_: object) -> None:
        for party in self.parties:
            party.get_up()

    async def resize(self, players: int) -> None:
        rooms = players // self._plan.seats
        if rooms > len(self.parties):
            count = rooms - len(self.parties)
            newcomers = await asyncio.to_thread(self._site.parties_for, self._plan, count)
            self.parties += newcomers
            await loads.a_few_at_once(party.sit_down() for party in newcomers)
            await loads.play_a_round(newcomers)
        elif rooms < len(self.parties):
            while rooms < len(self.parties):
                self.parties.pop().get_up()
            await loads.pace(self.parties, loads.MOVE_EVERY_SECONDS)  # While the departures pass.

    async def find_limit(self, sizes: Iterable[int], bisections: int) -> Figures:
        most = await most_that_keep_up(self._keeps_up, sizes, self._plan.seats, bisections)
        delays = [value for name, value in self._figures.items() if name.startswith("p99_ms_at_")]
        return self._figures | {
            "paced_sockets": most,
            "paced_p99_ms": self._figures.get(f"p99_ms_at_{most}", delays[0]),
            "lost_moves": self._site.lost_moves(),
        }

    async def _keeps_up(self, players: int) -> bool:
        await self.resize(players)
        cpu_before = self._site.cpu_seconds()
        moves = await loads.pace(self.parties, self._plan.paced_seconds)
        due = len(self.parties) * self._plan.paced_seconds / loads.MOVE_EVERY_SECONDS
        percent_of_pace = 100 * len(moves.latencies) // due
        self._figures |= {
            f"p99_ms_at_{players}": moves.milliseconds(99),
            f"max_ms_at_{players}": moves.milliseconds(100),
            f"cores_at_{players}": (self._site.cpu_seconds() - cpu_before) / moves.seconds,
            f"percent_of_pace_at_{players}": percent_of_pace,
        }
        return percent_of_pace >= LEAST_PERCENT_OF_PACE and moves.milliseconds(99) <= SLOWEST_P99_MS


async def _warm_up(plan: Plan, site: Site) -> None:
    """What a worker loads once, on its first moves, is not a socket's memory."""
    parties = site.parties_for(plan, 2)
    async with loads.seated(parties):
        await loads.saturate(parties, plan.warm_up_seconds / 4)
