"""Clocks are put right after an outage, and after the wall clock was put back."""

from uuid import uuid4

from rooms.core.models import Room
from rooms.core.worker import heartbeat
from rooms.meeting.queue import matchmaking
from tests.rooms.meeting.test_quick_match import enter, view
from tests.support.sitting import to_move

HOUR = 3600


def put_clock_back(site, seconds):
    site.be_down_for(-seconds)
    heartbeat.beat(site.worker_id, had_outage=False)


def test_bots_go_on_after_the_clock_is_put_back_an_hour(site):
    [ann] = site.open_room("Ann", bots=["easy"], start=True)
    if ann.state["to_move"] == 0:
        ann.move()
    turn = ann.state["turn"]
    put_clock_back(site, HOUR)
    site.wait(3)
    assert ann.state["turn"] > turn


def test_a_turn_lasts_one_whole_clock_from_then(site):
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    put_clock_back(site, HOUR)
    site.wait(59)
    assert ann.state["turn"] == 0
    site.wait(2)
    assert ann.state["turn"] == 1


def test_a_worker_that_starts_after_the_clock_was_put_back_notices(site):
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    site.be_down_for(-HOUR)
    heartbeat.beat(uuid4(), had_outage=False)
    site.wait(61)
    assert ann.state["turn"] == 1


def test_the_queue_does_not_wait_out_the_hour(site):
    ann, _bo = enter(site, "Ann"), enter(site, "Bo")
    put_clock_back(site, HOUR)
    matchmaking.start_table_if_due()
    assert view(ann)["type"] == "matched"


def test_one_workers_outage_restarts_the_clocks_of_its_own_rooms_only(site):
    cut_off = uuid4()
    heartbeat.beat(cut_off, had_outage=False)
    served, other = (to_move(site.open_room("Ann", "Bo", start=True)) for _ in range(2))
    served.connect(cut_off)
    deadline, untouched = served.state["deadline"], Room.objects.values().get(code=other.code)
    site.wait(2)
    heartbeat.beat(cut_off, had_outage=True)
    assert served.state["deadline"] == deadline + 2000
    assert Room.objects.values().get(code=other.code) == untouched
