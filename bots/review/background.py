"""Running reviews in a process of their own, so that they take nothing from live games.

A review is sent there a few moves at a time. So reviews take turns, and one stops when its
request gives up.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Hashable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, lru_cache
from time import monotonic

from bots.review.judgement import ReviewedMove, review_positions
from bots.review.positions import Position, positions
from game.rules import Reveal, Rules

PATIENCE_SECONDS = 10
# Of one seat. Later ones are not reviewed.
MOST_MOVES = 200
MOVES_PER_STEP = 8


def review_in_background(rules: Rules, rounds: tuple[Reveal, ...], seat: int) -> list[ReviewedMove]:
    """`review_in_steps` for all that a seat played."""
    return review_in_steps((rules, rounds, seat), list(positions(rules, rounds, seat)))


def review_in_steps(key: Hashable, wanted: Sequence[Position]) -> list[ReviewedMove]:
    """Raises `TimeoutError` if the process is too busy, or has just died.

    Finished steps are kept under `key`, so a second try goes on where the first gave up.
    """
    deadline, steps, wanted = monotonic() + PATIENCE_SECONDS, _steps_done(key), wanted[:MOST_MOVES]
    starts = range(0, len(wanted), MOVES_PER_STEP)
    for start in starts:
        if start not in steps:
            steps[start] = _step(wanted[start : start + MOVES_PER_STEP], deadline)
    return [move for start in starts for move in steps[start]]


@lru_cache(maxsize=32)
def _steps_done(key: Hashable) -> dict[int, list[ReviewedMove]]:
    return {}


def _step(some: Sequence[Position], deadline: float) -> list[ReviewedMove]:
    try:
        job = _reviewer().submit(review_positions, some)
        try:
            return job.result(deadline - monotonic())
        finally:
            job.cancel()
    except BrokenExecutor:
        _reviewer.cache_clear()
        raise TimeoutError from None


@cache
def _reviewer() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_process)


def _set_up_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
