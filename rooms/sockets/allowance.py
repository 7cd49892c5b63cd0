"""One socket's rate limit. It lives in the process, as the socket does."""

import time

from django.conf import settings

from accounts.lib.rate_limits import RateLimited

# A client that sends this many times its allowance is not listening to the refusals.
FLOOD_FACTOR = 10


class Allowance:
    def __init__(self) -> None:
        self._rate = settings.RATE_LIMITS["frames"]
        self._renews_at = 0.0
        self._used = 0

    def spend(self) -> None:
        if (now := time.monotonic()) >= self._renews_at:
            self._renews_at, self._used = now + self._rate.get_expiry(), 0
        self._used += 1

    def refund(self) -> None:
        self._used -= 1

    def check(self) -> None:
        if self._used > self._rate.amount:
            raise RateLimited(self._renews_at - time.monotonic())

    @property
    def is_flooded(self) -> bool:
        return bool(self._used > FLOOD_FACTOR * self._rate.amount)
