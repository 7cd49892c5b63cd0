"""Changes to several rooms that share one transaction."""

import asyncio
import gc
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.lib.refusals import Refusal
from game.models import Game, PlayedMove
from rooms.core.actions import presence
from rooms.core.actions.moves import sent_move
from rooms.core.models import Connection
from rooms.core.store.changes import Change, make_together
from rooms.core.table.table import Table
from rooms.core.worker import arrivals, batches
from rooms.core.worker.groups import Groups
from rooms.core.worker.room_topic import RoomTopic
from tests.support.sitting import to_move


@pytest.fixture
def movers(site):
    return [to_move(site.open_room("Ann", "Bo", start=True)) for _ in range(4)]


@pytest.fixture
def send_at_once(monkeypatch):
    """Gives each change's result or error. The work is done on this thread, in its transaction."""
    for threads in ("in_database", "in_commit_thread"):
        monkeypatch.setattr(batches, threads, lambda work, *args: sync_to_async(work)(*args))

    async def send_at_once(*changes):
        return await asyncio.gather(*map(batches.Batches(), changes), return_exceptions=True)

    return async_to_sync(send_at_once)


def move(visitor, text="pair:K", *, id=None, turn=0):
    return sent_move(
        room_id=visitor.room_id,
        player=visitor.player,
        move_id=id or str(uuid4()),
        turn=turn,
        text=text,
    )


def turns(visitors):
    return [visitor.state["turn"] for visitor in visitors]


def test_any_number_of_moves_take_a_lock_and_three_reads(movers):
    counts = []
    for batch in (movers[:1], movers[1:]):
        with CaptureQueriesContext(connection) as queries:
            assert all(make_together([move(mover) for mover in batch]).values())
        counts.append(sum(query["sql"].startswith("SELECT") for query in queries))
    assert (counts, turns(movers)) == ([4, 4], [1, 1, 1, 1])


def test_a_refused_change_stores_nothing_and_spoils_no_other(movers, send_at_once):
    def refuse_half_way(table):
        table.room.turn = 99
        raise Refusal("no", "No.")

    first, illegal, refused, last = send_at_once(
        move(movers[0]),
        move(movers[1], "bs"),
        Change(movers[2].room_id, refuse_half_way),
        move(movers[3]),
    )
    assert first is True
    assert illegal.code == "nothing_to_call"
    assert refused.code == "no"
    assert last is True
    assert turns(movers) == [1, 0, 0, 1]
    assert PlayedMove.objects.count() == 2


def test_a_refusal_undoes_what_its_change_had_written(movers, send_at_once):
    def write_and_refuse(table):
        game = Game.objects.filter(pk=table.room.game_id)
        table.queued_writes.append(lambda: game.update(is_shared=True))
        raise Refusal("no", "No.")

    made, refused = send_at_once(move(movers[0]), Change(movers[1].room_id, write_and_refuse))
    assert made is True
    assert refused.code == "no"
    assert turns(movers) == [1, 0, 0, 0]
    assert not Game.objects.filter(is_shared=True).exists()


@pytest.mark.parametrize("rooms_ahead", [0, 3])
def test_a_socket_that_closes_while_it_arrives_leaves_no_connection(
    site, movers, send_at_once, monkeypatch, rooms_ahead
):
    monkeypatch.setattr(arrivals, "waiting", Groups(arrivals._arrive_all, at_once=1))
    ahead = [Change(mover.room_id, lambda table: table) for mover in movers[1:][:rooms_ahead]]
    room_id, socket_id = movers[0].room_id, uuid4()
    arrival = presence.arrival(
        room_id=room_id, player=movers[0].player, socket_id=socket_id, worker_id=site.worker_id
    )

    async def arrive_and_go():
        *_, arriving = [asyncio.create_task(arrivals.arrive(each)) for each in (*ahead, arrival)]
        await asyncio.sleep(0)
        arriving.cancel()
        await asyncio.create_task(RoomTopic().depart(room_id, socket_id))
        await arrivals.arrive(Change(room_id, lambda table: table))

    async_to_sync(arrive_and_go)()
    assert not Connection.objects.filter(pk=socket_id).exists()


def test_sockets_that_arrive_together_share_a_snapshot_and_are_refused_one_by_one(
    site, movers, send_at_once, settings
):
    settings.SOCKETS_PER_PLAYER = 3
    room_id, ann, stranger = movers[0].room_id, movers[0].player, movers[1].player

    async def arrive_at_once():
        changes = [
            presence.arrival(
                room_id=room_id, player=player, socket_id=uuid4(), worker_id=site.worker_id
            )
            for player in (ann, stranger, ann, ann)
        ]
        return await asyncio.gather(*map(arrivals.arrive, changes), return_exceptions=True)

    first, outsider, second, excess = async_to_sync(arrive_at_once)()
    assert first is second
    assert first.topic == room_id
    assert outsider.code == "not_in_room"
    assert excess.code == "too_many_sockets"
    assert Connection.objects.filter(member__player=ann).count() == 3


def test_a_change_that_crashes_fails_alone(movers, send_at_once):
    before, crash, after = send_at_once(
        move(movers[0]), Change(movers[1].room_id, lambda table: 1 / 0), move(movers[2])
    )
    assert before is True
    assert type(crash) is ZeroDivisionError
    assert after is True
    assert turns(movers) == [1, 0, 1, 0]
    assert PlayedMove.objects.count() == 2


def test_changes_to_one_room_are_made_in_order(movers, send_at_once):
    first, resent, reused, late = send_at_once(
        move(movers[0], id="a"),
        move(movers[0], id="a"),
        move(movers[0], "pair:A", id="a"),
        move(movers[0], "pair:A", id="b"),
    )
    assert first is True
    assert resent is False
    assert reused.code == "id_reused"
    assert late.code == "stale_turn"


def test_each_room_is_asked_about_its_own_receipt(movers, send_at_once):
    send_at_once(move(movers[0], id="same"))
    assert send_at_once(*(move(mover, id="same") for mover in movers[:2])) == [False, True]


def test_a_room_that_is_gone_is_refused(movers, send_at_once):
    [refusal] = send_at_once(Change("AAAAAAAA", lambda table: None))
    assert refusal.code == "room_unknown"


def test_more_changes_than_fit_in_a_batch_are_all_made(movers, send_at_once, monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_BATCH", 3)
    assert send_at_once(*map(move, movers)) == [True] * 4


def test_a_move_leaves_no_table_for_the_garbage_collector_whose_pauses_stop_every_room(movers):
    gc.collect()
    gc.disable()
    try:
        make_together([move(mover) for mover in movers])
        assert [each for each in gc.get_objects() if issubclass(type(each), Table)] == []
    finally:
        gc.enable()
