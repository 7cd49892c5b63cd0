"""The main figures: moves against the baseline, players seated, memory, and a restart."""

from contextlib import AsyncExitStack
from statistics import fmean

from benchmarks.capacity import loads
from benchmarks.capacity.bare_party import BareParty, bare_server
from benchmarks.capacity.plan import Figures, Plan
from benchmarks.capacity.site import PARTY_SIZE, Services, Site, running_site

SLOWEST_P99_MS = 100
# Rooms that fall behind their pace ease the load, so such a run does not count.
LEAST_SHARE_OF_PACE = 0.95


async def on_postgres(plan: Plan, services: Services) -> Figures:
    settings = services()
    with running_site(settings) as site:
        ours = await at_saturation(plan, site)
    bare = await _bare_relays_per_second(plan, settings["REDIS_URL"], round(ours["frame_bytes"]))
    with running_site(services()) as site:
        paced = await at_human_pace(plan, site)
    ratio = {"bare_relays_per_s": bare, "moves_vs_bare": ours["moves_per_s"] / bare}
    return _combined(ours | ratio, paced)


async def on_sqlite(plan: Plan, services: Services) -> Figures:
    with running_site({}) as site:
        saturated = await at_saturation(plan, site)
    with running_site({}) as site:
        return _combined(saturated, await at_human_pace(plan, site))


async def on_two_workers(plan: Plan, services: Services) -> Figures:
    with running_site(services(), workers=2) as site:
        saturated = await at_saturation(plan, site)
    with running_site(services(), workers=2) as site:
        return _combined(saturated, await at_human_pace(plan, site))


async def at_saturation(plan: Plan, site: Site) -> Figures:
    parties = site.new_parties(plan.rooms)
    async with loads.seated(parties):
        await loads.stagger(parties)
        await loads.saturate(parties, plan.warm_up_seconds)
        cpu_before = site.cpu_seconds()
        moves = await loads.saturate(parties, plan.seconds)
        cpu_ms = 1000 * (site.cpu_seconds() - cpu_before)
    return {
        "moves_per_s": moves.per_second,
        "cpu_ms_per_move": cpu_ms / len(moves.latencies),
        "frame_bytes": fmean(seat.state_bytes for party in parties for seat in party.seats),
        "lost_moves": site.lost_moves(),
    }


async def at_human_pace(plan: Plan, site: Site) -> Figures:
    """Seat more and more players, until moves take too long to show."""
    parties = site.new_parties(max(plan.players) // PARTY_SIZE)
    await _warm_up(plan, site)
    figures: Figures = {}
    async with AsyncExitStack() as stack:
        for before, players in zip((0, *plan.players), plan.players, strict=False):
            playing = parties[: players // PARTY_SIZE]
            newcomers = playing[before // PARTY_SIZE :]
            memory_before = site.memory_bytes()
            await stack.enter_async_context(loads.seated(newcomers))
            await loads.play_a_round(newcomers)
            if not before:
                figures["kb_per_socket"] = (site.memory_bytes() - memory_before) / players / 1000
                if len(site.workers) == 1:
                    figures["restart_s"] = await loads.restart(site, playing)
            cpu_before = site.cpu_seconds()
            moves = await loads.pace(playing, plan.paced_seconds)
            p99, keeps_up = moves.milliseconds(99), _keeps_up(plan, moves, len(playing))
            figures |= {
                f"p99_ms_at_{players}": p99,
                f"max_ms_at_{players}": moves.milliseconds(100),
                f"cores_at_{players}": (site.cpu_seconds() - cpu_before) / moves.seconds,
            }
            if keeps_up or not before:
                figures |= {"paced_sockets": players if keeps_up else 0, "paced_p99_ms": p99}
            if not keeps_up:
                break
    return figures | {"lost_moves": site.lost_moves()}


def _keeps_up(plan: Plan, moves: loads.Moves, rooms: int) -> bool:
    due = rooms * plan.paced_seconds / loads.MOVE_EVERY_SECONDS
    is_on_pace = len(moves.latencies) >= LEAST_SHARE_OF_PACE * due
    return is_on_pace and moves.milliseconds(99) <= SLOWEST_P99_MS


async def _warm_up(plan: Plan, site: Site) -> None:
    """What a worker loads once, on its first moves, is not a socket's memory."""
    parties = site.new_parties(2)
    async with loads.seated(parties):
        await loads.saturate(parties, plan.warm_up_seconds / 4)


async def _bare_relays_per_second(plan: Plan, redis_url: str, frame_bytes: int) -> float:
    with bare_server(redis_url, frame_bytes) as url:
        parties = [BareParty(f"{url}/room{number}", PARTY_SIZE) for number in range(plan.rooms)]
        async with loads.seated(parties):
            await loads.saturate(parties, plan.warm_up_seconds)
            return (await loads.saturate(parties, plan.seconds)).per_second


def _combined(first: Figures, second: Figures) -> Figures:
    return first | second | {"lost_moves": first["lost_moves"] + second["lost_moves"]}
