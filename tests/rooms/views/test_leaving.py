"""Nobody forfeits without having been told, and a rated game always gets its result."""

import pytest

from game.models import Participant
from rooms.core.models import Room
from rooms.core.table.leaving import Cost
from tests.game.test_ratings import people, points, quick_match
from tests.rooms.core.table.test_rated import account
from tests.support.people import new_guest
from tests.support.sitting import play_out, to_move

FORFEIT = "You forfeit a rated game."


@pytest.fixture
def match(site):
    """A quick match. Ann has a `client`."""
    client, player = new_guest("Ann")
    ann, bo = quick_match(site, player, *people("Bo"))
    ann.client = client
    return ann, bo


def cost(visitor):
    return visitor.state["you"]["leaving"]


def forfeits():
    finished = Participant.objects.exclude(finished_at=None)
    return dict(finished.values_list("name", "forfeited"))


def go(*visitors):
    for visitor in visitors:
        visitor.do("leave")
        visitor.disconnect()


def test_home_asks_before_a_forfeit(match):
    ann, _bo = match
    assert 'name="ask"' in ann.client.get("/").text
    question = ann.client.post(f"/r/{ann.code}/leave", {"ask": "1"}, follow=True)
    assert FORFEIT in question.text
    assert ann.seat["away"] is None
    ann.client.post(f"/r/{ann.code}/leave")
    assert ann.seat["away"] == "left"


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "bots"])
def test_home_asks_nothing_where_nothing_is_lost(site, start):
    client, player = new_guest("Ann")
    [ann] = site.open_room(player, bots=["easy"], start=start)
    assert client.post(f"/r/{ann.code}/leave", {"ask": "1"}).url == "/"
    assert ">Leave<" not in client.get("/").text


def test_the_question_sends_home_someone_who_is_not_at_the_table(match):
    client, _player = new_guest("Cy")
    assert client.get(f"/r/{match[0].code}/leave").url == "/"


def test_the_table_has_words_for_every_cost(match):
    ann, _bo = match
    page = ann.client.get(f"/r/{ann.code}").text
    assert [each for each in Cost if f'data-{each}="' not in page] == []


def test_the_state_says_what_leaving_costs(site):
    table = ann, bo = site.open_room("Ann", "Bo", lose_at=3, seats=3)
    assert cost(ann) == "seat"
    ann.do("start")
    assert cost(ann) == "forfeit"
    assert cost(ann.friend("Cy").watch()) == "next_seat"
    assert cost(ann.friend("Di").watch()) == "watching"
    play_out(table, loser=bo)
    assert cost(ann) == "nothing"


def test_the_last_to_leave_an_unrated_game_stops_it(site):
    ann, bo = site.open_room("Ann", "Bo", start=True)
    go(bo)
    assert cost(ann) == "game_stops"
    go(ann)
    site.wait(3600)
    assert forfeits() == {}


def test_a_quick_match_that_both_leave_gets_its_result(site, match):
    ann, bo = match
    go(bo)
    assert cost(ann) == "rated_forfeit"
    go(ann)
    site.wait(1)
    assert forfeits() == {"Ann": True, "Bo": True}
    assert None not in points(ann.player, bo.player)


def test_so_does_a_rated_private_game(site):
    table = site.open_room(account("Ann"), account("Bo"), rated=True)
    site.wait(3)
    table[0].do("start")
    go(*table)
    site.wait(1)
    assert forfeits() == {"Ann": True, "Bo": True}


def test_closing_the_tab_after_the_opponent_has_left_wins_after_15_minutes(site, match):
    ann, bo = match
    go(bo)
    ann.disconnect()
    site.wait(899)
    assert Room.objects.get().turn == 0
    site.wait(2)
    assert forfeits() == {"Ann": False, "Bo": True}
    assert points(ann.player)[0] > 1500


def test_an_outage_does_not_count_towards_those_15_minutes(site, match):
    for visitor in match:
        visitor.disconnect()
    site.restart_after(3600)
    site.wait(60)
    assert Room.objects.get().turn == 0


def test_a_single_time_out_is_no_forfeit(site):
    table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    slow = to_move(table)
    site.wait(61)
    to_move(table).move("bs")
    site.wait(11)
    assert slow.state["phase"] == "finished"
    assert not slow.seat["result"]["forfeited"]
