import json

import pytest
from django.utils import timezone

from game.models import Game, PlayedMove
from game.records import past_reveals
from rooms.core.actions import bot_play
from rooms.core.models import Room
from tests.support.client import is_my_turn
from tests.support.sitting import fire


def wait_for_next_deadline(site):
    seconds = (Room.objects.get().due_at - timezone.now()).total_seconds()
    site.wait(seconds)
    return seconds


@pytest.mark.parametrize("open_calls", [False, True])
def test_at_fast_no_bot_is_waited_for_longer_than_half_a_second(site, open_calls):
    [ann] = site.open_room("Ann", bots=["easy"] * 6, start=True, open_calls=open_calls, pace="fast")
    waits = []
    while len(waits) < 25:
        state = ann.state
        if is_my_turn(state):
            ann.move()
        elif state["phase"] == "reveal":
            ann.do("ready")
            site.wait(0)
        else:
            waits.append(wait_for_next_deadline(site))
    assert 0.2 < min(waits) <= max(waits) <= 0.5


def test_only_the_host_changes_the_pace_and_can_during_a_game(site):
    ann, bo = site.open_room("Ann", "Bo", start=True)
    assert bo.refusal("pace", pace="fast") == "not_host"
    ann.do("pace", pace="relaxed")
    assert bo.state["rules"]["pace"] == "relaxed"


def test_the_pace_of_a_bot_game_is_remembered_from_home_and_from_the_table(site, client):
    def next_pace(**fields):
        return Room.objects.get(pk=client.post("/play/bots", fields).url.split("/")[2]).pace

    assert [next_pace(), next_pace(pace="fast"), next_pace()] == ["normal", "fast", "fast"]
    for pace, status in (("relaxed", 200), ("warp", 400)):
        body = json.dumps({"pace": pace})
        assert client.post("/play/pace", body, "application/json").status_code == status
    assert next_pace() == "relaxed"


def knocked_out(site, **rules):
    [ann] = site.open_room("Ann", bots=["easy"] * 4, start=True, elimination=True, **rules)
    assert ann.refusal("skip") == "people_playing"
    while not ann.seat["out"]:
        assert "skip" not in ann.state["you"]["may"]
        if is_my_turn(state := ann.state):
            ann.move("bs" if state["you"]["can_call"] else "straight-flush:A,s")
        else:
            wait_for_next_deadline(site)
    return ann


@pytest.mark.parametrize("open_calls", [False, True])
def test_once_only_bots_are_left_the_result_takes_no_waiting_and_the_record_is_whole(
    site, open_calls
):
    ann = knocked_out(site, lose_at=5, open_calls=open_calls)
    assert "skip" in ann.state["you"]["may"]
    assert ann.friend("Wes").watch().refusal("skip") == "not_seated"
    for _ in range(2):
        ann.do("skip")
    assert ann.state["skipping"]
    while ann.state["phase"] != "finished":
        moves_before = PlayedMove.objects.count()
        fire(ann.room_id)  # The clock stands still.
        assert PlayedMove.objects.count() - moves_before <= bot_play.MOST_MOVES_AT_ONCE
    ann.do("skip")

    reveals, seats = past_reveals(Game.objects.get().pk), ann.state["seats"]
    assert sum(len(reveal.bids) + 1 for reveal in reveals) == PlayedMove.objects.count()
    assert sum(seat["cards"] - 2 for seat in seats) == len(reveals)
    assert sum(not seat["out"] for seat in seats) == 1
    assert not ann.seat["result"]["forfeited"]


def test_a_skip_ends_with_its_game(site):
    ann = knocked_out(site, lose_at=3)
    ann.do("skip")
    site.wait(0)
    ann.do("start")
    assert not Room.objects.get().skips_to_result
