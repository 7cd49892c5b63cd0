"""The main figures: moves against the baseline, players seated, memory, and a restart."""

from statistics import fmean

from benchmarks.capacity import loads
from benchmarks.capacity.bare_party import BareParty, bare_server
from benchmarks.capacity.paced import at_human_pace
from benchmarks.capacity.plan import Figures, Plan
from benchmarks.capacity.site import Services, Site, running_site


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
    parties = site.parties_for(plan, plan.rooms)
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


async def _bare_relays_per_second(plan: Plan, redis_url: str, frame_bytes: int) -> float:
    with bare_server(redis_url, frame_bytes) as url:
        parties = [BareParty(f"{url}/room{number}", plan.seats) for number in range(plan.rooms)]
        async with loads.seated(parties):
            await loads.saturate(parties, plan.warm_up_seconds)
            return (await loads.saturate(parties, plan.seconds)).per_second


def _combined(first: Figures, second: Figures) -> Figures:
    return first | second | {"lost_moves": first["lost_moves"] + second["lost_moves"]}
