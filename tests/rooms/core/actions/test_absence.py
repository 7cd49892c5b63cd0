"""A new game is dealt only to those who are here."""

import pytest

from accounts.models import Player
from rooms.core.store.changes import locked_table
from rooms.core.table import seating
from tests.rooms.core.table.test_rated import account
from tests.rooms.core.table.test_waiting_list import names, score
from tests.support.sitting import Visitor, play_out


def finished(site, *people, **rules):
    """A table at its result. The last of them lost."""
    table = site.open_room(*people, **rules)
    site.wait(3)
    table[0].do("start")
    play_out(table, loser=table[-1])
    return table


def join_without_a_socket(host, player):
    with locked_table(host.room_id) as table:
        seating.join(table, player)
    return Visitor(host.site, host.code, player)


@pytest.mark.parametrize("frames", [["rematch"], ["start"], ["reopen", "start"]], ids=" ".join)
def test_someone_who_went_home_after_a_game_is_not_dealt_into_the_next(site, frames):
    ann, bo, cy = finished(site, "Ann", "Bo", "Cy", lose_at=3)
    cy.disconnect()
    bo.do("rematch")
    site.wait(11)
    for frame in frames:
        ann.do(frame)
    site.wait(0)
    assert ann.state["phase"] == "bidding"
    assert names(ann) == ["Ann", "Bo"]


def test_they_are_dealt_in_again_once_they_are_back_and_keep_their_score(site):
    ann, bo, cy = finished(site, "Ann", "Bo", "Cy", lose_at=3)
    cy.disconnect()
    site.wait(11)
    ann.do("start")
    assert cy.connect().state["you"]["has_next_seat"]
    play_out([ann, bo], loser=bo)
    ann.do("start")
    assert score(cy) == (0, 1)


def test_coming_back_to_the_lobby_gives_them_a_seat_at_once(site):
    ann, bo = finished(site, "Ann", "Bo", lose_at=3)
    bo.disconnect()
    site.wait(11)
    ann.do("reopen")
    assert names(ann) == ["Ann"]
    bo.connect()
    assert names(ann) == ["Ann", "Bo"]


def test_someone_who_walked_away_from_an_open_tab_is_not_dealt_in(site):
    ann, cy = site.open_room("Ann", "Cy", bots=["easy"], start=True, turn_seconds=5)
    while ann.state["phase"] != "finished":
        ann.move() if ann.state["to_move"] == ann.state["you"]["seat"] else site.wait(4)
    assert cy.seat["away"] == "timeouts"
    ann.do("start")
    assert cy.state["you"]["seat"] is None


def test_a_reload_at_the_result_costs_no_seat(site):
    ann, bo = finished(site, "Ann", "Bo", lose_at=3)
    bo.disconnect()
    site.wait(9)
    ann.do("start")
    assert names(ann) == ["Ann", "Bo"]


def test_a_phone_may_sleep_after_asking_for_the_rematch(site):
    ann, bo = finished(site, "Ann", "Bo", lose_at=3)
    bo.do("rematch")
    bo.disconnect()
    site.wait(60)
    ann.do("rematch")
    site.wait(0)
    assert ann.state["phase"] == "bidding"
    assert names(ann) == ["Ann", "Bo"]


@pytest.mark.parametrize(("minutes", "is_dealt_in"), [(4, True), (6, False)])
def test_a_phone_may_sleep_in_the_lobby_for_five_minutes(site, minutes, is_dealt_in):
    ann, _bo, cy = site.open_room("Ann", "Bo", "Cy")
    cy.disconnect()
    site.wait(60 * minutes)
    ann.do("start")
    assert ("Cy" in names(ann)) == is_dealt_in


def test_start_is_neither_offered_nor_taken_when_the_only_other_player_went_home(site):
    ann, bo = site.open_room("Ann", "Bo")
    bo.disconnect()
    site.wait(6 * 60)
    assert "start" not in ann.state["you"]["may"]
    assert ann.refusal("start") == "too_few_players"


def test_a_program_that_joined_is_dealt_in_before_it_opens_its_socket(site):
    [ann] = site.open_room("Ann")
    join_without_a_socket(ann, Player.objects.create(name="Script", is_program=True))
    site.wait(3600)
    ann.do("start")
    assert names(ann) == ["Ann", "Script"]


def test_joining_again_counts_as_being_here(site):
    ann, bo = finished(site, "Ann", "Bo", lose_at=3)
    bo.disconnect()
    site.wait(60)
    join_without_a_socket(ann, bo.player)
    ann.do("start")
    assert names(ann) == ["Ann", "Bo"]


@pytest.mark.parametrize("is_rated", [False, True])
def test_a_rematch_for_two_stays_at_the_result_and_says_whom_it_waits_for(site, is_rated):
    ann, bo = finished(site, account("Ann"), account("Bo"), rated=is_rated)
    bo.disconnect()
    ann.do("rematch")
    site.wait(600)
    assert ann.state["phase"] == "finished"
    assert ann.state["awaited"] == [1]
    bo.connect().do("rematch")
    site.wait(0)
    assert ann.state["phase"] == "bidding"


def test_a_rated_rematch_waits_for_a_sleeping_phone_and_then_starts_without_it(site):
    table = ann, _bo, cy = finished(site, *map(account, ("Ann", "Bo", "Cy")), rated=True)
    cy.do("rematch")
    cy.disconnect()
    for visitor in table[:2]:
        visitor.do("rematch")
    site.wait(299)
    assert ann.state["awaited"] == [2]
    site.wait(2)
    assert ann.state["phase"] == "bidding"
    assert names(ann) == ["Ann", "Bo"]
    assert ann.state["rules"]["rated"]


def test_an_offline_guest_who_only_watches_leaves_the_rematch_rated(site):
    table = ann, _bo = finished(site, account("Ann"), account("Bo"), rated=True)
    ann.friend("Guest").watch().disconnect()
    for visitor in table:
        visitor.do("rematch")
    site.wait(0)
    assert ann.state["phase"] == "bidding"
    assert ann.state["rules"]["rated"]


def test_someone_who_sat_down_at_the_result_and_went_is_not_dealt_in(site):
    ann, bo = finished(site, "Ann", "Bo", lose_at=3)
    ann.friend("Late").join().disconnect()
    site.wait(11)
    for visitor in (ann, bo):
        visitor.do("rematch")
    site.wait(0)
    assert ann.state["phase"] == "bidding"
    assert names(ann) == ["Ann", "Bo"]
