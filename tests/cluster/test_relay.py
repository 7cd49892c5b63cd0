"""Snapshots go from worker to worker through a group for each room."""

import asyncio

import pytest
from channels.layers import get_channel_layer
from redis import Redis

from config.settings.storage import channel_layer
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.worker import relay
from rooms.core.worker.hub import Hub
from rooms.core.worker.relay import Relay, group_of
from tests.support.waiting import PATIENCE


class Peer:
    """A worker's hub and relay, with a layer of its own. It is also the follower of its topics."""

    def __init__(self, settings, redis):
        settings.CHANNEL_LAYERS = {"default": channel_layer(redis.url)}
        self.layer = get_channel_layer()
        self.hub = Hub()
        self.relay = Relay(self.hub)
        self.running = asyncio.create_task(self.relay.run())
        self.shown = []

    def notify(self, event):
        self.shown.append((event["snapshot"].topic, event["snapshot"].version))

    def publish(self, topic, version):
        self.relay.publish(Snapshot(topic, version, None, b"{}", {}))


@pytest.fixture
def play(settings, redis):
    """Runs a scenario, which is given two peers."""

    async def with_peers(scenario):
        await scenario(Peer(settings, redis), Peer(settings, redis))

    return lambda scenario: asyncio.run(with_peers(scenario))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


def members(redis, topic):
    with Redis.from_url(redis.url) as client:
        return client.pubsub_numsub(f"bspoker__group__{group_of(topic)}")[0][1]


def test_a_worker_is_in_a_group_once_and_only_while_it_has_a_socket_there(play, redis):
    async def scenario(sender, peer):
        second_tab = object()
        peer.hub.add("ROOM", peer)
        peer.hub.add("ROOM", second_tab)
        await until(lambda: members(redis, "ROOM") == 1)
        peer.hub.remove("ROOM", second_tab)
        sender.publish("ROOM", 1)
        await until(lambda: peer.shown == [("ROOM", 1)])
        peer.hub.remove("ROOM", peer)
        await until(lambda: members(redis, "ROOM") == 0)

    play(scenario)


@pytest.mark.parametrize("rubbish", ["message", "snapshot"])
def test_it_goes_on_after_what_it_cannot_decode(play, redis, rubbish, caplog):
    async def scenario(sender, peer):
        peer.hub.add("ROOM", peer)
        await until(lambda: members(redis, "ROOM"))
        for _ in range(3):
            if rubbish == "snapshot":
                message = {"topic": "ROOM", "version": 1, "snapshot": b"Kh"}
                await sender.layer.group_send(group_of("ROOM"), message)
            else:
                Redis.from_url(redis.url).publish(f"bspoker__group__{group_of('ROOM')}", b"\xc1")
        sender.publish("ROOM", 2)
        await until(lambda: peer.shown == [("ROOM", 2)])

    play(scenario)
    assert caplog.text.count("cannot be decoded") == 1


def test_groups_are_put_right_after_an_outage(play, redis):
    async def scenario(sender, peer):
        for topic in ("KEPT", "LEFT"):
            peer.hub.add(topic, peer)
        await until(lambda: members(redis, "LEFT"))
        redis.stop()
        peer.hub.remove("LEFT", peer)
        peer.hub.add("JOINED", peer)
        await asyncio.sleep(0.3)  # The outage itself.
        redis.start()
        await until(lambda: [members(redis, t) for t in ("KEPT", "LEFT", "JOINED")] == [1, 0, 1])
        sender.publish("KEPT", 1)
        sender.publish("JOINED", 1)
        await until(lambda: peer.shown == [("KEPT", 1), ("JOINED", 1)])

    play(scenario)


def test_what_waits_to_be_sent_is_the_newest_of_a_limited_number_of_rooms(play, redis, monkeypatch):
    monkeypatch.setattr(relay, "MOST_UNSENT", 3)

    async def scenario(sender, peer):
        for topic in "ABCDE":
            peer.hub.add(topic, peer)
        await until(lambda: members(redis, "E"))
        for topic in "ABCD":
            for version in (1, 2):
                sender.publish(topic, version)
        await until(lambda: len(peer.shown) == 3)
        sender.publish("E", 1)
        await until(lambda: len(peer.shown) == 4)
        assert peer.shown == [("A", 2), ("B", 2), ("C", 2), ("E", 1)]

    play(scenario)
