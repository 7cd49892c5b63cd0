"""The capacity benchmark, at a size that shows only that it works."""

import asyncio
import json
import subprocess
import sys

import pytest

from benchmarks.capacity import loads
from benchmarks.capacity.site import Site
from tests.support.programs import require
from tests.support.server import ROOT


def bench(arguments):
    command = [sys.executable, "-m", "benchmarks.capacity", *arguments.split()]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)


def test_it_plays_through_a_restart_and_prints_its_figures():
    require("initdb")
    require("redis-server")
    done = bench("--json --runs 1 --rooms 3 --seconds 1 --players 8 --paced-seconds 5")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    ratio = report["moves_per_s"] / report["bare_relays_per_s"]
    assert report["moves_vs_bare"] == pytest.approx(ratio, abs=0.02)
    assert (report["lost_moves"], report["paced_p99_ms"]) == (0, report["p99_ms_at_8"])
    assert report["paced_sockets"] == (8 if report["paced_p99_ms"] <= 100 else 0)


def test_it_notices_an_acked_move_that_is_not_stored(start_server):
    site = Site([start_server()])
    parties = site.new_parties(1)

    async def play():
        async with loads.seated(parties):
            await loads.play_a_round(parties)

    asyncio.run(play())
    assert site.lost_moves() == 0
    site.workers[0].shell("PlayedMove.objects.filter(turn=1).delete()")
    assert site.lost_moves() == 1


def test_it_refuses_players_who_would_not_fill_their_rooms():
    done = bench("--players 10")
    assert (done.returncode, "multiples of 4" in done.stderr) == (2, True)
