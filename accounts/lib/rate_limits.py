"""Rate limits, counted in Redis where there is one, so that they hold across workers."""

import math
import time
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.utils.translation import ngettext
from limits import RateLimitItem
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis import RedisError

from accounts.lib.refusals import Refusal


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
    if len(settings.RATE_LIMITS[limit]) > 1:
        check(limit, key)  # A use that one rate refuses must not count against the others.
    _enforce(limit, str(key), FixedWindowRateLimiter.hit)


def check(limit: str, key: str | int) -> None:
    """Refuse if the limit is used up, without counting."""
    _enforce(limit, str(key), FixedWindowRateLimiter.test)


def _enforce(limit: str, key: str, allows: Callable[..., bool]) -> None:
    for limiter in limiters():
        try:
            waits = [
                _wait(limiter, allows, rate, limit, key) for rate in settings.RATE_LIMITS[limit]
            ]
        except RedisError:
            continue
        if refused := [wait for wait in waits if wait is not None]:
            raise RateLimited(max(refused))
        return


def _wait(
    limiter: RateLimiter, allows: Callable[..., bool], rate: RateLimitItem, *names: str
) -> float | None:
    """The seconds until the rate allows a use. None if it has allowed this one."""
    if allows(limiter, rate, *names):
        return None
    wait = limiter.get_window_stats(rate, *names).reset_time - time.time()
    if round(wait) <= rate.get_expiry():
        return wait
    # Windows end by the wall clock, here and in Redis. It has been put back, so begin a new one.
    limiter.clear(rate, *names)
    allows(limiter, rate, *names)
    return None


@cache
def limiters() -> list[RateLimiter]:
    """The shared count, and then this worker's own for when Redis is away."""
    own = FixedWindowRateLimiter(MemoryStorage())
    if not settings.REDIS_URL:
        return [own]
    url = settings.REDIS_URL.replace("unix://", "redis+unix://")
    shared = RedisStorage(
        url, key_prefix=settings.REDIS_PREFIX, socket_timeout=0.5, socket_connect_timeout=0.5
    )
    return [FixedWindowRateLimiter(shared), own]
