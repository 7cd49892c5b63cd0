"""Running reviews in a process of their own, so that they take nothing from live games."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, lru_cache

from bots.review.judgement import ReviewedMove, review
from game.rules import Reveal, Rules

PATIENCE_SECONDS = 10


@lru_cache(maxsize=32)
def review_in_background(rules: Rules, rounds: tuple[Reveal, ...], seat: int) -> list[ReviewedMove]:
    """Raises `TimeoutError` if the process is too busy, or has just died."""
    try:
        job = _reviewer().submit(review, rules, rounds, seat)
        try:
            return job.result(PATIENCE_SECONDS)
        finally:
            job.cancel()
    except BrokenExecutor:
        _reviewer.cache_clear()
        raise TimeoutError from None


@cache
def _reviewer() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
