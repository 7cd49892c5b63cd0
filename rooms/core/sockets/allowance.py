"""One socket's rate limit. It lives in the process, as the socket does."""

import time
from dataclasses import dataclass

from django.conf import settings
from limits import RateLimitItem

from accounts.lib.rate_limits import RateLimited

# A client that sends this many times its allowance is not listening to the refusals.
FLOOD_FACTOR = 10


@dataclass
class _Window:
    rate: RateLimitItem
    renews_at: float = 0
    used: int = 0


class Allowance:
    def __init__(self) -> None:
        self._windows = [_Window(rate) for rate in settings.RATE_LIMITS["frames"]]

    def spend(self) -> None:
        now = time.monotonic()
        for window in self._windows:
            if now >= window.renews_at:
                window.renews_at, window.used = now + window.rate.get_expiry(), 0
            window.used += 1

    def refund(self) -> None:
        for window in self._windows:
            window.used -= 1

    def check(self) -> None:
        if ends := [each.renews_at for each in self._windows if each.used > each.rate.amount]:
            raise RateLimited(max(ends) - time.monotonic())

    @property
    def is_flooded(self) -> bool:
        return any(each.used > FLOOD_FACTOR * each.rate.amount for each in self._windows)
