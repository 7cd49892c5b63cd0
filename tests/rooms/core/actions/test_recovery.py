"""A room that is broken is set aside, and taken back once it is mended."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from rooms.core.actions import recovery
from rooms.core.models import Heartbeat, Room
from rooms.core.store.changes import read_table
from rooms.core.store.refusals import RoomSetAside, RoomUnloadable
from rooms.core.worker import heartbeat
from tests.support.sitting import fire, to_move


@pytest.fixture
def ann(site):
    """She is to move, in a room that is set aside with its game whole."""
    ann = to_move(site.open_room("Ann", "Bo", start=True))
    recovery.set_aside(ann.room_id, KeyError("Kh"))
    return ann


def test_the_pause_doubles_up_to_a_minute_and_only_the_first_failure_is_logged(site, ann, caplog):
    pauses = []
    for _ in range(8):
        pauses.append((Room.objects.get().due_at - timezone.now()).total_seconds())
        site.be_down_for(pauses[-1])
        recovery.set_aside(ann.room_id, KeyError("Kh"))
    assert pauses == [2, 2, 4, 8, 16, 32, 60, 60]
    [logged] = caplog.get_records("setup") + caplog.records
    assert "KeyError" in logged.message
    assert "Kh" not in logged.message


def test_it_refuses_every_change_and_is_not_tried_during_its_pause(ann):
    with pytest.raises(RoomSetAside):
        ann.do("move", id=1, turn=0, move="pair:K")
    with pytest.raises(RoomSetAside):
        fire(ann.room_id)


def test_a_state_that_cannot_be_read_is_a_refusal_and_no_crash(site):
    [ann] = site.open_room("Ann", bots=["easy"], start=True)
    Room.objects.update(state={"format": 99})
    with pytest.raises(RoomUnloadable):
        read_table(ann.room_id)


def test_time_spent_set_aside_counts_against_nobody(site, ann):
    site.be_down_for(3600)
    site.wait(0)
    assert ann.state["turn"] == 0
    assert ann.seat["connected"] is False
    ann.connect()
    site.wait(59)
    assert ann.state["turn"] == 0


def test_the_stand_in_takes_the_seat_of_a_player_who_was_deleted_meanwhile(site, ann):
    Player.objects.exclude(pk=ann.player.pk).delete()
    site.wait(2)
    assert {seat["away"] for seat in ann.state["seats"]} == {None, "left"}


def test_after_a_week_it_is_closed(site, ann):
    Room.objects.update(state={"format": 99}, house_rules={"unheard_of": 1})
    site.be_down_for(timedelta(days=7, minutes=1).total_seconds())
    Heartbeat.objects.update(beat_at=timezone.now())  # As if it had run all that time.
    recovery.set_aside(ann.room_id, KeyError())
    assert read_table(ann.room_id).room.phase == "closed"


def test_a_week_in_which_no_worker_ran_does_not_close_it(site, ann):
    Room.objects.update(state={"format": 99})
    site.be_down_for(timedelta(days=8).total_seconds())
    heartbeat.beat(site.worker_id, had_outage=False)
    recovery.set_aside(ann.room_id, KeyError())
    assert Room.objects.get().phase == "bidding"
