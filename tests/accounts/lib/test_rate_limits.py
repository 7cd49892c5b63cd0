from datetime import UTC, datetime, timedelta

import pytest
from limits import parse_many
from redis import Redis

from accounts.lib import rate_limits


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
    return time_machine


def waits(uses):
    """For each use, the seconds that it is told to wait, or None."""
    told = []
    for _ in range(uses):
        try:
            told.append(rate_limits.spend("chat", 1))
        except rate_limits.RateLimited as refusal:
            told.append(refusal.retry_after)
    return told


def test_a_clock_put_back_does_not_lengthen_the_wait(clock, settings):
    settings.RATE_LIMITS = {"chat": tuple(parse_many("2/10 seconds"))}
    assert waits(3) == [None, None, 10]
    clock.shift(timedelta(hours=-1))
    assert waits(3) == [None, None, 10]


def test_nor_does_it_when_redis_keeps_the_count(redis, settings):
    settings.REDIS_URL, settings.RATE_LIMITS = redis.url, {"chat": tuple(parse_many("2/minute"))}
    assert waits(2) == [None, None]
    with Redis.from_url(redis.url) as store:
        [window] = store.keys()
        store.expire(window, 3660)  # How Redis sees the window once its clock is an hour back.
    *allowed, refused = waits(3)
    assert allowed == [None, None]
    assert refused <= 60


def test_each_of_several_rates_holds_and_a_refused_use_counts_against_none(clock, settings):
    settings.RATE_LIMITS = {"chat": tuple(parse_many("2/second;4/hour"))}
    assert waits(5) == [None, None, 1, 1, 1]
    clock.shift(timedelta(seconds=2))
    assert waits(3) == [None, None, 3598]
