"""What a move costs under house rules, beside a standard one with as many seats."""

from dataclasses import replace
from typing import Any

from benchmarks.capacity import loads
from benchmarks.capacity.plan import Figures, Plan
from benchmarks.capacity.site import Services, running_site
from game.rules import MAX_PLAYERS, PRESETS, STANDARD_RULES

EVERY_RULE = {
    "elimination": True,
    "wild_twos": True,
    "jokers": 4,
    "flush": "low",
    "common_cards": 5,
    "open_calls": True,
}
# The rule sets take turns, so that a change in the machine's speed falls on all alike.
TURNS = 4


async def under_house_rules(plan: Plan, services: Services) -> Figures:
    """The rules given or, with none, each preset and then every rule at once."""
    standard = with_room_for({}, plan.seats)
    presets = {key: preset.rules.non_default() for key, preset in PRESETS.items()}
    wanted = {"given": plan.rules} if plan.rules else presets | {"every_rule": EVERY_RULE}
    rule_sets = {name: standard | rules for name, rules in wanted.items()} | {"standard": standard}
    cpu_ms, moves = dict.fromkeys(rule_sets, 0.0), dict.fromkeys(rule_sets, 0)
    with running_site(services()) as site:
        parties = {
            name: site.parties_for(replace(plan, rules=rules), plan.rooms)
            for name, rules in rule_sets.items()
        }
        everyone = [party for some in parties.values() for party in some]
        async with loads.seated(everyone):
            await loads.stagger(everyone)
            for name in [*rule_sets] * TURNS:
                before = site.cpu_seconds()
                played = await loads.saturate(parties[name], plan.seconds / TURNS)
                cpu_ms[name] += 1000 * (site.cpu_seconds() - before)
                moves[name] += len(played.latencies)
        each = {name: cpu_ms[name] / moves[name] for name in rule_sets}
        figures = {"cpu_ms_standard": each.pop("standard"), "lost_moves": site.lost_moves()}
    return figures | {f"{n}_vs_standard": ms / figures["cpu_ms_standard"] for n, ms in each.items()}


def with_room_for(rules: dict[str, Any], seats: int) -> dict[str, Any]:
    """The standard game seats seven. For more, it needs a larger table and a lower card limit."""
    if seats <= MAX_PLAYERS:
        return rules
    return {"seats": seats, "lose_at": STANDARD_RULES.highest_limit(seats)} | rules
