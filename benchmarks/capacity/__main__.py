"""The command line: run each study some times, and report the medians."""

import asyncio
import json
import os
import platform
import resource
import sys
from argparse import ArgumentParser, Namespace
from math import inf
from pathlib import Path
from statistics import median_low

import psutil

from benchmarks.capacity import churn, headline, side_loads
from benchmarks.capacity.loads import MOVE_EVERY_SECONDS
from benchmarks.capacity.plan import Figures, Plan
from benchmarks.capacity.site import PARTY_SIZE, running_services
from tests.support.programs import find

STUDIES = {
    "postgres": headline.on_postgres,
    "sqlite": headline.on_sqlite,
    "two-workers": headline.on_two_workers,
    "bots": side_loads.beside_bots,
    "long-game": side_loads.in_a_long_game,
    "large-database": side_loads.in_a_large_database,
    "churn": churn.as_players_come_and_go,
}


def main() -> None:
    options = _read_options()
    study, wants_json = STUDIES[options.study], options.json
    plan = Plan(**{name: getattr(options, name) for name in vars(Plan())})
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    runs = []
    with running_services() as services:
        for number in range(1, plan.runs + 1):
            runs.append(asyncio.run(study(plan, services)))
            print(f"Run {number} of {plan.runs}: {_rounded(runs[-1])}", file=sys.stderr)
    report = {"study": options.study, "hardware": _hardware(), "runs": plan.runs} | _medians(runs)
    if wants_json:
        print(json.dumps(report))
    else:
        print("\n".join(f"{name:<20} {value}" for name, value in report.items()))
    sys.exit("Acked moves were lost." if report["lost_moves"] else 0)


def _read_options() -> Namespace:
    parser = ArgumentParser("scripts/bench", description="Measure capacity: see docs/capacity.md.")
    parser.add_argument("study", nargs="?", choices=STUDIES, default="postgres")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--runs", type=int, help="how many runs to take the medians of")
    parser.add_argument("--rooms", type=int, help="rooms at saturation")
    parser.add_argument("--seconds", type=float, help="how long to stay at saturation")
    parser.add_argument("--players", type=int, nargs="+", help="numbers to seat, in rising order")
    parser.add_argument("--paced-seconds", type=float, help="how long each of those numbers plays")
    parser.add_argument("--churn-minutes", type=float, help="how long the churn study lasts")
    parser.set_defaults(**vars(Plan()))
    options = parser.parse_args()
    sizes = [options.runs, options.rooms, options.seconds, options.churn_minutes, *options.players]
    if not all(size > 0 for size in sizes):
        parser.error("Every number must be above 0.")
    if not options.paced_seconds >= MOVE_EVERY_SECONDS:
        parser.error(f"--paced-seconds must be at least {MOVE_EVERY_SECONDS}.")
    if list(options.players) != sorted({n for n in options.players if n % PARTY_SIZE == 0}):
        parser.error(f"--players takes multiples of {PARTY_SIZE}, in rising order.")
    if not (find("initdb") and find("redis-server")):
        parser.error("This needs PostgreSQL and Redis: apt-get install postgresql redis-server")
    return options


def _medians(runs: list[Figures]) -> Figures:
    """A run that stopped short of a number of players counts as the worst there."""
    names = dict.fromkeys(name for run in runs for name in run)
    medians = {name: median_low(run.get(name, inf) for run in runs) for name in names}
    figures = {name: median for name, median in medians.items() if median != inf}
    # The delay must be that of the median run's players, and no lost move may hide in a median.
    if p99 := figures.get(f"p99_ms_at_{figures.get('paced_sockets')}"):
        figures["paced_p99_ms"] = p99
    return _rounded(figures | {"lost_moves": sum(run["lost_moves"] for run in runs)})


def _rounded(figures: Figures) -> Figures:
    return {name: round(value, 2 if value < 100 else None) for name, value in figures.items()}


def _hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"{os.cpu_count()} cores of {next(models, platform.machine())}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}"
    )


if __name__ == "__main__":
    main()
