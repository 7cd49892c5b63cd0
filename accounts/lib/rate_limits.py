"""Rate limits, counted in Redis where there is one, so that they hold across workers."""

import math
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.utils.translation import ngettext
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis import RedisError

from accounts.lib.refusals import Refusal

T = TypeVar("T")


class RateLimited(Refusal):
    def __init__(self, wait: float) -> None:
        seconds = max(1, math.ceil(wait))
        message = ngettext(
            "That is too many, too fast. Try again in %(seconds)d second.",
            "That is too many, too fast. Try again in %(seconds)d seconds.",
            seconds,
        )
        super().__init__("rate_limited", message % {"seconds": seconds}, 429, seconds)


def spend(limit: str, key: str | int) -> None:
    """Count one use by this player or address, and refuse it if it is one too many."""
    rate = settings.RATE_LIMITS[limit]
    _enforce(limit, str(key), lambda limiter: limiter.hit(rate, limit, str(key)))


def check(limit: str, key: str | int) -> None:
    """Refuse if the limit is used up, without counting."""
    rate = settings.RATE_LIMITS[limit]
    _enforce(limit, str(key), lambda limiter: limiter.test(rate, limit, str(key)))


def _enforce(limit: str, key: str, allows: Callable[[RateLimiter], bool]) -> None:
    for limiter in limiters():
        try:
            if allows(limiter):
                return
            window = limiter.get_window_stats(settings.RATE_LIMITS[limit], limit, key)
        except RedisError:
            continue
        raise RateLimited(window.reset_time - time.time())


@cache
def limiters() -> list[RateLimiter]:
    """The shared count, and then this worker's own for when Redis is away."""
    own = FixedWindowRateLimiter(MemoryStorage())
    if not settings.REDIS_URL:
        return [own]
    url = settings.REDIS_URL.replace("unix://", "redis+unix://")
    shared = RedisStorage(url, key_prefix="bspoker", socket_timeout=0.5, socket_connect_timeout=0.5)
    return [FixedWindowRateLimiter(shared), own]
