"""The state says what the result screen and a person's sheet may offer, so pages need no rules."""

from tests.support.client import is_my_turn
from tests.support.sitting import play_out


def test_may_remove_lists_just_those_whose_removal_succeeds(site):
    ann, bo, cy = site.open_room("Ann", "Bo", "Cy", bots=["easy"])
    bot = next(seat["id"] for seat in ann.state["seats"] if seat["kind"] == "bot")
    assert sorted(ann.state["you"]["may_remove"]) == sorted([bot, bo.id, cy.id])
    assert bo.state["you"]["may_remove"] == []
    ann.disconnect()
    site.wait(121)
    bo.do("start")
    assert bo.state["you"]["may_remove"] == [cy.id]
    refusals = [bo.refusal("remove", member=each) for each in (ann.id, bo.id, bot, cy.id)]
    assert refusals == ["not_host", "no_such_member", "wrong_phase", None]
    assert bo.state["you"]["may_remove"] == []


def test_may_hand_over_lists_the_seats_whose_players_are_away(site):
    ann, bo, cy = site.open_room("Ann", "Bo", "Cy", start=True)
    assert ann.state["you"]["may_hand_over"] == []
    bo.disconnect()
    assert ann.state["you"]["may_hand_over"] == [bo.id]
    assert cy.state["you"]["may_hand_over"] == []


def test_each_player_is_given_their_verdict_and_whom_the_rematch_awaits(site):
    table = ann, bo, cy = site.open_room("Ann", "Bo", "Cy", lose_at=3, start=True)
    watcher = ann.friend("Di").watch()
    assert ann.state["you"]["verdict"] is None
    play_out(table, cy)
    verdicts = [each.state["you"]["verdict"] for each in (*table, watcher)]
    assert verdicts == ["shared_win", "shared_win", "loss", None]
    ann.do("rematch")
    bo.do("leave")
    assert ann.state["awaited"] == [cy.state["you"]["seat"]]


def test_a_leaver_forfeits_and_the_other_wins(site):
    table = ann, bo = site.open_room("Ann", "Bo", lose_at=3, start=True)
    bo.do("leave")
    while ann.state["phase"] != "finished":
        if is_my_turn(ann.state):
            ann.move()
        site.wait(5)
    assert [each.state["you"]["verdict"] for each in table] == ["win", "forfeit"]
    assert ann.state["awaited"] == [0]
