import pytest

from game.models import Participant
from tests.support.client import is_my_turn
from tests.support.sitting import play_out, play_round


@pytest.fixture
def handed(site):
    """Bo has dropped out, and Ann has promised his seat to Cy, who watches."""
    ann, bo = site.open_room("Ann", "Bo", start=True)
    cy = ann.friend("Cy").watch()
    bo.disconnect()
    ann.do("hand_over", member=bo.id, to=cy.id)
    return ann, bo, cy


def next_deal(player):
    """The player plays the round out against the stand-in."""
    dealt = player.state["round"]
    while (state := player.state)["round"] == dealt:
        if is_my_turn(state):
            player.move()
        player.site.wait(5)


def test_a_watcher_has_no_cards_and_no_moves_but_a_seat_in_the_next_game(site):
    ann, bo = table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    cy = ann.friend("Cy").watch()
    assert cy.state["you"]["seat"] is None
    assert cy.state["you"]["hand"] == []
    assert cy.refusal("move", id="1", turn=0, move="pair:K") == "not_seated"
    play_out(table, loser=bo)
    ann.do("start")
    assert cy.state["you"]["seat"] == 2
    assert cy.state["watchers"] == []


def test_a_handed_seat_changes_hands_in_view_of_all_and_only_at_the_next_deal(handed):
    ann, bo, cy = handed
    assert bo.state["watchers"][0]["takes_seat"] == 1
    assert cy.state["you"]["hand"] == []
    next_deal(ann)
    assert cy.state["you"]["seat"] == 1
    assert len(cy.state["you"]["hand"]) == 2
    assert bo.state["you"]["seat"] is None
    assert bo.state["you"]["hand"] == []
    assert Participant.objects.get(seat=1).name == "Cy"


def test_the_old_holder_takes_the_seat_back(handed):
    ann, bo, cy = handed
    next_deal(ann)
    bo.connect().do("back")
    assert bo.state["you"]["hand"] == []
    next_deal(ann)
    assert bo.state["you"]["seat"] == 1
    assert cy.state["you"]["former_seat"] is None


def test_a_seat_that_its_owner_took_back_is_not_owed_to_a_later_holder(handed):
    ann, bo, cy = handed
    next_deal(ann)
    di = ann.friend("Di").watch()
    cy.disconnect()
    ann.do("hand_over", member=cy.id, to=di.id)
    next_deal(ann)
    assert bo.state["you"]["former_seat"] == 1
    assert cy.state["you"]["former_seat"] == 1
    bo.connect().do("back")
    next_deal(ann)
    cy.connect().do("back")
    assert [watcher["takes_seat"] for watcher in bo.state["watchers"]] == [None, None]


def test_returning_before_the_deal_calls_the_hand_over_off(handed):
    ann, bo, _cy = handed
    bo.connect()
    next_deal(ann)
    assert bo.state["you"]["seat"] == 1


def test_a_seat_that_is_not_away_cannot_be_handed_over(site):
    ann, bo = site.open_room("Ann", "Bo", bots=["easy"], start=True)
    cy = ann.friend("Cy").watch()
    assert ann.refusal("hand_over", member=bo.id, to=cy.id) == "not_away"
    assert ann.refusal("hand_over", member=ann.state["seats"][1]["id"], to=cy.id) == "not_away"
    assert bo.refusal("hand_over", member=ann.id, to=cy.id) == "not_host"


def test_an_eliminated_player_watches_and_is_skipped(site):
    ann, bo, cy = table = site.open_room("Ann", "Bo", "Cy", start=True, lose_at=3, elimination=True)
    play_round(table, loser=bo)
    site.wait(11)
    assert bo.seat["out"] is True
    assert bo.state["you"]["hand"] == []
    assert bo.state["to_move"] == 2
    play_out(table, loser=ann)
    assert [seat["place"] for seat in cy.state["seats"]] == [2, 3, 1]


def test_the_old_holder_gets_the_seat_back_even_if_everyone_else_has_gone(handed):
    ann, bo, cy = handed
    next_deal(ann)
    ann.disconnect()
    cy.disconnect()
    bo.connect().do("back")
    bo.site.wait(90)
    assert bo.state["you"]["seat"] == 1
