"""Sites that share a Redis. These have one secret key, as a site and its restored copy do."""

from contextlib import ExitStack

import pytest
from redis import Redis

from tests.support.client import Program, http, start_pair
from tests.support.pgbouncer import pgbouncer
from tests.support.waiting import wait_until


def group_sizes(redis):
    with Redis.from_url(redis.url) as client:
        groups = client.pubsub_channels("*__group__*")
        return [count for _, count in client.pubsub_numsub(*groups)]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_two_sites_share_no_group_and_no_counter(start_server, redis, postgres, database):
    settings = {"REDIS_URL": redis.url, "BSPOKER_LIMIT_GUESTS": "1/hour"}
    urls = [postgres.new_database() if database == "postgresql" else "" for _ in range(2)]
    sites = [start_server(DATABASE_URL=url, **settings) for url in urls]
    with ExitStack() as sockets:
        for site in sites:
            sockets.callback(Program(site).open("/ws/queue/").close)
        wait_until(lambda: sum(group_sizes(redis)) == 2, "both to join a group")
        assert group_sizes(redis) == [1, 1]


def test_one_sites_workers_agree_by_any_route_and_encrypt_what_they_send(
    start_server, new_server, redis, postgres
):
    url = postgres.new_database()
    settings = {"REDIS_URL": redis.url, "BSPOKER_LIMIT_GUESTS": "2/hour"}
    first = start_server(DATABASE_URL=url, **settings)
    with (
        pgbouncer(postgres) as pooled,
        new_server(DATABASE_URL=pooled(url), **settings) as second,
        Redis.from_url(redis.url).pubsub(ignore_subscribe_messages=True) as listener,
    ):
        listener.psubscribe("*")
        mover, _ = start_pair(first, second)
        assert http.post(f"{first.url}/api/guests").status_code == 429
        wait_until(lambda: group_sizes(redis) == [2], "both to join one group")
        mover.move()
        message = wait_until(listener.get_message, "a snapshot")
        assert mover.state["code"].encode() in message["channel"]
        assert mover.state["code"].encode() not in message["data"]
