"""Starting the baseline, and the sockets of one of its rooms."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from uuid import uuid4

from benchmarks.capacity.wire import Wire
from tests.support.server import ROOT
from tests.support.waiting import free_port, is_listening, wait_until

_UNPADDED = '{"type": "relay", "padding": ""}'


@contextmanager
def bare_server(redis_url: str, frame_bytes: int) -> Iterator[str]:
    port = free_port()
    settings = {"REDIS_URL": redis_url, "PADDING_BYTES": str(frame_bytes - len(_UNPADDED))}
    # With no access log, as our own worker has none.
    daphne = [sys.executable, "-m", "daphne", "--verbosity", "0", "--port", str(port)]
    process = subprocess.Popen(
        [*daphne, "benchmarks.capacity.bare:application"], cwd=ROOT, env=os.environ | settings
    )
    try:
        wait_until(lambda: is_listening(port), "the baseline to start")
        yield f"ws://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


class BareParty:
    def __init__(self, url: str, size: int) -> None:
        self._wires = [Wire(url, self._receive) for _ in range(size)]
        self._turn = self._unseen = 0
        self._all_have_seen = asyncio.Event()

    async def sit_down(self) -> None:
        for wire in self._wires:
            await wire.open({})

    def get_up(self) -> None:
        for wire in self._wires:
            wire.close()

    async def move(self) -> float:
        self._turn += 1
        self._unseen = len(self._wires)
        self._all_have_seen.clear()
        sent_at = perf_counter()
        mover = self._wires[self._turn % len(self._wires)]
        mover.send(type="move", id=str(uuid4()), turn=self._turn, move="pair:K")
        await self._all_have_seen.wait()
        return perf_counter() - sent_at

    def _receive(self, data: bytes) -> None:
        self._unseen -= 1
        if not self._unseen:
            self._all_have_seen.set()
