"""The score that a standing table's seats show is that of its standings."""

from tests.support.people import log_in, sign_up
from tests.support.sitting import play_out, play_round
from tests.support.tables import (
    DAY,
    go_home,
    newcomer,
    play,
    private_room,
    scores,
    send,
    standing_table,
    standings,
)


def test_keeping_a_room_keeps_the_score_so_far(site):
    table = ann, bo = private_room(site, "Ann", "Bo")
    for loser in (bo, bo, ann):
        play(table, loser)
    ann.do("reopen")
    send(ann, "settings", standing="on")
    assert standings(ann) == [("Ann", 3, 2, 1), ("Bo", 3, 1, 2)]
    assert scores(ann) == [("Ann", 2, 1), ("Bo", 1, 2)]


def test_keeping_a_room_keeps_a_score_that_went_with_a_seat(site):
    table = ann, bo = private_room(site, "Ann", "Bo", lose_at=4)
    play(table, loser=ann)
    ann.do("start")
    play_round(table, loser=ann)
    bob = newcomer(ann, "Bob").watch()
    bo.disconnect()
    ann.do("hand_over", member=bo.id, to=bob.id)
    site.wait(11)
    send(ann, "settings", standing="on")
    assert standings(ann) == [("Bob", 1, 1, 0), ("Ann", 1, 0, 1)]


def test_a_new_season_starts_the_seats_from_nothing(site):
    table = ann, bo = standing_table(site, "Ann", "Bo")
    play(table, loser=bo)
    ann.do("start")
    send(ann, "season")
    assert scores(ann) == [("Ann", 0, 0), ("Bo", 0, 0)]
    play_out(table, loser=bo)
    assert scores(ann) == [("Ann", 0, 0), ("Bo", 0, 0)]
    play(table, loser=ann)
    assert scores(ann) == [("Ann", 0, 1), ("Bo", 1, 0)]


def test_a_bots_score_is_the_seasons_too(site):
    [ann] = standing_table(site, "Ann")
    ann.do("add_bot", level="easy")
    ann.do("start")
    ann.do("leave")
    newcomer(ann, "Wes").watch()
    site.wait(600)
    assert ann.state["seats"][1]["wins"] == 1
    send(ann, "season")
    assert ann.state["seats"][1]["wins"] == 0


def test_a_member_sits_down_on_another_evening_with_their_score(site):
    table = ann, bo = standing_table(site, "Ann", "Bo")
    play(table, loser=bo)
    go_home(ann, bo)
    site.wait(DAY)
    assert scores(ann.join()) == [("Ann", 1, 0)]


def test_a_guest_who_signs_in_at_the_table_has_the_accounts_score(site):
    table = ann, bo = standing_table(site, "Ann", "Bo")
    play(table, loser=ann)
    sign_up(bo.client, "Bo")
    go_home(bo)
    site.wait(DAY)
    guest = newcomer(ann, "Otter").join()
    play([ann, guest], loser=ann)
    log_in(guest.client, "Bo")
    assert scores(ann) == [("Ann", 0, 2), ("Bo", 2, 0)]


def test_a_member_who_comes_to_watch_and_then_sits_has_their_score(site):
    table = ann, bo, cy = standing_table(site, "Ann", "Bo", "Cy")
    play(table, loser=cy)
    go_home(cy)
    site.wait(DAY)
    play([ann, bo], loser=bo)
    cy.watch().do("rematch")
    assert scores(ann)[-1] == ("Cy", 0, 1)


def test_a_game_that_a_guest_played_against_their_own_account_counts_once(site):
    table = ann, guest = private_room(site, "Ann", "Otter")
    sign_up(ann.client, "Ann")
    for loser in (guest, guest, ann):
        play(table, loser)
    log_in(guest.client, "Ann")
    assert ("Ann", 3, 0) in scores(ann)
